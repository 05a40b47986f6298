"""What an interview says about a pupil, with the words that say it."""

from typing import Literal

from pydantic import BaseModel, Field

from models.documents.base import new_id
from models.documents.drafted import Drafted

Domain = Literal[
    "health",
    "sensory",
    "motor",
    "self_care",
    "communication",
    "cognition",
    "attention_learning",
    "emotion_behavior",
    "social",
    "literacy",
    "math",
    "vocational",
]


class Transcript(BaseModel):
    id: str = Field(default_factory=new_id)
    name: str
    text: str
    """One turn a line, as `speaker：words` where the speaker is known."""


class Finding(Drafted):
    kind: Literal["need", "strength", "family", "service"]
    domain: Domain | None = None
    """None for family details and services."""
    summary: str = ""
    quote: str = ""
    """Verbatim: `start` to `end` of the transcript's text. Empty for a typed finding."""
    transcript: str | None = None
    start: int = 0
    end: int = 0
    baseline: str | None = None
    """The present level with Arabic numerals, such as 每週2至3次."""
    source: str = ""
    """Where a typed finding comes from, such as a test's name."""
    date: str = ""
    status: Literal["proposed", "confirmed", "dropped"] = "proposed"
