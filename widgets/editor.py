"""The right panel for a story or a dialogue: the text, its profile and the ways to print it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QWidget

from models.checking import Checker, Flag
from widgets.controls import button, column, frame, label, row
from widgets.marked_text import MarkedLine, MarkedText
from widgets.marks import utf16_length
from widgets.notice import Notice

_LONGEST_BADGE = 21
"""Characters. On one line, a longer one would make the window too wide for a laptop."""


class Editor(QWidget):
    def __init__(self, dialogue: bool) -> None:
        super().__init__()
        self.audience = label(role="badge")
        self.continue_ = button(self.tr("Continue"), role="quiet")
        self.continue_.setToolTip(self.tr("Write on from where the text ends"))
        self.easier = button(self.tr("Make easier…"), role="quiet")
        self.three_groups = button(self.tr("Three groups…"), role="quiet")
        self.three_groups.setToolTip(self.tr("Three versions of this text for three reading groups"))
        self.notice = Notice()
        self.title = MarkedLine(self.tr("Title"), 19, bold=True)
        self.scene = MarkedLine(self.tr("Scene"), 12)
        self.text = MarkedText(self.tr("Text"), 15)
        self.text.setPlaceholderText(
            self.tr("Use a draft, or type or paste a dialogue here, one turn a line, such as “Amy: Hello!”")
            if dialogue
            else self.tr("Use a draft, or type or paste any text here. Words that the class cannot read are marked.")
        )
        self.fields = (self.title, self.scene, self.text)
        self.preteach = label(role="hint", wrap=True)
        self.own_words = button(self.tr("Names and new words…"), role="quiet")
        self.profile = label(role="heading", wrap=True)
        self.reading = label(role="hint", wrap=True)
        self.next_mark = button("", self.text.go_to_next_mark, "quiet")
        self.next_mark.setToolTip(self.tr("Go to the next mark (F8)"))
        self.with_activities = QCheckBox(self.tr("With activities and their answer key"))
        self.activities = button(self.tr("Activities…"))
        self.preview = button(self.tr("Preview"))
        self.word = button(self.tr("Word"), role="primary")
        self.word.setAccessibleName(self.tr("Save as Word"))
        self.pdf = button(self.tr("PDF"), role="primary")
        self.pdf.setAccessibleName(self.tr("Save as PDF"))
        for line in (self.title, self.scene):
            line.entered.connect(self.text.setFocus)
        tools = row(self.audience, None, self.continue_, self.easier, self.three_groups, spacing=2)
        tools.setAlignment(self.audience, Qt.AlignmentFlag.AlignVCenter)
        figures = row(self.profile, self.next_mark)
        words = row(column(self.reading, self.preteach, spacing=2), self.own_words)
        for line_of_status in (figures, words):
            line_of_status.setStretch(0, 1)
        status = column(figures, words, spacing=0)
        buttons = row(None, self.activities, self.preview, self.word, self.pdf)
        printing = column(row(None, self.with_activities), buttons, spacing=6)
        page = column(self.title, self.scene, self.text, spacing=0)
        layout = column(tools, page, self.notice, frame(row(), "rule"), status, printing, spacing=8)
        layout.setContentsMargins(22, 14, 16, 14)
        self.setLayout(layout)
        self.next_mark.hide()
        self.scene.setVisible(dialogue)

    def set_checker(self, checker: Checker | None, explain: Callable[[Flag], str]) -> None:
        for field in self.fields:
            field.set_checker(checker, explain)

    def replace_text(self, text: str) -> None:
        """Change the text in one undo step, touching only the lines from the first that differs."""
        old = self.text.toPlainText().splitlines(keepends=True)
        same = 0
        for before, after in zip(old[:-1], text.splitlines(keepends=True), strict=False):
            if before != after:
                break
            same += len(before)
        cursor = QTextCursor(self.text.document())
        cursor.setPosition(utf16_length(text[:same]))
        cursor.beginEditBlock()
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        # The space makes a step even where only the title or the lesson is new.
        cursor.insertText(text[same:] + " ")
        cursor.deletePreviousChar()
        cursor.endEditBlock()
        cursor.setPosition(utf16_length(text[:same]))
        self.text.setTextCursor(cursor)

    def show_audience(self, name: str) -> None:
        self.audience.setText(name)
        self.audience.setWordWrap(len(name) > _LONGEST_BADGE)

    def show_preteach(self, words: list[str]) -> None:
        self.preteach.setText(self.tr("Teach first: {0}").format(", ".join(words)))
        self.preteach.setVisible(bool(words))

    def show_status(self, profile: list[str], reading: list[str], marks: int) -> None:
        self.profile.setText("  ·  ".join(profile))
        self.reading.setText("  ·  ".join(reading))
        self.next_mark.setText(self.tr("{0} marked ›").format(marks))
        self.next_mark.setVisible(marks > 0)

    def set_has_text(self, has_text: bool, busy: bool) -> None:
        for control in (self.activities, self.preview, self.word, self.pdf):
            control.setEnabled(has_text)
        for control in (self.continue_, self.easier, self.three_groups):
            control.setEnabled(has_text and not busy)
