"""One thing in the form: it reads as it will print, and opens into its fields."""

from functools import partial
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QMouseEvent
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QWidget

from models.iep.cards import Card, Group
from widgets.controls import button, column, frame, label, row, show_or_hide
from widgets.iep.entries import EntryGrid
from widgets.theme import colour

_LONGEST = 400
"""Characters of one line that a closed card shows."""


def _table(lines: tuple[tuple[str, str], ...]) -> str:
    name = f'<td style="color: {colour("muted").name()}; white-space: pre; padding-right: 10px">'
    rows = (f"<tr>{name}{escape(label)}</td><td>{escape(text[:_LONGEST])}</td></tr>" for label, text in lines)
    return f'<table cellspacing="0" cellpadding="1">{"".join(rows)}</table>' if lines else ""


class _Lines(QLabel):
    """After any change, Qt asks every card for its height many times, and a table is slow to lay out."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self._measured: tuple[str, QFont] | None = None
        self._heights: dict[int, int] = {}

    def heightForWidth(self, width: int) -> int:
        if self._measured != (shown := (self.text(), QFont(self.font()))):
            self._measured, self._heights = shown, {}
        if width not in self._heights:
            self._heights[width] = super().heightForWidth(width)
        return self._heights[width]


class CardView(QWidget):
    toggled = Signal(str)
    edited = Signal(str, str, str)
    asked = Signal(str, str)
    """The key of an action, and a row."""

    def __init__(self) -> None:
        super().__init__()
        self.card: Card | None = None
        self.grids: list[EntryGrid] = []
        self.buttons: dict[tuple[str, str], QPushButton] = {}
        self._titles: list[QLabel] = []
        self._shape: object = None
        self._body = QWidget(self, visible=False)
        self._actions = QWidget(self, visible=False)
        self.heading, self.title = label(role="hint"), label(role="subject", wrap=True)
        self.lines, self.alerts, self.wording = _Lines(), label(role="alert"), label(role="hint")
        self.toggle = button("", self._toggle, "quiet")
        for each in (self.heading, self.title, self.lines):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        top = row(self.title, self.alerts, self.wording, self.toggle)
        top.setStretch(0, 1)
        top.setAlignment(self.alerts, Qt.AlignmentFlag.AlignVCenter)
        self._top = frame(top)
        self._inside = column(self._top, self.lines, self._actions, self._body, spacing=4)
        self._inside.setContentsMargins(12, 5, 10, 7)
        self.frame = frame(self._inside, "card")
        self.heading.setContentsMargins(2, 6, 0, 0)
        self.setLayout(column(self.heading, self.frame, spacing=4))

    def show_card(self, card: Card, is_open: bool, heading: str) -> None:
        is_open = is_open or not card.title
        sources = {
            "bank": self.tr("Bank wording"),
            "model": self.tr("Model wording"),
            "typed": self.tr("Your wording"),
            "interview": self.tr("From the interview"),
        }
        for place, text in (
            (self.heading, heading),
            (self.title, card.title),
            (self.lines, "" if is_open else _table(card.lines)),
            (self.alerts, " · ".join(card.alerts)),
            (self.wording, sources.get(card.wording, "")),
        ):
            show_or_hide(place, text)
        self._top.setVisible(bool(card.title))
        self.toggle.setText(self.tr("Done") if is_open else self.tr("Edit"))
        self.toggle.setAccessibleName(f"{self.toggle.text()} {card.title}")
        self.frame.setCursor(Qt.CursorShape.ArrowCursor if is_open else Qt.CursorShape.PointingHandCursor)
        self.card = card
        self._show_groups(card.groups() if is_open else [])
        self._show_actions(card.row, card.actions if is_open else ())

    def set_current(self, current: bool) -> None:
        if bool(self.frame.property("current")) != current:
            self.frame.setProperty("current", current)
            self.frame.style().polish(self.frame)
            self.frame.update()

    def control(self, row_id: str, name: str) -> QWidget:
        """The field or the button of that name, or else the nearest thing to it."""
        fields: dict[tuple[str, str], QWidget] = {key: each for grid in self.grids for key, each in grid.fields.items()}
        named = fields.get((row_id, name)) or self.buttons.get((row_id, name))
        return named or next((each for key, each in fields.items() if key[0] == row_id), self.toggle)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self.grids and event.button() == Qt.MouseButton.LeftButton:
            self._toggle()

    def _toggle(self) -> None:
        if self.card:
            self.toggled.emit(self.card.row)

    def _show_groups(self, groups: list[Group]) -> None:
        shape = [[(each.row, each.field) for each in group.entries] for group in groups]
        if shape == self._shape:
            for grid, group in zip(self.grids, groups, strict=True):
                grid.show_entries(group.entries)
            for title, group in zip(self._titles, (group for group in groups if group.title), strict=True):
                title.setText(group.title)
            return
        self._shape, self.grids, self.buttons, self._titles = shape, [], {}, []
        self._actions.setProperty("keys", None)
        layout, labels = column(), None
        layout.setContentsMargins(0, 4, 0, 0)
        for group in groups:
            # Rows of the same fields read as a table, under one line of labels.
            above, labels = labels, [entry.label for entry in group.entries]
            grid = EntryGrid(group.entries, labelled=bool(group.title) or labels != above)
            grid.edited.connect(self.edited)
            self.grids.append(grid)
            actions = [self._button(group.row, key) for key in group.actions]
            if group.title:
                layout.addWidget(frame(row(), "rule"))
                self._titles.append(label(group.title, "heading"))
                layout.addLayout(row(self._titles[-1], None, *actions, spacing=0))
            line = row(grid, *([] if group.title else actions), spacing=2)
            line.setStretch(0, 1)
            for action in actions:
                line.setAlignment(action, Qt.AlignmentFlag.AlignBottom)
            layout.addLayout(line)
        self._body = self._replace(self._body, frame(layout), bool(groups))

    def _show_actions(self, row_id: str, keys: tuple[str, ...]) -> None:
        if self._actions.property("keys") != " ".join(keys):
            buttons = [self._button(row_id, key) for key in keys]
            self._actions = self._replace(
                self._actions, frame(row(*buttons[:-1], None, *buttons[-1:], spacing=0)), bool(keys)
            )
            self._actions.setProperty("keys", " ".join(keys))

    def _replace(self, old: QWidget, new: QWidget, visible: bool) -> QWidget:
        if old.isAncestorOf(self.window().focusWidget() or old) and self.toggle.isVisible():
            self.toggle.setFocus()  # or the focus would jump to another card, and scroll there
        self._inside.replaceWidget(old, new)
        old.hide()
        old.deleteLater()
        new.setVisible(visible)
        return new

    def _button(self, row_id: str, key: str) -> QPushButton:
        names = {
            "confirm": self.tr("Confirm"),
            "drop": self.tr("Drop"),
            "ladder": self.tr("Another ladder…"),
            "add_step": self.tr("Add a step"),
            "bank_wording": self.tr("Use bank wording"),
            "keep": self.tr("Keep in my bank…"),
            "review": self.tr("Record a result"),
            "remove": self.tr("Remove"),
        }
        made = self.buttons[row_id, key] = button(names[key], partial(self.asked.emit, key, row_id), "quiet")
        return made
