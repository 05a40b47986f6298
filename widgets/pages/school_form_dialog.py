"""Choosing the school's own Word form, with the placeholders that it may hold."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem, QWidget

from widgets.controls import button, column, label, row
from widgets.form_dialog import FormDialog


class SchoolFormDialog(FormDialog):
    choose_asked = Signal()
    example_asked = Signal()

    def __init__(self, parent: QWidget, placeholders: dict[str, list[str]], form: str) -> None:
        super().__init__(parent, self.tr("The school's own form"), self.tr("Done"))
        self.list = QListWidget()
        self.list.setAccessibleName(self.tr("Placeholders"))
        self.list.setWordWrap(True)
        for group, names in placeholders.items():
            title = self.tr("{0}: a table row with these is repeated").format(group) if group else self.tr("Anywhere")
            heading = QListWidgetItem(title, self.list)
            font = heading.font()
            font.setBold(True)
            heading.setFont(font)
            heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
            self.list.addItems(["{{" + name + "}}" for name in names])
        self.list.itemClicked.connect(self._copy)
        self.list.itemActivated.connect(self._copy)
        self.copied = label(self.tr("Click a placeholder to copy it."), "hint")
        self.chosen, self.problem = label(wrap=True), label(role="error", wrap=True)
        self.choose = button(self.tr("Choose the form…"), self.choose_asked.emit)
        self.standard = button(self.tr("Use the standard form"), lambda: self.show_form(""))
        self.example = button(self.tr("Save an example…"), self.example_asked.emit)
        steps = self.tr(
            "1. Open the school's blank form in Word.\n\n"
            "2. Paste a placeholder wherever the plan's words should go. For goals, one row is enough: "
            "it is repeated for each goal.\n\n"
            "3. Save it as .docx and choose it here. Word exports then fill it; a PDF keeps the standard form."
        )
        right = column(
            label(steps, wrap=True), self.example, None, self.chosen, self.problem, self.choose, self.standard
        )
        panels = row(column(self.list, self.copied), right, spacing=20)
        panels.setStretch(0, 1)
        panels.setStretch(1, 1)
        self.fill(panels)
        self.show_form(form)
        self.resize(820, 580)

    def _copy(self, entry: QListWidgetItem) -> None:
        if entry.flags() & Qt.ItemFlag.ItemIsSelectable:
            QApplication.clipboard().setText(entry.text())
            self.copied.setText(self.tr("Copied {0}").format(entry.text()))

    def show_form(self, form: str) -> None:
        self.form = form
        self.chosen.setText(self.tr("In use: {0}").format(form) if form else self.tr("The standard form is in use."))
        self.standard.setEnabled(bool(form))
        self.problem.clear()
