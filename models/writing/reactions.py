"""What the practice partner can say about a pupil's line before its next question."""

import re
from functools import cache

from models import tables
from models.tokens import tokens
from models.vocabulary.glosses import english_for, gloss
from models.writing.safety import is_safe
from models.writing.topics import CHINESE, headword

ANSWERS = "answers"


def situation_of(line: str) -> str:
    """A line that calls for nothing special is taken as an answer."""
    if not line:
        return "opening"
    if not is_safe(line):
        # "My dog died" has a word that the screen refuses, and is no unkindness.
        return "unkind" if re.search(r"(?i)\b(you|your|shut up|go away)\b", line) else "delicate"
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


def in_english(line: str) -> str:
    """With any Chinese words that the glosses know put into English."""
    spaced = CHINESE.sub(lambda run: f" {' '.join(english_for(run[0])) or run[0]} ", line)
    return re.sub(r" (?=[ ,.!?])", "", spaced).strip()


def meanings(line: str, level: str) -> list[str]:
    """Ways to explain the word that a pupil asks about, in the script of the level's textbooks."""
    asked = re.search(r"(?i)what(?:'s| is| does| do you mean by| mean) \W?([a-z ]+?)\W?(?: mean)?\W*$", line)
    if not asked or level.startswith("cefr"):
        return []
    senses = gloss(asked[1], "traditional" if level.startswith("tw") else "simplified")
    meaning = re.split("[；;，,、（(]", senses)[0].removesuffix("的")
    return [f"{asked[1].capitalize()} {verb} {meaning}." for verb in ("means", "is") if meaning]
