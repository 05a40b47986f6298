"""Where pupil text leaves the app: the clipboard and exported files."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QWindow
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QTextEdit

from studio.folders import chosen_home, home

PRIVATE_MARKS = {
    'application/x-qt-windows-mime;value="ExcludeClipboardContentFromMonitorProcessing"': bytes(4),
    'application/x-qt-windows-mime;value="CanIncludeInClipboardHistory"': bytes(4),
    'application/x-qt-windows-mime;value="CanUploadToCloudClipboard"': bytes(4),
    "x-kde-passwordManagerHint": b"secret",
}
_SYNCED = re.compile(r"onedrive|dropbox|google ?drive|my drive|icloud|cloudstorage|nextcloud|雲端硬碟", re.IGNORECASE)
_INPUT = {QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.MouseMove, QEvent.Type.Wheel}


def copy_private(text: str) -> None:
    data = QMimeData()
    data.setText(text)
    for mark, value in PRIVATE_MARKS.items():
        data.setData(mark, value)
    QGuiApplication.clipboard().setMimeData(data)


def export_folder() -> Path:
    """Not Documents or the desktop, which OneDrive and iCloud take over, but a folder beside them."""
    moved = chosen_home() and not _SYNCED.search(str(home()))
    folder = (home() if moved else Path.home()) / "Lesson Studio IEPs"
    with suppress(OSError):  # the export says why
        folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder


class InputWatch(QObject):
    """Notices that she is at the PC, and marks what she copies while pupil text is in front."""

    used = Signal()

    def __init__(self, parent: QObject, private: Callable[[], bool]) -> None:
        super().__init__(parent)
        self._private = private
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.focusWindowChanged.connect(self.watch)
        app.clipboard().dataChanged.connect(self._mark_clipboard)

    def watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT or event.type() == QEvent.Type.InputMethod:
            self.used.emit()
        return event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and self._copied(event)

    def _copied(self, event: QKeyEvent) -> bool:
        """Done here, so that the text is never on the clipboard unmarked, even for a moment."""
        cut = event.matches(QKeySequence.StandardKey.Cut)
        if not (cut or event.matches(QKeySequence.StandardKey.Copy)) or not self._private():
            return False
        field = QApplication.focusWidget()
        if isinstance(field, QLineEdit) and field.echoMode() == QLineEdit.EchoMode.Normal and field.hasSelectedText():
            copy_private(field.selectedText())
            if cut and not field.isReadOnly():
                field.del_()
            return True
        if isinstance(field, QPlainTextEdit | QTextEdit) and field.textCursor().hasSelection():
            copy_private(field.textCursor().selection().toPlainText())
            if cut and not field.isReadOnly():
                field.textCursor().removeSelectedText()
            return True
        return False

    def _mark_clipboard(self) -> None:
        """For the ways of copying that Qt handles itself, such as a field's own menu."""
        clipboard = QGuiApplication.clipboard()
        if self._private() and QApplication.activeWindow() and (data := clipboard.mimeData()):
            ours = clipboard.ownsClipboard() or data.hasFormat("application/vnd.oasis.opendocument.text")
            if ours and data.hasText() and not any(map(data.hasFormat, PRIVATE_MARKS)):
                copy_private(data.text())
