"""The first lesson at which each word can be read, and why not before."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from models.phonics.alignment import Need, Reading
from models.phonics.sequence import Sequence, unknown_spellings
from models.phonics.skills import Spelling, own_spelling, skill_names, usual_skills
from models.phonics.word_parts import HEART, WordReader

NEVER = 1_000_000


class Firsts(NamedTuple):
    """Indexes of steps, or NEVER."""

    readable: int
    by_pattern: int


@lru_cache(maxsize=4)
def _reader(own: tuple[Spelling, ...]) -> WordReader:
    return WordReader(own)


class Decoder:
    """One sequence's view of English, with a class's own heart words."""

    def __init__(self, sequence: Sequence, heart_words: frozenset[str]) -> None:
        self.sequence = sequence
        self._reader = _reader(tuple(map(own_spelling, unknown_spellings(sequence))))
        hearts = {HEART + word.lower(): step.index for step in reversed(sequence.steps) for word in step.heart_words}
        hearts |= {HEART + word: 0 for word in heart_words}
        self._passes = sequence.passes | hearts
        self._taught = sequence.taught | hearts
        self.firsts = lru_cache(maxsize=100_000)(self._firsts)

    def _readings(self, word: str) -> list[Reading]:
        readings = self._reader.readings(word)
        if HEART + word in self._passes and any(n.skill.endswith("-syllables") for r in readings for n in r):
            # Weak vowels would let very or above pass early, though the sequence itself calls them irregular.
            return [readings[0]] + [(*reading, *readings[0]) for reading in readings[1:]]
        return readings

    def _firsts(self, word: str) -> Firsts:
        firsts = [_first(reading, self._passes) for reading in self._readings(word)]
        return Firsts(min(firsts), min(firsts[1:], default=NEVER))

    def strict_readings(self, word: str, index: int) -> list[Reading]:
        """The readings that use only what is taught by that step, and nothing that it avoids."""
        avoided = self.sequence.steps[index].avoids
        return [
            reading
            for reading in self._readings(word)
            if _first(reading, self._taught) <= index and not any(need.skill in avoided for need in reading)
        ]

    def reason(self, word: str, index: int) -> str:
        """Why the class cannot read the word at that step."""
        readings = self._readings(word)
        first = self.firsts(word)
        spelled = [reading for reading in readings[1:] if not any(n.skill.startswith(HEART) for n in reading)]
        if _first(readings[0], self._passes) == first.readable < NEVER:
            heart = f"{word} is a heart word from {self.sequence.title(first.readable)}"
            odd = [self._not_usual(word, need) for need in self._missing(spelled, first.readable)]
            return "; ".join([*filter(None, odd[:1]), heart])
        missing = self._missing(readings[1:] if first.readable < NEVER else spelled, index)
        if not missing:
            return f"{word} does not follow the patterns of this sequence"
        need = missing[0]
        when = self._passes.get(need.skill)
        if need.skill.startswith(HEART) and when is not None:
            return f"{need.skill.removeprefix(HEART)} is a heart word from {self.sequence.title(when)}"
        name = skill_names().get(need.skill, word[need.start : need.end])
        if when is None:
            return self._not_usual(word, need) or f"{name} is not taught in this sequence"
        taught = f"{name} is taught in {self.sequence.title(when)}"
        if when < self._taught.get(need.skill, 0):
            taught = f"{name} is first used in {self.sequence.title(when)}"
        return "; ".join(filter(None, [self._not_usual(word, need), taught]))

    def _missing(self, readings: list[Reading], index: int) -> list[Need]:
        """What the nearest reading still needs at that step, the last taught first."""

        def lateness(need: Need) -> int:
            return self._passes.get(need.skill, NEVER)

        nearest = min(readings, key=lambda r: sorted(map(lateness, r), reverse=True), default=())
        return sorted((need for need in nearest if lateness(need) > index), key=lateness, reverse=True)

    def _not_usual(self, word: str, need: Need) -> str:
        """Says so where letters do not make their usual sound."""
        letters, is_pair, sounds = need.skill.lstrip("?").partition("=")
        if need.skill == "closed-long":
            letters = word[need.start]
        elif not is_pair or letters.startswith("-"):
            return ""
        elif not sounds:
            return f"the {letters} in {word} is silent"
        usual = usual_skills().get(letters, [])
        if need.skill in usual or (not usual and not need.skill.startswith("?")):
            return ""
        name = skill_names()[usual[0]] if usual else ""
        if name.startswith("short"):
            return f"the {letters} in {word} is not {name}"
        return f"the {letters} in {word} does not make its usual sound"


def _first(reading: Reading, steps: Mapping[str, int]) -> int:
    return max((steps.get(need.skill, NEVER) for need in reading), default=NEVER)


@lru_cache(maxsize=8)
def decoder(sequence: Sequence, heart_words: frozenset[str]) -> Decoder:
    return Decoder(sequence, heart_words)
