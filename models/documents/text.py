"""Stories and dialogues: the texts that pupils read."""

import re
from typing import Literal

from pydantic import BaseModel, Field

from models.documents.base import Document
from models.documents.sheet import Sheet


class PupilText(Document):
    topic: str = ""
    names: list[str] = []
    preteach: list[str] = []
    """Words above the class that this document alone allows. The sheet lists them."""
    must_use: list[str] = []
    """The words that she asked for. A glossary lists them before any of its own choice."""
    classroom: str | None = None
    """The id of the class whose own words and sequence apply."""
    model: str | None = None
    """The model that took part in the draft, if one did."""
    sheet: Sheet = Field(default_factory=Sheet)


class Story(PupilText):
    kind: Literal["story"] = "story"
    lesson: str
    text: str = ""

    @property
    def audience(self) -> str:
        return self.lesson


class Turn(BaseModel):
    speaker: str
    text: str


_LABELLED = re.compile(r"\s*([^:：\d.!?,][^:：!?,]{0,23}?)\s*[:：](?!\d\d)\s*(.*)")


class Dialogue(PupilText):
    kind: Literal["dialogue"] = "dialogue"
    level: str
    grade: str = ""
    """The picker's choice that she made for the level, such as "China, grade 5"."""
    scene: str = ""
    turns: list[Turn] = []

    @property
    def audience(self) -> str:
        return self.level

    @property
    def text(self) -> str:
        """The turns as the editor shows them, one "Speaker: words" a line."""
        return "\n".join(f"{turn.speaker}: {turn.text}" if turn.speaker else turn.text for turn in self.turns)


def parse_turns(text: str) -> list[Turn]:
    """The reverse of `Dialogue.text`. A line with no label has no speaker."""
    matches = ((line, _LABELLED.fullmatch(line)) for line in text.splitlines() if line.strip())
    return [Turn(speaker=m[1], text=m[2]) if m else Turn(speaker="", text=line.strip()) for line, m in matches]
