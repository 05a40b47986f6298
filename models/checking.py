"""The one question that the highlighter, the gate, the suggestions and the export all ask."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self


@dataclass(frozen=True, slots=True)
class Flag:
    """A marked stretch of text. Offsets count code points."""

    text: str
    start: int
    end: int
    reason: str
    first: str | None
    """The first lesson or level that allows it, if any does."""


@dataclass(slots=True)
class Report:
    words: int = 0
    flags: list[Flag] = field(default_factory=list)
    grammar: list[Flag] = field(default_factory=list)

    @property
    def in_level(self) -> float:
        """The share of words that the class can read, from 0 to 1."""
        return 1 - len(self.flags) / self.words if self.words else 1.0


class Checker(ABC):
    """Answers "may this class read this word?".

    A line's marks depend on that line alone, so an editor may check only the line that changed.
    """

    @abstractmethod
    def check_line(self, line: str, offset: int, report: Report) -> None:
        """Add one line's words and marks to the report, with `offset` added to each position."""

    @abstractmethod
    def writable(self) -> frozenset[str]:
        """The word forms that a model may write, spelled as in mid-sentence. Each one passes the check."""

    @abstractmethod
    def extended(self, names: Iterable[str] = (), words: Iterable[str] = ()) -> Self:
        """A checker that also accepts a document's names and pre-taught words."""

    def check(self, text: str) -> Report:
        report, offset = Report(), 0
        for line in text.splitlines(keepends=True):
            self.check_line(line, offset, report)
            offset += len(line)
        return report

    def allows(self, text: str) -> bool:
        """Whether no word of the text is marked."""
        return not self.check(text).flags
