"""A class and what it has been taught."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QLineEdit,
    QListWidgetItem,
    QPlainTextEdit,
    QSpinBox,
    QTabWidget,
    QWidget,
)

from models.documents.classroom import Classroom, ListedWord
from models.phonics.sequence import Step
from widgets.controls import Part, button, column, field, frame, label, list_box, named, row, show_or_hide
from widgets.form_dialog import FormDialog
from widgets.request_form import listed
from widgets.word_table import WordTable


class ClassDialog(FormDialog):
    def __init__(self, parent: QWidget, classroom: Classroom, grammar: dict[str, str]) -> None:
        super().__init__(parent, self.tr("Class"), self.tr("Save"))
        self._classroom = classroom
        self.name = QLineEdit(classroom.title, maxLength=60, placeholderText=self.tr("My class"))
        self.names = QPlainTextEdit(", ".join(classroom.names), tabChangesFocus=True)
        self.heart_words = QPlainTextEdit(", ".join(classroom.heart_words), tabChangesFocus=True)
        self.sequence = QPlainTextEdit(classroom.sequence, tabChangesFocus=True)
        self.sequence_summary = label(role="hint", wrap=True)
        self.problem = label(role="error", wrap=True)
        self.import_sequence = button(self.tr("Import from a file…"))
        self.words = WordTable(self.tr("The class's words"))
        self.word_count = label(role="hint")
        self.import_words = button(self.tr("Import or type words…"))
        self.up_to_unit = QSpinBox(maximum=999, prefix=self.tr("Up to unit "))
        self.up_to_unit.setSpecialValueText(self.tr("All units"))
        self.up_to_unit.setAccessibleName(self.tr("Units taught"))
        self.up_to_unit.setValue(classroom.up_to_unit or 0)
        self.lists_only = QCheckBox(self.tr("Use these words only, without the grade's"))
        self.lists_only.setChecked(classroom.lists_only)
        self.grammar = list_box(self.tr("Grammar taught"))
        for key, name in grammar.items():
            item = QListWidgetItem(name, self.grammar)
            item.setData(Qt.ItemDataRole.UserRole, key)
            item.setCheckState(Qt.CheckState.Checked if key in classroom.grammar else Qt.CheckState.Unchecked)
        self.delete = button(self.tr("Delete this class"), role="quiet")
        self.buttons.insertWidget(0, self.delete)
        self.tabs = named(QTabWidget(), self.tr("What the class knows"))
        self._add_pages()
        self.fill(field(self.tr("Name of the class"), self.name), self.tabs, self.problem)
        self.set_words(classroom.words)
        self.resize(700, 590)

    def _add_pages(self) -> None:
        self._add_page(
            self.tr("Names and heart words"),
            self.tr("These are never marked for this class. Put commas between them."),
            field(self.tr("Names"), self.names),
            field(self.tr("Heart words, at any phonics lesson"), self.heart_words),
        )
        self.sequence.setAccessibleName(self.tr("Phonics sequence"))
        self.sequence.setPlaceholderText("1 | s a t p | I the\n2 | i n m d | to\n3 | sh ch th | he she")
        self._add_page(
            self.tr("Phonics sequence"),
            self.tr("One lesson a line: its number | its new spellings | its heart words. It joins the picker."),
            self.sequence,
            row(self.import_sequence, None),
            self.sequence_summary,
        )
        self._word_lists = self._add_page(
            self.tr("Word lists"),
            self.tr("Your textbook's words, for dialogues. They are allowed on top of the grade's."),
            row(self.import_words, button(self.tr("Remove selected"), self._remove_words), None, self.word_count),
            self.words,
            row(self.up_to_unit, self.lists_only, None, spacing=20),
        )
        self._add_page(
            self.tr("Grammar"), self.tr("Tick what you have taught ahead of the grade. It is not marked."), self.grammar
        )

    def _add_page(self, name: str, about: str, *parts: Part) -> QWidget:
        layout = column(label(about, "hint", wrap=True), *parts)
        layout.setContentsMargins(0, 12, 0, 0)
        page = frame(layout)
        self.tabs.addTab(page, name)
        return page

    def show_word_lists(self) -> None:
        self.tabs.setCurrentWidget(self._word_lists)

    def replace_sequence(self, text: str) -> None:
        """As an edit, so that Undo brings back what she had typed."""
        self.sequence.selectAll()
        self.sequence.insertPlainText(text)

    def show_sequence(self, steps: list[Step], problem: str = "") -> None:
        """What was read of her sequence. The class cannot be saved with one that cannot be read."""
        read = "; ".join(f"{step.label}: {step.concept}" for step in steps[:4]) + "…" * (len(steps) > 4)
        summary = self.tr("{0} lessons. {1}").format(len(steps), read) if steps else ""
        self.sequence_summary.setText(summary)
        show_or_hide(self.problem, problem)
        self.confirm.setEnabled(not problem)

    def set_words(self, words: list[ListedWord]) -> None:
        self.words.set_words(words)
        self.word_count.setText(self.tr("{0} words").format(len(words)))
        self.lists_only.setEnabled(bool(words))

    def _remove_words(self) -> None:
        self.set_words(self.words.unselected())

    def classroom(self) -> Classroom:
        points = map(self.grammar.item, range(self.grammar.count()))
        ticked = [item.data(Qt.ItemDataRole.UserRole) for item in points if item.checkState() == Qt.CheckState.Checked]
        return self._classroom.model_copy(
            update={
                "title": self.name.text().strip() or self.name.placeholderText(),
                "names": listed(self.names.toPlainText()),
                "heart_words": [word for entry in listed(self.heart_words.toPlainText()) for word in entry.split()],
                "sequence": self.sequence.toPlainText().strip("\n"),
                "words": self.words.words,
                "up_to_unit": self.up_to_unit.value() or None,
                "lists_only": self.lists_only.isChecked() and bool(self.words.words),
                "grammar": ticked,
            }
        )
