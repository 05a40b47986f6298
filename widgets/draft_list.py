"""The drafts of one request, best first."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from widgets.controls import button, column, label, named, row, scrolling
from widgets.draft_card import DraftCard
from widgets.notice import Notice


class DraftList(QWidget):
    used = Signal(object)
    offer_accepted = Signal(object)

    def __init__(self, invitation: str, above: QWidget) -> None:
        """`above` scrolls away with the drafts, so that on a small screen it cannot take their room."""
        super().__init__()
        self.cards: list[DraftCard] = []
        self.notice = Notice()
        self.another = button(self.tr("Another"))
        self.another.setToolTip(self.tr("A draft with a different plot"))
        self.progress = named(QProgressBar(maximum=0, textVisible=False), self.tr("Writing"))
        self._invitation = label(invitation, "hint", wrap=True)
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._invitation.setMargin(24)
        self._cards = column(spacing=10)
        self.area = scrolling(column(above, self._invitation, self._cards, None, spacing=10))
        foot = row(self.another, self.progress, None)
        foot.setStretch(1, 100)
        layout = column(self.notice, self.area, foot)
        layout.setContentsMargins(0, 10, 0, 0)
        self.setLayout(layout)
        self.progress.hide()
        self.another.hide()

    def add_card(self, reveal: bool = False) -> DraftCard:
        card = DraftCard()
        card.used.connect(self.used)
        card.offer_accepted.connect(self.offer_accepted)
        self.cards.append(card)
        self._cards.addWidget(card)
        self._invitation.hide()
        card.follow(self.cards[-2].more if len(self.cards) > 1 else self.another)
        if reveal:
            # Its place is known only once it is laid out.
            QTimer.singleShot(30, card, lambda: self.area.verticalScrollBar().setValue(card.y()))
        return card

    def remove_card(self, card: DraftCard) -> None:
        self.cards.remove(card)
        card.hide()
        card.deleteLater()
        self._invitation.setVisible(not self.cards)

    def clear(self) -> None:
        for card in self.cards[:]:
            self.remove_card(card)
        self.notice.hide()
        self.another.hide()
