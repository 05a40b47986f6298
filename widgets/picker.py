"""Choosing the class, and its lesson or grade."""

import re
from dataclasses import dataclass
from html import escape

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget, QListWidgetItem, QWidget

from widgets.controls import button, choice_box, column, label, list_box, named, row


@dataclass(frozen=True)
class Choice:
    id: str
    """The lesson or level. Several grades may share one."""
    group: str
    text: str
    name: str
    """How a sentence names it, such as "lesson 45"."""
    detail: str = ""
    keywords: str = ""
    grade: str = ""
    """Which of the grades that share a level it is, as a document keeps it."""


def _words(text: str) -> list[str]:
    """Chinese has no spaces, so each character counts as a word."""
    return re.findall(r"[一-鿿]|[^\W一-鿿]+", text.casefold())


class Picker(QWidget):
    picked = Signal(str)
    class_picked = Signal(object)
    """The id of a class, or None."""
    class_edit_asked = Signal()

    def __init__(self, search_hint: str, list_name: str) -> None:
        super().__init__()
        self._choices: list[Choice] = []
        self._shown: list[Choice] = []
        self.current: Choice | None = None
        self.classes = choice_box(self.tr("Class"))
        self.classes.setMinimumContentsLength(4)
        self.edit_class = button("", self.class_edit_asked.emit, "quiet")
        self.groups = choice_box(self.tr("Curriculum"))
        self.search = named(QLineEdit(placeholderText=search_hint, clearButtonEnabled=True), search_hint)
        self.list = list_box(list_name, "side")
        self.list.setUniformItemSizes(True)
        self.detail = label(role="hint", wrap=True)
        self.setLayout(column(row(self.classes, self.edit_class), self.groups, self.search, self.list, self.detail))
        self.classes.activated.connect(lambda: self.class_picked.emit(self.classes.currentData()))
        self.groups.activated.connect(self._change_group)
        self.search.textChanged.connect(self._fill)
        self.search.returnPressed.connect(lambda: self.list.setCurrentRow(max(self.list.currentRow(), 0)))
        self.search.installEventFilter(self)
        self.list.currentRowChanged.connect(self._pick)

    def set_classes(self, names: dict[str, str], current: str | None) -> None:
        self.classes.clear()
        self.classes.addItem(self.tr("No class"), None)
        for class_id, name in names.items():
            self.classes.addItem(name, class_id)
        self.classes.setCurrentIndex(max(self.classes.findData(current), 0))
        self.edit_class.setText(self.tr("Edit…") if self.classes.currentIndex() else self.tr("New class…"))

    def set_choices(self, choices: list[Choice], current: str, grade: str = "") -> None:
        """Show these, with the lesson or level `current` chosen, at that grade if it has one. It emits nothing."""
        fitting = (choice for choice in choices if choice.id == current)
        chosen = max(fitting, key=lambda choice: (choice.grade == grade, choice == self.current), default=None)
        if chosen and (choices, chosen) == (self._choices, self.current):
            return
        self._choices, self.current = choices, chosen
        self.groups.clear()
        self.groups.addItems(list(dict.fromkeys(choice.group for choice in choices)))
        if self.current:
            self.groups.setCurrentText(self.current.group)
        self.search.clear()
        self._fill()

    def _matches(self) -> list[Choice]:
        group, typed = self.groups.currentText(), self.search.text()
        if not (typed and (asked := _words(typed))):
            return [choice for choice in self._choices if choice.group == group]
        ranked = []
        for choice in self._choices:
            shown = _words(choice.text)
            known = shown + _words(f"{choice.name} {choice.keywords}")
            if all(any(word.startswith(part) for word in known) for part in asked):
                exactness = [-sum(part in words for part in asked) for words in (shown, known)]
                ranked.append(((exactness, choice.group != group), choice))
        return [choice for _, choice in sorted(ranked, key=lambda found: found[0])]

    def _fill(self) -> None:
        self._shown = self._matches()
        self.list.blockSignals(True)
        self.list.clear()
        font = self.list.font()
        font.setFeature(QFont.Tag("tnum"), 1)  # Figures of one width keep the lessons' names in a column.
        for choice in self._shown:
            item = QListWidgetItem(choice.text, self.list)
            item.setFont(font)
            item.setToolTip(f"<p>{escape(choice.text)}<br>{escape(choice.group)}</p>")
            if choice == self.current:
                self.list.setCurrentItem(item)
        self.list.blockSignals(False)
        self._centre()
        self._describe()

    def _centre(self) -> None:
        if self.isVisible() and not self.search.text():
            self.list.scrollTo(self.list.currentIndex(), QListWidget.ScrollHint.PositionAtCenter)

    def _describe(self) -> None:
        detail = self.current.detail if self.current else ""
        self.detail.setText(detail if self._shown else self.tr("Nothing matches that search."))

    def _change_group(self) -> None:
        self.search.clear()
        self._fill()
        if self.current not in self._shown:
            self.list.setCurrentRow(0)

    def _pick(self, index: int) -> None:
        if index >= 0:
            self.current = self._shown[index]
            self.groups.setCurrentText(self.current.group)
            self._describe()
            self.picked.emit(self.current.id)

    def showEvent(self, event: QShowEvent) -> None:
        self._centre()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Up and Down move through the list while she is still in the search box."""
        pressed = event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key()
        if pressed in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return QApplication.sendEvent(self.list, event)
        return False
