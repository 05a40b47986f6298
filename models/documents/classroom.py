"""A class and what it has been taught."""

from typing import Literal

from pydantic import BaseModel

from models.documents.base import Document


class ListedWord(BaseModel):
    word: str
    unit: int | None = None
    gloss: str = ""


class Classroom(Document):
    kind: Literal["class"] = "class"
    names: list[str] = []
    heart_words: list[str] = []
    """Words that this class may read at any phonics lesson."""
    sequence: str = ""
    """Her own phonics sequence, as the table that she typed or imported. Its lessons are `own:1` and so on."""
    words: list[ListedWord] = []
    """The class's own vocabulary."""
    up_to_unit: int | None = None
    lists_only: bool = False
    """Whether `words` is the whole lexicon, with no tier beneath it."""
    grammar: list[str] = []
    """The keys of the grammar that she has taught beyond the level."""
