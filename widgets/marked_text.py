"""Plain text that shows what the class cannot read.

Marks are painted under the lines in view and never enter the document. So they cost the same in a text of any
length, stay out of the undo history, and leave an input method's composition alone.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from html import escape

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QToolTip

from models.checking import Checker, Flag
from widgets.marks import Mark, draw_marks, line_marks, stretch, utf16_length
from widgets.theme import READING_FONT, with_chinese

LONGEST_TEXT = 2_000_000
_LINE_END = re.compile("\r\n|[\r\v\f\x1c-\x1e\x85\u2028\u2029]")


def plain_lines(text: str) -> str:
    """The text with one kind of line end, so that the editor and the checker count the same lines."""
    return _LINE_END.sub("\n", text)


class MarkedText(QPlainTextEdit):
    too_long = Signal()
    """A paste was refused, because the text would pass its limit."""
    menu_asked = Signal(QTextCursor, QPoint)
    """The place in the text, and on the screen."""

    def __init__(self, name: str, points: float, limit: int = LONGEST_TEXT) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setProperty("role", "page")
        font = with_chinese(READING_FONT)
        font.setPointSizeF(points)
        self.setFont(font)
        self.limit = limit
        self._marks: Callable[[str], list[Mark]] = lambda _line: []
        self._explain: Callable[[Flag], str] = lambda flag: flag.reason

    def set_checker(self, checker: Checker | None, explain: Callable[[Flag], str]) -> None:
        self._marks = lru_cache(maxsize=512)(partial(line_marks, checker)) if checker else lambda _line: []
        self._explain = explain
        self.viewport().update()

    def marks(self, block: QTextBlock) -> list[Mark]:
        return self._marks(block.text())

    def mark_at(self, cursor: QTextCursor) -> Mark | None:
        place = cursor.positionInBlock()
        return next((mark for mark in self.marks(cursor.block()) if mark.start <= place <= mark.end), None)

    def mark_under(self, point: QPoint) -> Mark | None:
        boxes = sorted(self.marks_in_view(), key=lambda found: found[0].grammar)
        return next((mark for mark, box in boxes if box.contains(QPointF(point))), None)

    def go_to_next_mark(self) -> None:
        """Select the next mark and say why it is marked, for those who do not use a mouse."""
        here = self.textCursor()
        block, after = here.block(), here.positionInBlock()
        for _ in range(self.blockCount() + 1):
            if later := [mark for mark in self.marks(block) if mark.start >= after]:
                mark = min(later, key=lambda mark: mark.start)
                self.setTextCursor(stretch(block, mark.start, mark.end))
                self.setFocus()
                self.setAccessibleDescription(self._explain(mark.flag))
                self._show_reason(mark, self.viewport().mapToGlobal(self.cursorRect().bottomLeft()))
                return
            block, after = block.next() if block.next().isValid() else self.document().firstBlock(), 0

    def marks_in_view(self, area: QRect | None = None) -> Iterator[tuple[Mark, QRectF]]:
        """Each mark with its box in the viewport, or in a part of it. One that wraps has a box on each row."""
        area, block = area or self.viewport().rect(), self.firstVisibleBlock()
        corner = self.blockBoundingGeometry(block).translated(self.contentOffset()).topLeft()
        while block.isValid() and corner.y() <= area.bottom():
            height = self.blockBoundingRect(block).height()
            if corner.y() + height > area.top():
                yield from self._boxes(block, corner, area)
            block, corner = block.next(), corner + QPointF(0, height)

    def _boxes(self, block: QTextBlock, corner: QPointF, area: QRect) -> Iterator[tuple[Mark, QRectF]]:
        layout, size, marks = block.layout(), self.fontInfo().pixelSize(), self.marks(block)
        # Text that is being composed takes room on the row, though it is not yet in the block.
        at, composing = layout.preeditAreaPosition(), utf16_length(layout.preeditAreaText())
        spans = [(m, m.start + composing * (m.start >= at), m.end + composing * (m.end > at)) for m in marks]
        for line in map(layout.lineAt, range(layout.lineCount() if marks else 0)):
            top = corner.y() + line.y() + line.ascent() - 0.95 * size
            if top > area.bottom():
                return
            if top + 2 * size > area.top():
                first, last = line.textStart(), line.textStart() + line.textLength()
                for mark, start, end in spans:
                    if start < last and end > first:
                        left, right = (line.cursorToX(n)[0] for n in (max(start, first), min(end, last)))  # type: ignore[index]
                        yield mark, QRectF(corner.x() + left, top, right - left, 1.3 * size)

    def _show_reason(self, mark: Mark, place: QPoint) -> None:
        reason = escape(self._explain(mark.flag)).replace("\n", "<br>")
        QToolTip.showText(place, f"<nobr><b>{escape(mark.flag.text)}</b></nobr><br>{reason}", self)

    def paintEvent(self, event: QPaintEvent) -> None:
        found = list(self.marks_in_view(event.rect()))
        with QPainter(self.viewport()) as painter:
            draw_marks(painter, [box for m, box in found if not m.grammar], [box for m, box in found if m.grammar])
        super().paintEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return super().viewportEvent(event)
        if mark := self.mark_under(event.pos()):
            self._show_reason(mark, event.globalPos())
        else:
            QToolTip.hideText()
        return True

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.isReadOnly():
            super().contextMenuEvent(event)
        elif event.reason() == QContextMenuEvent.Reason.Keyboard:
            self.menu_asked.emit(self.textCursor(), self.viewport().mapToGlobal(self.cursorRect().bottomLeft()))
        else:
            self.menu_asked.emit(self.cursorForPosition(event.pos()), event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            # Shift+Enter would put a line break inside a line.
            event.setModifiers(event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier)
        super().keyPressEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        text, cursor = self.cleaned(source.text()), self.textCursor()
        kept = self.document().characterCount() - 1 - (cursor.selectionEnd() - cursor.selectionStart())
        if kept + len(text) > self.limit:
            self.too_long.emit()
        elif text:
            self.insertPlainText(text)
            self.ensureCursorVisible()

    def cleaned(self, pasted: str) -> str:
        return plain_lines(pasted)


class MarkedPassage(MarkedText):
    """Marked text that is as tall as its words."""

    def __init__(self, name: str, points: float, bold: bool = False, limit: int = LONGEST_TEXT) -> None:
        super().__init__(name, points, limit)
        font = self.font()
        font.setBold(bold)
        self.setFont(font)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.textChanged.connect(self._fit)
        self._fit()

    def _fit(self) -> None:
        block, height = self.document().firstBlock(), 0.0
        while block.isValid() and height < 4000:
            block, height = block.next(), height + self.blockBoundingRect(block).height()
        self.setFixedHeight(int(height + 2 * self.document().documentMargin()) + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()


class MarkedLine(MarkedPassage):
    """One marked line, such as a title."""

    entered = Signal()

    def __init__(self, name: str, points: float, bold: bool = False) -> None:
        super().__init__(name, points, bold, limit=300)
        self.setPlaceholderText(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def cleaned(self, pasted: str) -> str:
        return " ".join(pasted.splitlines())
