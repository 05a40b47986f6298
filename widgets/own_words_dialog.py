"""The words that one text allows beyond its class."""

from PySide6.QtWidgets import QLineEdit, QWidget

from widgets.controls import field, label
from widgets.form_dialog import FormDialog


class OwnWordsDialog(FormDialog):
    def __init__(self, parent: QWidget, names: list[str], preteach: list[str]) -> None:
        super().__init__(parent, self.tr("Names and new words"), self.tr("Save"))
        self.names = QLineEdit(", ".join(names))
        self.preteach = QLineEdit(", ".join(preteach))
        about = self.tr("These are not marked in this text. The sheet lists the words to teach first.")
        self.fill(
            label(about, "hint", wrap=True),
            field(self.tr("Names"), self.names),
            field(self.tr("Words to teach first"), self.preteach),
        )
        self.setMinimumWidth(480)
