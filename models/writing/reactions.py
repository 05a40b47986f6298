"""What the practice partner can say about a pupil's line before its next question."""

import re
from functools import cache

from models import tables
from models.tokens import tokens
from models.writing.safety import is_safe
from models.writing.topics import headword

OPENING, ANSWERS, STRAYS = "opening", "answers", "strays"


def situation_of(line: str) -> str:
    """A line that calls for nothing special is taken as an answer."""
    if not line:
        return OPENING
    if not is_safe(line):
        return "unkind"
    line = line.replace("’", "'").replace("？", "?")
    rows = tables.rows("dialogues/situations.tsv")
    return next((row["situation"] for row in rows if re.search(row["cue"], line, re.IGNORECASE)), ANSWERS)


def stock_reactions(situation: str) -> list[str]:
    """Fullest first."""
    return [row["reaction"] for row in tables.rows("dialogues/reactions.tsv") if row["situation"] == situation]


def _headwords(text: str) -> str:
    return " ".join(headword(token.plain) for token in tokens(text))


@cache
def _comments() -> dict[str, list[str]]:
    rows = tables.rows("dialogues/comments.tsv")
    return {
        f" {_headwords(word)} " if word.isascii() else word: [row["fuller"], row["easy"]]
        for row in rows
        for word in row["words"].split(", ")
    }


def comments_on(line: str, question: str) -> list[list[str]]:
    """For each thing that the line names and the question did not, its comments, fullest first."""
    said, asked = f" {_headwords(line)} {line}", f" {_headwords(question)} "
    named = [word for word in _comments() if word in said and word not in asked]
    # Hot dog says nothing of dogs.
    named = [word for word in named if not any(word != longer and word in longer for longer in named)]
    return [_comments()[word] for word in sorted(named, key=said.index)]
