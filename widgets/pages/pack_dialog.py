"""Making a pack: a story for each lesson of a range, or one text at three levels."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QListWidget, QProgressBar, QRadioButton, QWidget

from models.documents.sheet import Sheet
from models.writing.requests import LONGEST_TOPIC
from widgets.controls import button, choice_box, column, field, label, row
from widgets.form_dialog import FormDialog
from widgets.pages.sheet_options import SheetOptions
from widgets.picker import Choice


class PackDialog(FormDialog):
    start_asked = Signal()
    stop_asked = Signal()
    save_asked = Signal(str)
    """With ".docx" or ".pdf"."""
    preview_asked = Signal()

    def __init__(
        self, parent: QWidget, ladder: list[Choice], audience: str, sheet: Sheet, is_story: bool, has_text: bool
    ) -> None:
        super().__init__(parent, self.tr("Make a pack"), self.tr("Write the pack"))
        self.cancel.setText(self.tr("Close"))
        here = next((index for index, choice in enumerate(ladder) if choice.id == audience), 0)
        self.by_range = QRadioButton(self.tr("A story for each lesson"))
        self.by_level = QRadioButton(self.tr("This text at three levels"))
        self.first = self._box(self.tr("From"), ladder, here)
        self.last = self._box(self.tr("To"), ladder, min(here + 4, len(ladder) - 1))
        self.topic = QLineEdit(maxLength=LONGEST_TOPIC)
        step = max(1, min(here // 4, 10))
        lowest = min(max(here - 2 * step, 0), max(len(ladder) - 1 - 2 * step, 0))
        names = self.tr("Easiest"), self.tr("Middle"), self.tr("Hardest")
        self.levels = [self._box(name, ladder, min(lowest + n * step, len(ladder) - 1)) for n, name in enumerate(names)]
        self._range, self._three = QWidget(), QWidget()
        ends = row(*(field(box.accessibleName(), box) for box in (self.first, self.last)))
        self._range.setLayout(column(ends, field(self.tr("Topic (optional)"), self.topic)))
        self._three.setLayout(row(*(field(box.accessibleName(), box) for box in self.levels)))
        self.options = SheetOptions(sheet, is_story)
        self.options.setFixedWidth(250)
        self.progress = QProgressBar(textVisible=False, value=0)
        self.made = QListWidget()
        self.made.setWordWrap(True)
        self.made.setAccessibleName(self.tr("Written so far"))
        self.status = label(role="hint", wrap=True)
        self.stop = button(self.tr("Stop"), self.stop_asked.emit)
        self.outputs = [
            button(self.tr("Preview"), self.preview_asked.emit),
            button(self.tr("Save as Word"), lambda: self.save_asked.emit(".docx")),
            button(self.tr("Save as PDF"), lambda: self.save_asked.emit(".pdf")),
        ]
        for index, output in enumerate(self.outputs):
            self.buttons.insertWidget(index, output)
        self.buttons.addWidget(self.stop)
        self._asked = QWidget()
        self._asked.setLayout(column(row(self.by_range, self.by_level, None, spacing=18), self._range, self._three))
        self.fill(row(column(self._asked, self.progress, self.made, self.status), self.options, spacing=20))
        self.by_range.setVisible(is_story)
        self.by_level.setEnabled(has_text)
        (self.by_range if is_story else self.by_level).setChecked(True)
        self.by_range.toggled.connect(self._show_choice)
        self._show_choice()
        self.set_running(False, 0)
        self.resize(920, 600)

    def _box(self, name: str, ladder: list[Choice], index: int) -> QComboBox:
        box = choice_box(name)
        for choice in ladder:
            box.addItem(choice.text, choice.id)
        box.setCurrentIndex(index)
        return box

    def _show_choice(self) -> None:
        self._range.setVisible(self.by_range.isChecked())
        self._three.setVisible(not self.by_range.isChecked())

    def accept(self) -> None:
        self.start_asked.emit()

    def set_running(self, running: bool, texts: int) -> None:
        self._asked.setEnabled(not running)
        self.confirm.setVisible(not running)
        self.stop.setVisible(running)
        for output in self.outputs:
            output.setEnabled(bool(texts) and not running)
        if running:
            self.made.clear()
        # With no end, the bar shows only that something is happening.
        self.progress.setMaximum(0 if running else max(self.progress.maximum(), 1))
        self.status.setText(self.tr("Texts in the pack: {0}").format(texts) if texts else "")

    def add(self, done: int, total: int, target: str, title: str | None, note: str) -> None:
        self.progress.setMaximum(total)
        self.progress.setValue(done)
        name = self.first.itemText(self.first.findData(target))
        self.made.addItem(f"{name}: {self.tr('left out') if title is None else title}\n{note}".strip())
        self.made.scrollToBottom()
        self.status.setText(self.tr("Written {0} of {1}").format(done, total))
