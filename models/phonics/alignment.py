"""Aligning a word's letters with its sounds, in every way that the spellings allow."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby, islice
from typing import NamedTuple

from models import tables
from models.phonics.skills import Spelling, expand, pair, spellings
from models.phonics.sounds import Sounds, is_vowel, parse_sounds, same

_MOST_ALIGNMENTS = 64
_LONG_VOWELS = {"a=EY", "e=IY", "i=AY", "o=OW", "u=UW", "u=Y UW"}
_SILENT_E = Spelling("e", (), ())


class Need(NamedTuple):
    """A skill that some of a word's letters call for."""

    skill: str
    start: int
    end: int


Reading = tuple[Need, ...]
"""One way to read a word. A class can read it that way once it has every skill."""
_Placed = tuple[int, Spelling]


class Aligner:
    def __init__(self, own: tuple[Spelling, ...] = ()) -> None:
        self._by_letter: dict[str, list[Spelling]] = {}
        for spelling in (*spellings(), *own):
            self._by_letter.setdefault(spelling.letters[0], []).append(spelling)

    def readings(self, word: str, sounds: Sounds) -> list[Reading]:
        """An irregular word is aligned with as few odd spellings as will do, so that its reason can name them."""
        for odd in range(3):
            paths = self._walk(word, sounds, (0, 0, False, odd), set())
            if found := [_needs(word, path) for path in islice(paths, _MOST_ALIGNMENTS)]:
                return found
        return []

    def _walk(
        self, word: str, sounds: Sounds, state: tuple[int, int, bool, int], dead: set[tuple[int, int, bool, int]]
    ) -> Iterator[tuple[_Placed, ...]]:
        at, heard, silent_e, odd = state
        if at == len(word):
            if heard == len(sounds):
                yield ()
            return
        if state in dead:
            return
        options = [
            (spelling, odd)
            for spelling in self._by_letter.get(word[at], ())
            if spelling.fits(word, at) and same(spelling.sounds, sounds[heard : heard + len(spelling.sounds)])
        ]
        if silent_e and at == len(word) - 1:
            options.append((_SILENT_E, odd))
        if odd:
            options += [(spelling, odd - 1) for spelling in _odd_spellings(word, at, sounds[heard : heard + 1])]
        alive = False
        for spelling, left in options:
            after = (at + len(spelling.letters), heard + len(spelling.sounds), silent_e or spelling.silent_e, left)
            for rest in self._walk(word, sounds, after, dead):
                alive = True
                yield ((at, spelling), *rest)
        if not alive:
            dead.add(state)

    def sound_out(self, word: str) -> Sounds:
        """How a child would say a nonsense word, or one that the dictionary lacks."""
        sounds: list[str] = []
        at = 0
        while at < len(word):
            for pattern, said in _sounding_rules():
                if match := pattern.match(word, at):
                    sounds += said
                    at = match.end()
                    break
            else:
                fitting = [s for s in self._by_letter.get(word[at], ()) if not s.silent_e and s.fits(word, at)]
                if not fitting:
                    return ()
                longest = max(fitting, key=lambda spelling: len(spelling.letters) * _is_usual(spelling))
                sounds += ["AH0" if s == "@" else s + "1" * is_vowel(s) for s in longest.sounds]
                at += len(longest.letters)
        return tuple(sounds)


def _is_usual(spelling: Spelling) -> bool:
    return spelling.letters not in ("ost", "al", "bi", "tri", "uni", "ind", "ere")


@cache
def _sounding_rules() -> list[tuple[re.Pattern[str], Sounds]]:
    rules = tables.rows("phonics/sounding-out.tsv")
    return [(re.compile(expand(row["pattern"])), parse_sounds(row["sounds"])) for row in rules]


def _odd_spellings(word: str, at: int, next_sound: Sounds) -> Iterator[Spelling]:
    """Spellings that no table has: vowels or a consonant saying something else, or a silent letter."""
    sound = tuple(s.rstrip("012") for s in next_sound)
    vowels = re.match("[aeiouy]+r?|", word[at:])
    assert vowels
    if sound and is_vowel(sound[0]) == bool(vowels[0]):
        for size in range(len(vowels[0]) or 2, 0, -1):
            if len(letters := word[at : at + size]) == size:
                yield Spelling(letters, sound, ("?" + pair(letters, sound),))
    yield Spelling(word[at], (), ("?" + pair(word[at], ()),))


def _needs(word: str, path: tuple[_Placed, ...]) -> Reading:
    needs = [Need(skill, at, at + len(s.letters)) for at, s in path for skill in s.needs]
    for at, spelling in path:
        if spelling.silent_e:
            needs.append(Need(spelling.needs[0], len(word) - 1, len(word)))
        # Am and an are a lesson's pattern, and still need their two letters.
        if spelling.letters in ("am", "an"):
            needs += [Need("a=AE", at, at + 1), Need(pair(word[at + 1], spelling.sounds[1:]), at + 1, at + 2)]
    vowels = [(at, spelling) for at, spelling in path if spelling.syllables]
    if sum(spelling.syllables for _, spelling in vowels) > 1:
        weak_and_open = any(s.sounds == ("@",) and s.letters == "a" and at == len(word) - 1 for at, s in vowels)
        is_open = weak_and_open or any(_LONG_VOWELS.intersection(spelling.needs) for _, spelling in vowels)
        needs.append(Need("open-syllables" if is_open else "closed-syllables", 0, len(word)))
    return (*needs, *_blends(path))


def _blends(path: tuple[_Placed, ...]) -> Iterator[Need]:
    """Consonants that run together at either end. Those in the middle belong to different syllables."""
    units: list[tuple[int, str, bool]] = []
    for at, spelling in path:
        if spelling.letters in ("am", "an"):
            units += [(at, "a", True), (at + 1, spelling.letters[1], False)]
        elif spelling.sounds:
            units.append((at, spelling.letters, bool(spelling.syllables)))
    runs = [list(run) for _, run in groupby(units, key=lambda unit: unit[2])]
    for run in runs[:1] + runs[1:][-1:]:
        if len(run) > 1 and not run[0][2]:
            span = run[0][0], run[-1][0] + len(run[-1][1])
            yield Need("blends" if len(run) == 2 else "long-blends", *span)
            yield from (Need(f"{letters}-blends", *span) for _, letters, _ in run if letters in ("r", "l"))
