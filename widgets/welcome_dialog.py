"""The one question of the first run."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from widgets.controls import button, choice_box, column, label, named, row
from widgets.language import LANGUAGES


class WelcomeDialog(QDialog):
    chosen = Signal(str)
    """The kind of document that she works with."""
    language_chosen = Signal(str)

    def __init__(self, parent: QWidget, language: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("Lesson Studio"))
        self.choices = {
            "story": self._choice(
                self.tr("Phonics and early reading"),
                self.tr("Stories that use only the sounds and heart words taught so far"),
            ),
            "dialogue": self._choice(
                self.tr("English as a foreign language"),
                self.tr("Dialogues and worksheets that keep to your grade's words"),
            ),
            "iep": self._choice(
                self.tr("Special education"), self.tr("An IEP in Traditional Chinese, drafted from a parent interview")
            ),
        }
        for kind, choice in self.choices.items():
            choice.clicked.connect(partial(self._choose, kind))
        self.language = choice_box(self.tr("Language"))
        for key, name in LANGUAGES.items():
            self.language.addItem(name, key)
        self.language.setCurrentIndex(self.language.findData(language))
        self.language.setFixedWidth(150)
        self.language.activated.connect(lambda: self.language_chosen.emit(self.language.currentData()))
        heading = column(
            label(self.tr("What do you teach?"), "title"),
            label(self.tr("Lesson Studio opens on a sample. The other two are always one tab away."), "hint"),
            spacing=4,
        )
        foot = row(self.language, None, button(self.tr("Skip"), self.reject, "quiet"))
        self.setLayout(column(heading, column(*self.choices.values()), foot, spacing=18, margin=28))
        self.setMinimumWidth(520)

    def _choice(self, name: str, about: str) -> QPushButton:
        choice = named(QPushButton(autoDefault=True), name)
        choice.setAccessibleDescription(about)
        words = column(label(name, "subject"), label(about, "hint"), spacing=3, margin=14)
        choice.setLayout(words)
        choice.setProperty("role", "choice")
        return choice

    def _choose(self, kind: str) -> None:
        self.accept()
        self.chosen.emit(kind)
