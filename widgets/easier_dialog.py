"""Choosing the lesson or level that a text is to be rewritten for."""

from PySide6.QtWidgets import QWidget

from widgets.controls import choice_box, field, label
from widgets.form_dialog import FormDialog
from widgets.picker import Choice


class EasierDialog(FormDialog):
    def __init__(self, parent: QWidget, ladder: list[Choice], start: str) -> None:
        super().__init__(parent, self.tr("Make easier"), self.tr("Rewrite"))
        self.audience = choice_box(self.tr("Rewrite for"))
        for choice in ladder:
            self.audience.addItem(choice.text, choice.id)
        self.audience.setCurrentIndex(self.audience.findData(start))
        about = self.tr("The text is reworded to fit. Undo brings this wording back.")
        self.fill(label(about, "hint", wrap=True), field(self.tr("Rewrite for"), self.audience))
        self.setMinimumWidth(440)
