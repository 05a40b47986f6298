"""The decodability check for one lesson."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from models.checking import Checker, Flag, Report
from models.documents.classroom import Classroom
from models.phonics.child_words import child_words
from models.phonics.decoding import NEVER, Decoder, decoder
from models.phonics.sequence import Step, find_sequence, find_step
from models.tokens import tokens


def _plain_words(entries: Iterable[str]) -> frozenset[str]:
    return frozenset(token.plain for entry in entries for token in tokens(entry))


@dataclass(frozen=True)
class PhonicsChecker(Checker):
    decoder: Decoder
    step: Step
    names: frozenset[str] = frozenset()
    """Lower case. A name passes only with its capital, so Rose does not let in rose."""
    preteach: frozenset[str] = frozenset()

    def extended(self, names: Iterable[str] = (), words: Iterable[str] = ()) -> Self:
        return replace(
            self,
            names=self.names | {name.lower() for name in _plain_words(names)},
            preteach=self.preteach | {word.lower() for word in _plain_words(words)},
        )

    def first_index(self, word: str) -> int:
        """The index of the first step at which this plain word can be read, or NEVER."""
        first = self.decoder.firsts(word.lower()).readable
        return min(first, self._first_as_given(word)) if self.names or self.preteach else first

    def _first_as_given(self, word: str) -> int:
        """Names and pre-taught words take the possessive, and pre-taught words the plural, once those are taught."""
        lower, passes = word.lower(), self.decoder.sequence.passes
        for ending, skill in (("", ""), ("'s", "possessives"), ("s", "-s=Z"), ("es", "-es")):
            if lower.endswith(ending):
                base = lower.removesuffix(ending)
                if base in self.preteach or (base in self.names and word[0].isupper() and ending in ("", "'s")):
                    return passes.get(skill, NEVER) if skill else 0
        return NEVER

    def check_line(self, line: str, offset: int, report: Report) -> None:
        for token in tokens(line):
            report.words += 1
            if (first := self.first_index(token.plain)) > self.step.index:
                report.flags.append(
                    Flag(
                        token.text,
                        offset + token.start,
                        offset + token.end,
                        _reason(self.decoder, token.plain.lower(), self.step.index),
                        self.decoder.sequence.steps[first].id if first < NEVER else None,
                    )
                )

    def may_write(self, word: str) -> bool:
        """Stricter than the check: no spelling change before its lesson, and nothing that this lesson avoids."""
        index = self.step.index
        return self._first_as_given(word) <= index or _strictly_readable(self.decoder, word.lower(), index)

    def writable(self) -> frozenset[str]:
        names = {name.capitalize() for name in self.names}
        given = {word + ending for word in names | self.preteach for ending in ("", "'s")}
        return frozenset(filter(self.may_write, (*child_words(), *self.step.heart_words, *given)))

    def target_spans(self, word: str) -> list[tuple[int, int]]:
        """Where a plain word has the lesson's pattern, by sound. Empty for a word that cannot be sounded out yet."""
        return _target_spans(self.decoder, word.lower(), self.step.index)

    def is_heart_word(self, word: str) -> bool:
        """Whether the class reads this plain word by heart and cannot sound it out yet."""
        firsts = self.decoder.firsts(word.lower())
        return firsts.readable <= self.step.index < firsts.by_pattern

    def practice_words(self) -> list[str]:
        """The child's words that have the lesson's pattern, commonest first."""
        return [word for word in child_words() if "'" not in word and self.target_spans(word)]


@lru_cache(maxsize=50_000)
def _reason(decoder: Decoder, word: str, index: int) -> str:
    return decoder.reason(word, index)


@lru_cache(maxsize=100_000)
def _strictly_readable(decoder: Decoder, word: str, index: int) -> bool:
    return decoder.firsts(word).readable <= index and bool(decoder.strict_readings(word, index))


@lru_cache(maxsize=50_000)
def _target_spans(decoder: Decoder, word: str, index: int) -> list[tuple[int, int]]:
    targets = decoder.sequence.steps[index].targets
    readings = decoder.strict_readings(word, index) if decoder.firsts(word).readable <= index else []
    spans = ({(n.start, n.end) for n in reading if n.skill in targets and n.start < n.end} for reading in readings)
    return max(map(sorted, spans), key=lambda found: len(found), default=[])


def phonics_checker(lesson: str, classroom: Classroom | None = None) -> PhonicsChecker:
    hearts = frozenset(word.lower() for word in _plain_words(classroom.heart_words if classroom else ()))
    checker = PhonicsChecker(decoder(find_sequence(lesson, classroom), hearts), find_step(lesson, classroom))
    return checker.extended(names=classroom.names) if classroom else checker
