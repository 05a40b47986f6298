"""The cards of one section. A very long one is shown a page at a time."""

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from models.iep.cards import Card
from widgets.controls import button, column, frame, label, row, scrolling
from widgets.iep.card_view import CardView

PAGE = 30
_AT_ONCE = 1
"""Cards built between two repaints."""


class CardList(QWidget):
    edited = Signal(str, str, str)
    asked = Signal(str, str)
    opened = Signal(object)
    """She opened this card."""

    def __init__(self) -> None:
        super().__init__()
        self.cards: list[Card] = []
        self.views: dict[str, CardView] = {}
        self._open: str | None = None
        self._current: str | None = None
        self._first = 0
        self._wanted: tuple[str, str, str | None] | None = None
        self._more = QTimer(self, interval=10, singleShot=True)
        self._more.timeout.connect(self._show_page)
        self._settled = QTimer(self, interval=30, singleShot=True)
        self._settled.timeout.connect(self._scroll)
        self.empty = label(self.tr("Nothing here yet."), "hint")
        self.earlier = button(self.tr("‹ Earlier"), lambda: self._turn(-PAGE), "quiet")
        self.later = button(self.tr("Later ›"), lambda: self._turn(PAGE), "quiet")
        self._place = label(role="hint")
        self._pager = frame(row(self.earlier, None, self._place, None, self.later))
        self._column = column(spacing=6)
        contents = column(self.empty, self._column, None)
        contents.setContentsMargins(0, 0, 4, 0)
        self.area = scrolling(contents)
        self.setLayout(column(self.area, self._pager, spacing=2))

    def clear(self) -> None:
        self._open = self._current = self._wanted = None
        self._first = 0
        self.show_cards([])
        self.area.verticalScrollBar().setValue(0)

    def show_cards(self, cards: list[Card]) -> None:
        self.cards = cards
        # An edit can move the open card, and she must not lose it.
        at = next((at for at, card in enumerate(cards) if card.row == self._open), min(self._first, len(cards) - 1))
        self._first = max(at, 0) // PAGE * PAGE
        # A new section comes with other work, such as opening a plan, so its first card waits a turn too.
        self._show_page(_AT_ONCE if self.views else 0)

    def commit(self) -> None:
        for grid in [grid for view in self.views.values() for grid in view.grids]:
            grid.commit()

    def go_to(self, row_id: str, field: str) -> bool:
        """Open the row's card with the cursor in that field. False if there is no such row."""
        owner = row_id.partition("#")[0]
        card = next((card for card in self.cards if owner == card.row or owner in card.holds), None)
        if card:
            self.commit()
            self._open = self._current = card.row
            self._wanted = card.row, row_id, field
            self.show_cards(self.cards)
        return card is not None

    def point_at(self, finding_id: str) -> None:
        """Bring the card that rests on this finding into view."""
        about = [(at, card) for at, card in enumerate(self.cards) if finding_id in card.findings]
        if any(card.row == self._open for _, card in about):
            return
        self.commit()
        self._current = None
        if about:
            at, card = about[0]
            self._open, self._current, self._first = None, card.row, at // PAGE * PAGE
            self._wanted = card.row, card.row, None
        self._show_page(at_once=0)

    def _turn(self, by: int) -> None:
        self.commit()
        self._open, self._first = None, self._first + by
        self._show_page()
        self.area.verticalScrollBar().setValue(0)

    def _toggle(self, row_id: str) -> None:
        if self._open == row_id:
            self.commit()
            self._open = None
            self._show_page()
        elif self.go_to(row_id, ""):
            self.opened.emit(next(card for card in self.cards if card.row == row_id))

    def _show_page(self, at_once: int = _AT_ONCE) -> None:
        page = self.cards[self._first : self._first + PAGE]
        for gone in self.views.keys() - {card.row for card in page}:
            view = self.views.pop(gone)
            view.blockSignals(True)
            self._column.removeWidget(view)
            view.hide()
            view.deleteLater()
        self.empty.setVisible(not page)
        self._pager.setVisible(len(self.cards) > PAGE)
        self.earlier.setEnabled(self._first > 0)
        self.later.setEnabled(self._first + PAGE < len(self.cards))
        self._place.setText(self.tr("{0}–{1} of {2}").format(self._first + 1, self._first + len(page), len(self.cards)))
        built = 0
        for at, card in enumerate(page):
            if card.row not in self.views and (built := built + 1) > at_once:
                # The card that she asked for may be among those still to be built.
                self._settled.stop()
                self._more.start()
                return
            view = self.views.get(card.row) or self._add(card.row)
            if self._column.indexOf(view) != at:
                self._column.removeWidget(view)
                self._column.insertWidget(at, view)
            heading = card.heading if at == 0 or card.heading != page[at - 1].heading else ""
            view.show_card(card, card.row == self._open, heading)
            view.set_current(card.row == self._current and bool(card.title))
        if self._wanted:
            self._settled.start()

    def _add(self, row_id: str) -> CardView:
        view = self.views[row_id] = CardView()
        view.toggled.connect(self._toggle)
        view.edited.connect(self.edited)
        view.asked.connect(self.asked)
        return view

    def _scroll(self) -> None:
        """A card has its height only after the layout has run."""
        wanted, self._wanted = self._wanted, None
        if not wanted or not (view := self.views.get(wanted[0])):
            return
        bar = self.area.verticalScrollBar()
        top = view.mapTo(self.area.viewport(), QPoint()).y()
        if top < 0 or top + view.height() > self.area.viewport().height():
            bar.setValue(bar.value() + top)
        if wanted[2] is not None:
            control = view.control(wanted[1], wanted[2])
            control.setFocus(Qt.FocusReason.OtherFocusReason)
            self.area.ensureWidgetVisible(control, 0, 60)
