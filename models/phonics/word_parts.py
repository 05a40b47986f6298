"""Reading a word whole, or as its parts: affixes, compounds, contractions and heart words."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice, product
from typing import NamedTuple

from models import tables
from models.phonics.alignment import Aligner, Need, Reading
from models.phonics.skills import Affix, Spelling, affixes, usual_skills
from models.phonics.sounds import UNCOMMON, Sounds, is_vowel, loosely, pronunciations, rank

HEART = "heart:"
LONGEST_WORD = 45
_MOST_READINGS = 200
_CONTRACTED = {"n't": "n=N t=T", "'m": "m=M", "'d": "d=D", "'ll": "ll=L", "'ve": "v=V", "'re": "r=R", "'s": "s=S"}
_TAKES_IS = {"it", "he", "she", "that", "what", "let", "there", "here", "who", "where", "how", "when"}


class _Split(NamedTuple):
    """A word as a base and an affix, with the spelling change that joins them."""

    base: str
    affix: Affix
    change: str


class WordReader:
    def __init__(self, own: tuple[Spelling, ...] = ()) -> None:
        self._aligner = Aligner(own)
        self.readings = lru_cache(maxsize=50_000)(self._readings)

    def _readings(self, word: str) -> list[Reading]:
        """Every way to read a lower-case word. The first is by heart."""
        found: list[Reading] = [(Need(HEART + word, 0, len(word)),)]
        if len(word) > LONGEST_WORD:
            return found
        if len(set(word)) == 1 and word not in ("a", "i") and (sound := usual_skills().get(word[0].replace("q", "qu"))):
            # A letter alone, or stretched as in mmm, is its sound.
            return [*found, (Need(sound[0], 0, len(word)),)]
        if "'" in word:
            return found + self._with_apostrophe(word)
        said = pronunciations(word)
        splits = [split for split in _splits(word) if _sounds_right(split, said)]
        # Hopped is not hop-ped: where an ending changed the spelling, that change is needed however it is read.
        changes = tuple(Need(s.change, *_seam(word, s)) for s in splits[:1] if s.change and _surely_changed(word, s))
        for split in splits[:1] if changes else splits:
            found += self._affixed(word, split)
        if word.endswith("ves") and said and not splits:
            plural = Need("-s=Z", len(word) - 1, len(word))
            found += [(*reading, plural) for reading in self._aligner.readings(word[:-1], said[0][:-1])]
        compounds = list(self._compounds(word, said))
        found += compounds
        if not said and not splits and not compounds:
            said = [self._aligner.sound_out(word)]
        for sounds in said:
            found += [reading + changes for reading in self._aligner.readings(word, sounds)]
        return found

    def _affixed(self, word: str, split: _Split) -> list[Reading]:
        size = len(split.affix.letters)
        if split.affix.prefix:
            return [(Need(split.affix.skill, 0, size), *_moved(base, size)) for base in self.readings(split.base)]
        stem = len(word) - size
        own = [Need(split.affix.skill, stem, len(word))]
        own += [Need(split.change, *_seam(word, split))] if split.change else []
        return [
            (*(Need(n.skill, n.start, min(n.end, stem)) for n in base), *own) for base in self.readings(split.base)
        ][:_MOST_READINGS]

    def _compounds(self, word: str, said: list[Sounds]) -> Iterator[Reading]:
        for cut in range(2, len(word) - 1):
            head, tail = word[:cut], word[cut:]
            if not (_can_join(head) and _can_join(tail)):
                continue
            parts = product(pronunciations(head), pronunciations(tail), said)
            if (not said and len(word) > 5) or any(
                _is_compound(*three, is_long=len(tail) > 3 or tail == "to") for three in parts
            ):
                for first, second in islice(product(self.readings(head), self.readings(tail)), _MOST_READINGS):
                    yield (*first, *_moved(second, cut), Need("compounds", 0, len(word)))

    def _with_apostrophe(self, word: str) -> list[Reading]:
        for ending, letters in _CONTRACTED.items():
            host = "can" if word == "can't" else word.removesuffix(ending)
            if host == word or not host:
                continue
            said = pronunciations(word)
            if said and not any(loosely(h) == loosely(said[0][: len(h)]) for h in pronunciations(host)):
                break
            kind = "possessives" if ending == "'s" and host not in _TAKES_IS else "contractions"
            own = tuple(Need(skill, len(host), len(word)) for skill in (kind, *letters.split()))
            return [reading + own for reading in self.readings(host)]
        # The sound changes (don't) or the ending is its own (o'clock), so the letters must carry it.
        letters = word.replace("'", "")
        said = pronunciations(word) or pronunciations(letters) or [self._aligner.sound_out(letters)]
        return [(*r, Need("contractions", 0, len(word))) for r in self._aligner.readings(letters, said[0])]


def _moved(reading: Reading, by: int) -> Reading:
    return tuple(Need(need.skill, need.start + by, need.end + by) for need in reading)


def _seam(word: str, split: _Split) -> tuple[int, int]:
    return len(word) - len(split.affix.letters) - 1, len(word)


def _can_join(part: str) -> bool:
    return part in ("up", "in", "my", "by", "no", "on", "to", "made") or (len(part) > 2 and rank(part) < UNCOMMON)


def _is_compound(head: Sounds, tail: Sounds, said: Sounds, is_long: bool) -> bool:
    """A short second part must keep its stress: uphill is a compound, and cabin is not."""
    stressed = any(is_vowel(sound) and not sound.endswith("0") for sound in said[-len(tail) :])
    return _joins(head, tail, said) and (stressed or is_long)


def _joins(head: Sounds, tail: Sounds, said: Sounds) -> bool:
    """The dictionary's entries for a word and for its parts differ in small ways, so they are compared loosely."""
    first, second, whole = map(loosely, (head, tail, said))
    return whole in (first + second, first + second[first[-1:] == second[:1] :])


