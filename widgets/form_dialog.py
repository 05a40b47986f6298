"""The frame that the window's dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QWidget

from widgets.controls import Part, button, column, label, row, within_screen


class Dialog(QDialog):
    """No larger than the main window, which on a small or much-scaled screen is all the room there is."""

    def showEvent(self, event: QShowEvent) -> None:
        window: QWidget = self
        while parent := window.parentWidget():
            window = parent
        self.resize(within_screen(self, self.size().boundedTo(window.size())))
        super().showEvent(event)


class FormDialog(Dialog):
    """Show it with `open()`. It deletes itself once it is closed."""

    def __init__(self, parent: QWidget, title: str, accept: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.cancel = button(self.tr("Cancel"), self.reject)
        self.confirm = button(accept, self.accept, "primary")
        self.confirm.setDefault(True)
        self.buttons = row(None, self.cancel, self.confirm)

    def fill(self, *parts: Part) -> None:
        self.setLayout(column(label(self.windowTitle(), "title"), *parts, self.buttons, spacing=12, margin=20))
