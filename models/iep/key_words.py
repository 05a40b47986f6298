"""The key words of the bank's tables: `扣子 鈕扣` is either word, and `輸+哭/生氣` is 輸 with one of the other two.

A key that begins with `!` marks another sense of the words: where it is found, none of the others counts."""

import re
from functools import cache

from models.iep.characters import fold

Key = tuple[tuple[str, ...], ...]


@cache
def parse_keys(keys: str) -> tuple[Key, ...]:
    return tuple(tuple(tuple(filter(None, part.split("/"))) for part in key.split("+")) for key in fold(keys).split())


@cache
def _first_words(keys: str) -> re.Pattern[str]:
    """Rules out, in one search, the hundreds of ladders that have nothing to do with a text."""
    return re.compile("|".join(re.escape(word) for key in parse_keys(keys) for word in key[0]))


@cache
def _by_sense(keys: str) -> tuple[str, str]:
    each = keys.split()
    return " ".join(key for key in each if key[0] != "!"), " ".join(key[1:] for key in each if key[0] == "!")


def is_other_sense(keys: str, folded: str) -> bool:
    others = _by_sense(keys)[1]
    return bool(others and _satisfied(others, folded))


def found_keys(keys: str, folded: str) -> list[tuple[str, ...]]:
    """For each key that the folded text satisfies, the words that satisfy it."""
    found = _satisfied(_by_sense(keys)[0], folded)
    return [] if found and is_other_sense(keys, folded) else found


def _satisfied(keys: str, folded: str) -> list[tuple[str, ...]]:
    found: list[tuple[str, ...]] = []
    if not _first_words(keys).search(folded):
        return found
    for key in parse_keys(keys):
        words = []
        for alternatives in key:
            word = max((word for word in alternatives if word in folded), key=len, default=None)
            if word is None:
                break
            words.append(word)
        else:
            found.append(tuple(words))
    return found


def key_length(keys: str, folded: str) -> int:
    """How many characters the best key accounts for, so that the more particular of two entries wins."""
    return max((len("".join(words)) for words in found_keys(keys, folded)), default=0)
