"""The earlier versions of one document."""

from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QWidget

from widgets.controls import label, row
from widgets.form_dialog import FormDialog
from widgets.store.rows import when


class VersionsDialog(FormDialog):
    def __init__(self, parent: QWidget, times: list[float]) -> None:
        super().__init__(parent, self.tr("Earlier versions"), self.tr("Go back to this version"))
        self.times = QListWidget()
        self.times.setAccessibleName(self.windowTitle())
        self.times.ensurePolished()  # or the rows are measured without their padding
        self.times.addItems([self.tr("As it is now"), *(when(saved, exact=True) for saved in times[1:])])
        self.times.setFixedWidth(210)
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName(self.tr("The chosen version"))
        self.confirm.setEnabled(False)
        hint = label(self.tr("Going back loses nothing: the present text becomes an earlier version."), "hint")
        self.fill(row(self.times, self.text, spacing=12), hint)
        self.resize(820, 520)

    def show_version(self, text: str, usable: bool) -> None:
        self.text.setPlainText(text)
        self.confirm.setEnabled(usable)
