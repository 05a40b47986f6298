"""Marks as Qt counts and draws them. This is the one place where code points become UTF-16 offsets."""

import re
from bisect import bisect_left
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap, QTextBlock, QTextCursor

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


@cache
def _crest(rgb: int, scale: float) -> QImage:
    """One crest of the wave. Tiling it is many times faster than stroking a line under each word."""
    image = QImage(round(6 * scale), round(4 * scale), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(scale)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(rgb), 1.3))
        painter.drawPolyline([QPointF(0, 3), QPointF(3, 1), QPointF(6, 3)])
    return image


def draw_marks(painter: QPainter, words: list[QRectF], grammar: list[QRectF]) -> None:
    """A word gets a red wave on a tint, and grammar a dashed blue box: they differ without colour too."""
    tint = colour("word_mark_fill")
    crest = QPixmap.fromImage(_crest(colour("word_mark").rgb(), painter.device().devicePixelRatio()))
    for box in map(QRectF.toAlignedRect, words):
        painter.fillRect(box, tint)
        painter.drawTiledPixmap(box.left(), box.bottom() - 3, box.width(), 4, crest)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour("grammar_mark"), 1.3, Qt.PenStyle.DashLine))
    for outline in grammar:
        painter.drawRoundedRect(outline.adjusted(-2, 0, 2, 0), 4, 4)
