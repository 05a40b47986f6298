"""Telling a script within a level's words, grammar and turn length."""

import re
from collections.abc import Mapping
from functools import cache
from random import Random

from models.documents.text import Turn
from models.tokens import WORD
from models.vocabulary.check import VocabularyChecker
from models.vocabulary.forms import respelled
from models.writing.casting import Readable, Telling, tellings
from models.writing.plots import Plot
from models.writing.roles import Actor

USUAL_TURNS = 10
_BEFORE_A_VERB = re.compile(
    r"(?i)(\b(to|I|we|you|they|he|she|can|could|will|would|should|must|let's|please|don't|often|always)|'ll) $"
)
"""British English spells the verb practise and the noun practice."""


def in_level(checker: VocabularyChecker) -> Readable:
    assert checker.level
    most = checker.level.turn_words

    @cache
    def readable(text: str) -> bool:
        report = checker.check(text)
        return not report.flags and not report.grammar and report.words <= most

    return readable


def spelled_for(checker: VocabularyChecker, text: str) -> str:
    """The text in the spelling of the level's textbooks."""
    british = bool(checker.level and checker.level.british)

    def respell(match: re.Match[str]) -> str:
        base, apostrophe, ending = (word := match[0]).partition("'")
        other = respelled(base.lower(), british)
        if british and other in ("practice", "practices") and _BEFORE_A_VERB.search(text, 0, match.start()):
            other = other.replace("ice", "ise")
        if other == base.lower() or base.isupper() or not checker.allows(other):
            return word
        return (other.capitalize() if word[0].isupper() else other) + apostrophe + ending

    return WORD.sub(respell, text)


def tell_dialogue(
    script: Plot, checker: VocabularyChecker, rng: Random, given: Mapping[str, Actor], turns: int | None = None
) -> Telling | None:
    named = checker.extended(names=[actor.word for actor in given.values() if actor.is_person])
    telling = next(tellings(script, in_level(named), rng, given), None)
    if telling:
        wanted = turns or USUAL_TURNS
        # A later pair may lean on an earlier one, so none is told after one that the level cannot read.
        for block in dict.fromkeys(beat.block for beat in script.beats if beat.block):
            if len(telling.lines) >= wanted or block not in telling.optional:
                break
            telling.blocks.add(block)
    return telling


def as_lines(turns: list[Turn]) -> list[str]:
    return [f"{turn.speaker}: {turn.text}" for turn in turns]


def turns_of(telling: Telling, checker: VocabularyChecker) -> list[Turn]:
    return [
        Turn(speaker=spelled_for(checker, telling.cast[beat.speaker].word), text=spelled_for(checker, wordings[0]))
        for beat, wordings in telling.told
    ]
