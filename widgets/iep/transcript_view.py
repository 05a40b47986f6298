"""A transcript with its findings marked. Only the lines in view are laid out and painted."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFont, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QTextBlock
from PySide6.QtWidgets import QPlainTextEdit

from models.documents.finding import Finding, Transcript
from widgets.iep.marks import draw_mark
from widgets.marks import stretch, utf16_length
from widgets.theme import CHINESE_FONTS

_BREAKS = "\n\r\u2028\u2029\ufdd0\ufdd1"
# Qt lays out a whole paragraph at once, and speech recognition may give hours as one.
_PIECE = re.compile(f"[^{_BREAKS}]{{1,500}}(?![^{_BREAKS}])|[^{_BREAKS}]{{200,500}}[。？！， ]|[^{_BREAKS}]{{1,500}}")


class TranscriptView(QPlainTextEdit):
    """Offsets that go in and out count code points of the transcript."""

    finding_clicked = Signal(str)
    add_asked = Signal()

    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.transcript: Transcript | None = None
        self.current: Finding | None = None
        self._marked: list[Finding] = []
        self._starts = [0]
        self.setAccessibleName(self.tr("Transcript"))
        self.setProperty("role", "page")
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.setFont(QFont(CHINESE_FONTS, 11))

    def show_transcript(self, transcript: Transcript | None, findings: list[Finding]) -> None:
        if transcript != self.transcript:
            pieces = list(_PIECE.finditer(transcript.text if transcript else ""))
            self._starts = [piece.start() for piece in pieces] or [0]
            self.setPlainText("\n".join(piece[0] for piece in pieces))
        self.transcript = transcript
        self._marked = [each for each in findings if transcript and each.transcript == transcript.id]
        self.viewport().update()

    def show_quote(self, finding: Finding | None, scroll: bool = True) -> None:
        self.current = finding
        if scroll and finding and self.transcript and finding.transcript == self.transcript.id:
            block = self.document().findBlockByNumber(max(0, bisect_right(self._starts, finding.start) - 1))
            at = self._within(block, finding.start)
            self.setTextCursor(stretch(block, at, at))
            self.centerCursor()
        self.viewport().update()

    def selection(self) -> tuple[int, int]:
        cursor = self.textCursor()
        return self._offset(cursor.selectionStart()), self._offset(cursor.selectionEnd())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            block = self.firstVisibleBlock()
            while block.isValid():
                bounds = self.blockBoundingGeometry(block).translated(self.contentOffset())
                if bounds.top() > event.rect().bottom():
                    break
                start = self._starts[block.blockNumber()]
                end = start + len(block.text())
                for finding in (each for each in self._marked if each.start < end and each.end > start):
                    current = self.current is not None and finding.id == self.current.id
                    for box in self._boxes(block, finding):
                        draw_mark(painter, box.translated(bounds.topLeft()), finding.kind, current)
                block = block.next()
        super().paintEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        start, end = self.selection()
        if start == end and (clicked := [each for each in self._marked if each.start <= start <= each.end]):
            self.finding_clicked.emit(min(clicked, key=lambda each: each.end - each.start).id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.textCursor().hasSelection():
            self.add_asked.emit()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addSeparator()
        menu.addAction(self.tr("Add as a finding"), self.add_asked.emit).setEnabled(self.textCursor().hasSelection())
        menu.popup(event.globalPos())

    def _within(self, block: QTextBlock, offset: int) -> int:
        return utf16_length(block.text()[: max(0, offset - self._starts[block.blockNumber()])])

    def _offset(self, position: int) -> int:
        block = self.document().findBlock(position)
        return self._starts[block.blockNumber()] + len(stretch(block, 0, position - block.position()).selectedText())

    def _boxes(self, block: QTextBlock, finding: Finding) -> Iterator[QRectF]:
        start, end, layout = self._within(block, finding.start), self._within(block, finding.end), block.layout()
        for line in map(layout.lineAt, range(layout.lineCount())):
            first, last = max(start, line.textStart()), min(end, line.textStart() + line.textLength())
            if first < last:
                left, right = (line.cursorToX(at)[0] for at in (first, last))  # type: ignore[index]
                yield QRectF(left, line.y() + 1, right - left, line.height() - 2)
