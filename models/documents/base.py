"""What every document has."""

from uuid import uuid4

from pydantic import BaseModel, Field


def new_id() -> str:
    return uuid4().hex


class Document(BaseModel):
    id: str = Field(default_factory=new_id)
    version: int = 1
    """The format of the stored document, not a count of its edits."""
    title: str = ""
