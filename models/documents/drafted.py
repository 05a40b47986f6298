"""Records that the program drafts and a teacher may type over."""

from typing import Literal

from pydantic import BaseModel, Field

from models.documents.base import new_id

Wording = Literal["bank", "model", "typed"]


class Drafted(BaseModel):
    id: str = Field(default_factory=new_id)
    wording: dict[str, Wording] = {}
    """Who worded each field, by the field's name. A field that is not named has the bank's wording."""

    def wording_of(self, field: str) -> Wording:
        return self.wording.get(field, "bank")

    def write(self, wording: Wording, **values: object) -> None:
        """Set fields and record whose words they are. The bank never replaces a model, and neither replaces her."""
        order = ("bank", "model", "typed")
        for field, value in values.items():
            if order.index(wording) >= order.index(self.wording_of(field)):
                setattr(self, field, value)
                if wording != "bank":
                    self.wording[field] = wording

    def forget_model(self) -> None:
        """Let the bank word again whatever a model worded."""
        self.wording = {field: wording for field, wording in self.wording.items() if wording == "typed"}

    @property
    def typed(self) -> bool:
        return "typed" in self.wording.values()
