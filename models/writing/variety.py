"""How alike the texts of a group are."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from models.tokens import tokens


def words_of(text: str) -> list[str]:
    return [token.plain.lower() for token in tokens(text)]


def grams(text: str, size: int) -> Counter[tuple[str, ...]]:
    words = words_of(text)
    return Counter(tuple(words[at : at + size]) for at in range(len(words) - size + 1))


def shared(text: str, other: str) -> float:
    """The share of a text's word 4-grams that the other has too."""
    own = grams(text, 4).keys()
    return len(own & grams(other, 4).keys()) / (len(own) or 1)


def nearest_siblings(texts: Sequence[str]) -> list[float]:
    return [max(shared(text, other) for other in (*texts[:at], *texts[at + 1 :])) for at, text in enumerate(texts)]


def bleu(text: str, references: Sequence[str]) -> float:
    """BLEU-4 with no length penalty. An order with no match counts a tenth of one."""
    logs = []
    for size in range(1, 5):
        own, known = grams(text, size), Counter[tuple[str, ...]]()
        for reference in references:
            known |= grams(reference, size)
        logs.append(math.log(((own & known).total() or 0.1) / (own.total() or 1)))
    return math.exp(fmean(logs))


def self_bleu(texts: Sequence[str]) -> float:
    return fmean(bleu(text, [*texts[:at], *texts[at + 1 :]]) for at, text in enumerate(texts))
