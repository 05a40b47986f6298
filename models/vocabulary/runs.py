"""A line as runs of words between punctuation, which is where phrases and verb groups are looked for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from models.tokens import Token
from models.vocabulary.contractions import expand

HYPHENS = frozenset("-\u2010\u2011\uff0d")


class Run(NamedTuple):
    words: list[str]
    """In lower case, with contractions expanded."""
    tokens: list[Token]
    """For each word, the token that it came from."""


def runs(line: str, found: Sequence[Token]) -> Iterator[Run]:
    run, end = Run([], []), 0
    for token in found:
        gap = line[end : token.start]
        if run.words and gap != " " and gap not in HYPHENS and not gap.isspace():
            yield run
            run = Run([], [])
        for word in expand(token.plain.lower()):
            run.words.append(word)
            run.tokens.append(token)
        end = token.end
    if run.words:
        yield run
