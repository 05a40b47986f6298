"""The screen for unkind, violent or body-shaming text."""

from functools import cache

from models import tables
from models.tokens import tokens
from models.vocabulary.forms import lemmas

_LONGEST_PHRASE = 4


@cache
def _unsafe() -> frozenset[str]:
    return frozenset(line.strip() for line in tables.lines("language/unsafe.txt"))


def is_safe(text: str) -> bool:
    words = [token.plain.lower().removesuffix("'s") for token in tokens(text.replace("n't", " not"))]
    return not any(
        " ".join([first, *words[at + 1 : at + size]]) in _unsafe()
        for at, word in enumerate(words)
        for first in (word, *lemmas(word))
        for size in range(1, _LONGEST_PHRASE + 1)
    )
