"""How words are said, in ARPAbet with stress digits."""

import re
from bisect import bisect_left
from functools import cache

from models import tables

Sounds = tuple[str, ...]
WEAK = "@"
_WEAK_VOWELS = {"AH0", "IH0", "IH2", "EH0", "AE0", "UH0"}
_PAGE = 2048
UNCOMMON = 1_000_000


def is_vowel(sound: str) -> bool:
    return sound[0] in "AEIOU@"


def parse_sounds(text: str) -> Sounds:
    """Many Americans say cot and caught alike, and the dictionary wavers, so the two are one sound except before r."""
    return tuple(re.sub(r"AO(?!\d? R\b)", "AA", text).split())


def readings(cell: str) -> list[Sounds]:
    return [parse_sounds(reading) for reading in cell.split("/")]


def same(wanted: Sounds, said: Sounds) -> bool:
    """Whether a table's sounds, which carry no stress, are those said."""
    return len(wanted) == len(said) and all(
        one == other.rstrip("012") or (other in _WEAK_VOWELS and one in (WEAK, "AH0", "IH0"))
        for one, other in zip(wanted, said, strict=True)
    )


def loosely(sounds: Sounds) -> Sounds:
    """Without stress, and with the vowels that run together when weak or before r as one."""
    text = re.sub(r"\b(AH|IH)\d?|EH0", WEAK, " ".join(sounds))
    text = re.sub(r"\d", "", text).replace("AE R", "EH R").replace("IY R", "@ R")
    return tuple(text.replace("AY ER", "AY R").replace("AW ER", "AW R").split())


@cache
def _dictionary() -> tuple[bytes, list[int], list[bytes]]:
    """The sorted table, with where each of its pages starts and the line there.

    Splitting all 120,000 lines would hold up the first mark, and cost four times the memory.
    """
    table = (tables.RESOURCES / "phonics/pronunciations.tsv").read_bytes()
    starts = [table.index(b"\n", at) for at in range(0, len(table) - _PAGE, _PAGE)]
    return table, [*starts, len(table)], [table[at + 1 : table.index(b"\n", at + 1)] for at in starts]


@cache
def _choices() -> dict[str, list[Sounds]]:
    return {row["word"]: readings(row["sounds"]) for row in tables.rows("phonics/pronunciation-choices.tsv")}


def _entry(word: str) -> list[str]:
    table, starts, first_lines = _dictionary()
    key = word.encode(errors="replace") + b"\t"
    page = max(bisect_left(first_lines, key + b"\xff") - 1, 0)
    at = table.find(b"\n" + key, starts[page], starts[page + 1])
    return table[at + 1 : table.index(b"\n", at + 1)].decode().rstrip().split("\t")[1:] if at >= 0 else []


def pronunciations(word: str) -> list[Sounds]:
    """Of a lower-case word; empty where the dictionary lacks it."""
    return _choices().get(word) or [parse_sounds(sounds) for sounds in _entry(word)[:1]]


def rank(word: str) -> int:
    """1 for the commonest headword. Names, inflections and rare words are UNCOMMON."""
    entry = _entry(word)
    return int(entry[1]) if len(entry) > 1 else UNCOMMON
