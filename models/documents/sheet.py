"""What goes on a worksheet beside its text."""

from typing import Literal

from pydantic import BaseModel, Field

Paper = Literal["A4", "Letter"]
Script = Literal["traditional", "simplified"]
Part = Literal[
    "warm_up",
    "glossary",
    "patterns",
    "questions",
    "ordering",
    "gaps",
    "hunt",
    "completion",
    "dictation",
    "roll",
    "cards",
    "booklet",
]

STORY_ACTIVITIES: tuple[Part, ...] = ("hunt", "gaps", "ordering", "questions", "dictation", "roll", "booklet")
DIALOGUE_ACTIVITIES: tuple[Part, ...] = ("questions", "gaps", "ordering", "completion", "cards")
SMALLEST_TYPE, LARGEST_TYPE = 10, 36
TIGHTEST_SPACING, WIDEST_SPACING = 1.2, 3.0
GAP = "________"


class Item(BaseModel):
    """One word, line or question of a sheet. The page shuffles what must be shuffled."""

    part: Part
    source: str
    """The word, sentence or turn that it was made from. Her edits leave this alone."""
    place: int = 0
    """Where the source stands in the text."""
    prompt: str = ""
    answer: str = ""
    wrong: list[str] = []
    """The other choices of a question."""
    about: str = ""
    """The word that it first asked for, by which it is known again when its sentence is reworded."""
    state: Literal["made", "edited", "removed"] = "made"
    stale: bool = False
    """Whether the text no longer holds its source."""

    @property
    def identity(self) -> tuple[str, str, str]:
        return self.part, self.source, self.about


class Sheet(BaseModel):
    """A document's page options and activities. None means that the app chooses."""

    paper: Paper | None = None
    type_size: int | None = Field(default=None, ge=SMALLEST_TYPE, le=LARGEST_TYPE)
    spacing: float | None = Field(default=None, ge=TIGHTEST_SPACING, le=WIDEST_SPACING)
    script: Script | None = None
    bold_pattern: bool = False
    word_counts: bool = False
    drawing_box: bool = True
    activities: list[Part] = []
    changes: list[Item] = []
    """The items that she edited or removed. All others are made afresh from the text."""

    def with_item(self, item: Item) -> "Sheet":
        """The sheet with her edit or removal of an item. The state "made" takes either back."""
        others = [change for change in self.changes if change.identity != item.identity]
        return self.model_copy(update={"changes": others if item.state == "made" else [*others, item]})
