"""Browsing the library's stories or dialogues for one lesson or level."""

from functools import cached_property

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from models.writing.requests import Draft
from widgets.controls import column, label, list_box, scrolling
from widgets.draft_card import DraftCard


class LibraryBrowser(QWidget):
    shown = Signal(object)
    """This draft is now on the card."""
    used = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._drafts: list[Draft] = []
        self.search = QLineEdit(placeholderText=self.tr("Search the library"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.tr("Search the library"))
        self.titles = list_box(self.tr("Library"))
        self.titles.setMinimumHeight(64)
        self.titles.setMaximumHeight(124)
        self.message = label(role="hint", wrap=True)
        self._page = column(self.message, None)
        layout = column(self.search, self.titles, scrolling(self._page))
        layout.setStretch(1, 1)
        layout.setStretch(2, 2)
        layout.setContentsMargins(0, 10, 0, 0)
        self.setLayout(layout)
        self.search.textChanged.connect(self._filter)
        self.titles.currentRowChanged.connect(self._show)

    @cached_property
    def card(self) -> DraftCard:
        """Made when she first browses, as the window opens sooner without it."""
        card = DraftCard()
        card.used.connect(self.used)
        self._page.insertWidget(1, card)
        card.follow(self.titles)
        return card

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
