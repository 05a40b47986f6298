"""Browsing the library's stories or dialogues for one lesson or level."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from models.writing.requests import Draft
from widgets.controls import column, label, list_box, scrolling
from widgets.draft_card import DraftCard


class PlotBrowser(QWidget):
    shown = Signal(object)
    """This draft is now on the card."""

    def __init__(self) -> None:
        super().__init__()
        self._drafts: list[Draft] = []
        self.search = QLineEdit(placeholderText=self.tr("Search the library"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.tr("Search the library"))
        self.titles = list_box(self.tr("Library"))
        self.titles.setFixedHeight(124)
        self.message = label(role="hint", wrap=True)
        self.card = DraftCard()
        layout = column(self.search, self.titles, scrolling(column(self.message, self.card, None)))
        layout.setContentsMargins(0, 10, 0, 0)
        self.setLayout(layout)
        self.search.textChanged.connect(self._filter)
        self.titles.currentRowChanged.connect(self._show)
        self.wait()

    def wait(self) -> None:
        self.show_drafts([])
        self.message.setText(self.tr("Looking through the library…"))

    def show_drafts(self, drafts: list[Draft]) -> None:
        self.titles.clear()
        self._drafts = drafts
        self.titles.addItems([draft.document.title for draft in drafts])
        self._filter()

    def _filter(self) -> None:
        asked, matches = self.search.text().casefold().split(), []
        for index, draft in enumerate(self._drafts):
            words = f"{draft.document.title} {draft.document.topic} {draft.document.text}".casefold()
            found = all(part in words for part in asked)
            self.titles.setRowHidden(index, not found)
            if found:
                matches.append(index)
        self.message.setText(self.tr("The library has nothing for this. Write can still make a draft."))
        self.message.setVisible(not matches)
        self.card.setVisible(bool(matches))
        if matches and self.titles.currentRow() not in matches:
            self.titles.setCurrentRow(matches[0])

    def _show(self, index: int) -> None:
        if index >= 0:
            self.card.show_draft(self._drafts[index])
            self.shown.emit(self._drafts[index])
