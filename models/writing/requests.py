"""What a teacher asks for, and what comes back."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel

from models.documents.classroom import Classroom
from models.documents.text import Dialogue, Story

SHORTEST_STORY, LONGEST_STORY = 40, 250
FEWEST_TURNS, MOST_TURNS = 4, 16
LONGEST_TOPIC = 200
MOST_OWN_WORDS = 30
MOST_DRAFTS = 200
LONGEST_REWORKED = 2000


class Request(BaseModel):
    topic: str = ""
    names: list[str] = []
    """The children of a story, or the speakers of a dialogue: names or roles."""
    must_use: list[str] = []
    """Those above the class are listed as words to teach first."""
    classroom: Classroom | None = None
    seed: int = 0
    count: int = 1
    avoid: list[str] = []
    """The `source` of each draft that she has seen, so that Another gives a different plot."""
    free: bool | None = None
    """True asks for freely written drafts only and False for the library only; None chooses."""


class StoryRequest(Request):
    lesson: str
    length: int | None = None
    """In words."""


class DialogueRequest(Request):
    level: str
    turns: int | None = None
    grammar: str | None = None
    """The key of a grammar point to practise."""


@dataclass(frozen=True)
class Partial:
    """The text so far of the next draft. Each replaces the one before."""

    title: str
    text: str


@dataclass
class Draft:
    document: Story | Dialogue
    origin: Literal["library", "free", "practice"]
    source: str = ""
    """The id of its plot or script."""
    note: str = ""
    """What she should know, such as that the lesson's words cannot carry her topic."""
    offered: list[str] = field(default_factory=list)
    """Words that would carry her topic if taught first. To accept them, ask again with them in `must_use`."""
    in_level: float = 1.0
    target_words: int = 0
    words: int = 0
    by_model: float = 0.0
    """The share of its words that the model wrote rather than the library."""
    details: dict[str, str] = field(default_factory=dict)
    """The other scores, by label."""
