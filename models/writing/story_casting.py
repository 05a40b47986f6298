"""Telling a plot so that it does a lesson's work: its pattern, its heart words, the teacher's words and length."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from random import Random

from models.phonics.check import PhonicsChecker
from models.tokens import tokens
from models.writing.casting import Readable, Telling, tellings
from models.writing.plots import Plot
from models.writing.requests import SHORTEST_STORY
from models.writing.roles import Actor

FEWEST_TARGETS = 5


def strictly_readable(checker: PhonicsChecker) -> Readable:
    may_write = cache(checker.may_write)
    return lambda text: all(may_write(token.plain) for token in tokens(text))


def count_words(text: str) -> int:
    return sum(1 for _ in tokens(text))


@dataclass(frozen=True)
class LessonWork:
    """What a story for this lesson must hold."""

    checker: PhonicsChecker
    wanted: frozenset[str]
    """Lower-case words that must each appear."""
    targets: int = FEWEST_TARGETS

    def waived(self) -> "LessonWork":
        """For a tale, whose frame does the work."""
        return LessonWork(self.checker, frozenset(), 0)

    def count_targets(self, text: str) -> int:
        return sum(bool(self.checker.target_spans(token.plain)) for token in tokens(text))

    def missing(self, text: str) -> frozenset[str]:
        return self.wanted - {token.plain.lower() for token in tokens(text)}

    def shortfall(self, text: str) -> int:
        return len(self.missing(text)) + max(0, self.targets - self.count_targets(text))


def lesson_work(checker: PhonicsChecker) -> LessonWork:
    """A phase has too many heart words for one story, and no plot was written round those of her own sequence."""
    hearts = checker.step.heart_words if checker.decoder.sequence.key == "ufli" else ()
    return LessonWork(checker, frozenset(word.lower() for word in hearts))


def _improve(telling: Telling, work: LessonWork) -> bool:
    """Swap wordings and add optional lines until the work is done. False where it cannot be."""
    while short := work.shortfall(" ".join(telling.lines)):
        for beat, wordings in telling.beats:
            before, order = set(telling.blocks), list(wordings)
            telling.blocks |= {beat.block} - {0}
            others = " ".join(w[0] for b, w in telling.told if b is not beat)
            wordings.sort(key=lambda wording: work.shortfall(f"{others} {wording}"))
            if work.shortfall(f"{others} {wordings[0]}") < short:
                break
            telling.blocks, wordings[:] = before, order
        else:
            return False
    return True


def tell_story(
    plot: Plot, work: LessonWork, rng: Random, given: Mapping[str, Actor], length: int | None = None
) -> Telling | None:
    for telling in tellings(plot, strictly_readable(work.checker), rng, given):
        if not _improve(telling, work):
            continue
        for block in rng.sample(telling.optional, len(telling.optional)):
            words = count_words(" ".join(telling.lines))
            if words < (length or SHORTEST_STORY) or (length is None and rng.random() < 0.6):
                telling.blocks.add(block)
        return telling
    return None
