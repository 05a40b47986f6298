"""Marks as Qt counts and draws them. This is the one place where code points become UTF-16 offsets."""

import re
from bisect import bisect_left
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QTextBlock, QTextCursor

from models.checking import Checker, Flag, Report
from widgets.theme import colour

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class Mark(NamedTuple):
    start: int
    end: int
    """Both count UTF-16 units from the start of the line."""
    flag: Flag
    grammar: bool


def utf16_length(text: str) -> int:
    return len(text) + len(_TWO_UNITS.findall(text))


def stretch(block: QTextBlock, start: int, end: int) -> QTextCursor:
    """A selection within one line, by UTF-16 offsets."""
    cursor = QTextCursor(block)
    cursor.setPosition(block.position() + start)
    cursor.setPosition(block.position() + end, QTextCursor.MoveMode.KeepAnchor)
    return cursor


def line_marks(checker: Checker, line: str) -> list[Mark]:
    """The marks of one line, words before grammar."""
    report = Report()
    checker.check_line(line, 0, report)
    wide = [match.start() for match in _TWO_UNITS.finditer(line)]
    return [
        Mark(flag.start + bisect_left(wide, flag.start), flag.end + bisect_left(wide, flag.end), flag, grammar)
        for grammar, flags in ((False, report.flags), (True, report.grammar))
        for flag in flags
    ]


def draw_marks(painter: QPainter, words: list[QRectF], grammar: list[QRectF]) -> None:
    """A word gets a red wave on a tint, and grammar a dashed blue box: they differ without colour too."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour("word_mark_fill"))
    for box in words:
        painter.drawRoundedRect(box.adjusted(-1, 0, 1, 0), 4, 4)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(colour("word_mark"), 1.3))
    for box in words:
        crests = range(int(box.width() / 3) + 1)
        painter.drawPolyline([QPointF(box.left() + 3 * n, box.bottom() - 1 - 2 * (n % 2)) for n in crests])
    painter.setPen(QPen(colour("grammar_mark"), 1.3, Qt.PenStyle.DashLine))
    for box in grammar:
        painter.drawRoundedRect(box.adjusted(-2, 0, 2, 0), 4, 4)
