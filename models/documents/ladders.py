"""Goal ladders: the bank's and a teacher's own."""

from typing import Literal

from pydantic import BaseModel, Field

from models.documents.base import Document, new_id
from models.documents.finding import Domain


class Ladder(BaseModel):
    """One line of the goal bank. `resources/iep/README.md` explains each column."""

    id: str = Field(default_factory=new_id)
    domain: Domain
    stages: str = "PEJS"
    area: str = ""
    need: str = ""
    keys: str = ""
    cues: str = ""
    annual: str = ""
    steps: str = ""
    measure: str = ""
    method: str = ""
    supports: str = ""


class OwnLadders(Document):
    kind: Literal["ladders"] = "ladders"
    ladders: list[Ladder] = []
    """One with the id of a shipped ladder replaces it."""