@cache
def _unsplit() -> frozenset[str]:
    return frozenset(tables.words("phonics/no-affix.txt"))


def _splits(word: str) -> Iterator[_Split]:
    """The ways that a word could be a base and an affix, those with no spelling change first."""
    if word in _unsplit():
        return
    for affix in affixes():
        if affix.prefix:
            base = word.removeprefix(affix.letters)
            if base != word and (len(base) > 2 or base == "do") and _is_base(base):
                yield _Split(base, affix, "")
            continue
        stem = word.removesuffix(affix.letters)
        if stem == word or len(stem) < 2 or not affix.base.search(stem):
            continue
        # Tries is try with an ending, though the dictionary has a Tri and a Trie.
        is_base = not stem.endswith(("i", "ie")) or rank(stem) < min(UNCOMMON, rank(stem + "e"))
        bases = [(stem, "")] * is_base
        if affix.letters[0] in "aeiouy" and affix.letters != "es":
            if stem[-1] == stem[-2] and stem[-1] not in "aeiouflsz":
                doubling = "doubling-er" if affix.letters in ("er", "est") else "doubling"
                # The dictionary has names such as Hopp, so a doubled stem must be a common word (add, putt).
                bases = [(stem, "")] if rank(stem) < rank(stem[:-1]) or stem == "putt" else [(stem[:-1], doubling)]
            elif rank(stem + "e") < UNCOMMON:
                bases = bases * (rank(stem) < UNCOMMON) + [(stem + "e", "drop-e")]
        if stem.endswith("i") and rank(stem[:-1] + "y") <= rank(stem + "e"):
            bases = [(stem[:-1] + "y", "y-to-i"), *bases]
        for base, change in bases:
            if pronunciations(base) and (affix.inflection or (len(base) > 2 and rank(base) < UNCOMMON)):
                yield _Split(base, affix, change)


def _is_base(word: str) -> bool:
    """A common word, or one with an ending (the locked of unlocked)."""
    return rank(word) < UNCOMMON or any(rank(split.base) < UNCOMMON for split in _splits(word) if len(word) > 4)


def _sounds_right(split: _Split, said: list[Sounds]) -> bool:
    for base, affix in product(pronunciations(split.base), split.affix.readings):
        if not said:
            if split.affix.letters != "s" or _plural_sound(base) == affix:
                return True
        elif split.affix.prefix:
            if any(_joins(affix, base, sounds) for sounds in said):
                return True
        elif any(_joins(base, affix, sounds) for sounds in said):
            return True
    return False


def _plural_sound(base: Sounds) -> Sounds:
    if base[-1] in ("S", "Z", "SH", "ZH", "CH", "JH"):
        return ("@", "Z")
    return ("S",) if base[-1] in ("P", "T", "K", "F", "TH") else ("Z",)


def _surely_changed(word: str, split: _Split) -> bool:
    """Bigger has a biggest and baker a baking, while letter, paper and puppy are words of their own."""
    if split.affix.letters != "er":
        return split.affix.inflection or split.affix.letters == "est"
    stem = word.removesuffix("er")
    return bool(pronunciations(stem + "est") or (split.change == "drop-e" and pronunciations(stem + "ing")))
