"""Bringing in a word list, from a file or a paste, with a look at what was read."""

from PySide6.QtWidgets import QPlainTextEdit, QRadioButton, QWidget

from models.documents.classroom import ListedWord
from widgets.controls import button, column, field, label, row
from widgets.form_dialog import FormDialog
from widgets.word_table import WordTable


class ListImportDialog(FormDialog):
    def __init__(self, parent: QWidget, present: int) -> None:
        """`present` is how many words the class already has."""
        super().__init__(parent, self.tr("Import a word list"), self.tr("Import"))
        self.choose = button(self.tr("Choose a file…"))
        self.pasted = QPlainTextEdit(tabChangesFocus=True, placeholderText="Unit 1\n1. apple /ˈæpl/ 蘋果\n2. ice cream")
        self.preview = WordTable(self.tr("What was read"))
        self.summary = label(role="hint", wrap=True)
        self.merge = QRadioButton(self.tr("Add to the class's {0} words").format(present))
        self.merge.setChecked(True)
        self.replace = QRadioButton(self.tr("Replace them"))
        source = column(
            row(self.choose, label(self.tr("Text, CSV, Excel or Word"), "hint"), None),
            field(self.tr("Or paste or type the list"), self.pasted),
        )
        halves = row(source, field(self.tr("What was read"), self.preview), spacing=16)
        self.fill(halves, self.summary, row(self.merge, self.replace, None, spacing=20))
        for option in (self.merge, self.replace):
            option.setVisible(present > 0)
        self.resize(760, 500)
        self.show_words([])

    def show_words(self, words: list[ListedWord], problem: str = "") -> None:
        self.preview.set_words(words)
        self.summary.setText(problem or (self.tr("{0} words were read.").format(len(words)) if words else ""))
        self.confirm.setEnabled(bool(words))
