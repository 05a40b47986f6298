"""The one description of a page, which the Word and PDF renderers both draw. Lengths are in points."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from models.documents.sheet import Paper

Align = Literal["left", "center", "right"]
Language = Literal["zh-TW", "zh-CN"]
Face = Literal["reader", "plain", "official"]
PAPER_SIZES: dict[Paper, tuple[float, float]] = {"A4": (595.3, 841.9), "Letter": (612, 792)}
RULE = 0.75
"""Thick enough to survive a photocopy."""
SHADE = 0.93
"""Light enough not to blacken in one."""

_BREAK = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text without the control characters that no page can hold."""
    return _UNPRINTABLE.sub("", _BREAK.sub("\n", text)).replace("\t", " ")


@dataclass(frozen=True)
class Style:
    """In Word, a named paragraph style."""

    name: str
    size: float
    spacing: float = 1.35
    bold: bool = False
    align: Align = "left"
    before: float = 0
    after: float = 0
    keep: bool = False
    """Whether it stays on the page of what follows."""
    hang: float = 0
    """The indent of the text, within which a label hangs."""

    @property
    def leading(self) -> float:
        return round(self.size * self.spacing, 1)


@dataclass(frozen=True)
class Run:
    text: str
    bold: bool = False


@dataclass(frozen=True)
class Text:
    """A paragraph. Underscores in a row are a line to write on."""

    runs: tuple[Run, ...]
    style: Style
    label: str = ""
    """A number or a speaker, in bold in the hanging indent."""
    aside: str = ""
    """Small, at the right margin."""


ASIDE_SIZE, ASIDE_WIDTH = 10, 28


def text(words: str | Iterable[Run], style: Style, label: str = "", aside: str = "") -> Text:
    runs = [Run(words)] if isinstance(words, str) else words
    return Text(tuple(Run(printable(run.text), run.bold) for run in runs), style, printable(label), aside)


@dataclass(frozen=True)
class Cell:
    texts: list[Text] = field(default_factory=list)
    span: int = 1
    shaded: bool = False
    middle: bool = False
    turn: Literal[0, 90, -90] = 0
    """Degrees anticlockwise. The row of a turned cell is exactly its table's `height`."""


@dataclass(frozen=True)
class Table:
    rows: list[list[Cell]]
    shares: list[float]
    """The columns' widths, in proportion."""
    header: int = 0
    """How many rows are repeated on each page."""
    border: Literal["solid", "dashed", "none"] = "solid"
    height: float = 0
    """The least height of a row below the header."""
    pad: float = 4
    after: float = 8
    whole: bool = False
    """Whether its rows stay on one page."""
    keep: bool = False
    """Whether it stays whole and on the page of what follows."""

    def keeps(self, row: int) -> bool:
        """Whether this row stays on the page of what comes next."""
        return row < self.header or self.keep or (self.whole and row < len(self.rows) - 1)

    def widths(self, width: float) -> list[float]:
        return [width * share / sum(self.shares) for share in self.shares]


@dataclass(frozen=True)
class Handwriting:
    """A row of top, middle and base lines for each list of labels, side by side."""

    rows: list[list[str]]
    style: Style
    height: float = 36
    gap: float = 28
    indent: float = 38


Block = Text | Table | Handwriting


@dataclass
class Section:
    """What starts on a new page."""

    blocks: list[Block]
    paper: Paper
    face: Face
    language: Language = "zh-TW"
    landscape: bool = False
    margin: float = 48
    header: str = ""
    footer: str = ""
    """`{page}` stands for the page's number."""
    restart: bool = False
    """Whether its first page is page 1."""

    @property
    def size(self) -> tuple[float, float]:
        short, long = PAPER_SIZES[self.paper]
        return (long, short) if self.landscape else (short, long)

    @property
    def width(self) -> float:
        return self.size[0] - 2 * self.margin

    @property
    def height(self) -> float:
        return self.size[1] - 2 * self.margin

    def texts(self) -> Iterator[Text]:
        for block in self.blocks:
            if isinstance(block, Text):
                yield block
            elif isinstance(block, Table):
                yield from (text for row in block.rows for cell in row for text in cell.texts)


HEADER = Style("Header", 9, align="right")
FOOTER = Style("Footer", 9, align="center")
MARGIN_NOTE = 24
"""From the paper's edge to the header or footer."""
