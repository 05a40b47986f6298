"""The form's fields, laid out from their descriptions."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor, QWheelEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QSizePolicy, QTextEdit, QWidget

from models.iep.cards import WHOLE, Entry
from widgets.controls import column, label

_PAUSE_MS = 500


class TextField(QTextEdit):
    """It grows with its text, and announces that text when she pauses or leaves."""

    edited = Signal(str)

    def __init__(self, entry: Entry) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True)
        self._kind, self._stored, self._dirty = entry.kind, "", False
        self._announcing = False
        self._pause = QTimer(self, interval=_PAUSE_MS, singleShot=True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.document().setDocumentMargin(1)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._pause.timeout.connect(self.commit)
        self.textChanged.connect(self._typed)
        self._fit()

    def value(self) -> str:
        return self.toPlainText()

    def show_entry(self, entry: Entry) -> None:
        """What she is typing is never replaced, so her cursor and her Zhuyin are left alone."""
        self.setPlaceholderText(entry.hint)
        is_news, self._stored = entry.value != self._stored and not self._announcing, entry.value
        if is_news and not self._dirty and not self.textCursor().block().layout().preeditAreaText():
            self.revert()

    def commit(self) -> None:
        self._pause.stop()
        if self._dirty:
            self._dirty, self._announcing = False, self.hasFocus()
            self.edited.emit(self.value())
            self._announcing = False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.commit()
            self.revert()

    def revert(self) -> None:
        if self.value() != self._stored:
            self.setPlainText(self._stored)
            self.moveCursor(QTextCursor.MoveOperation.End)
            self._dirty = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._kind != "lines":
            self.commit()
            event.ignore()  # a dialog takes it for its main button
            if not self.window().isModal():
                self.focusNextPrevChild(True)
        else:
            super().keyPressEvent(event)

    def _typed(self) -> None:
        self._dirty = self._dirty or self.value() != self._stored
        if self._kind != "date":  # half a date is not one
            self._pause.start()

    def _fit(self) -> None:
        self.setFixedHeight(max(21, int(self.document().size().height())) + 12)


class ChoiceField(QComboBox):
    """A list to choose from. For a suggestion she may also type."""

    edited = Signal(str)

    def __init__(self, entry: Entry) -> None:
        super().__init__(editable=entry.kind == "suggestion", maxVisibleItems=16, minimumContentsLength=4)
        self._stored = ""
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedHeight(33)
        self._choices: Mapping[str, str] = {}
        self.activated.connect(self.commit)
        if line := self.lineEdit():
            line.editingFinished.connect(self.commit)

    def value(self) -> str:
        return self.currentText() if self.isEditable() else self.currentData() or ""

    def show_entry(self, entry: Entry) -> None:
        if self.hasFocus() and self.value() != self._stored:
            return
        if entry.choices != self._choices:
            self._choices = entry.choices or {}
            self.clear()
            for value, shown in self._choices.items():
                self.addItem(shown, value)
        self._stored = entry.value
        if self.value() != entry.value:
            self.setCurrentIndex(self.findData(entry.value))
            self.setEditText(entry.value)

    def commit(self) -> None:
        if self.value() != self._stored:
            self._stored = self.value()
            self.edited.emit(self._stored)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the form past a list must not change its value."""
        event.ignore()


class EntryGrid(QWidget):
    edited = Signal(str, str, str)
    """The row, the field and its text."""

    def __init__(self, entries: list[Entry], labelled: bool = True) -> None:
        super().__init__()
        self.fields: dict[tuple[str, str], TextField | ChoiceField] = {}
        self._names = [label(role="hint") for _ in entries]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(8)
        line = used = 0
        for entry, name in zip(entries, self._names, strict=True):
            field = self.fields[entry.row, entry.field] = ChoiceField(entry) if entry.choices else TextField(entry)
            field.setAccessibleName(entry.label)
            field.edited.connect(lambda text, entry=entry: self.edited.emit(entry.row, entry.field, text))
            name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            if used + entry.span > WHOLE:
                line, used = line + 1, 0
            cell = column(name, field, None, spacing=2) if labelled else column(field, None, spacing=0)
            grid.addLayout(cell, line, used, 1, entry.span)
            used += entry.span
        for each in range(WHOLE):
            grid.setColumnStretch(each, 1)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.show_entries(entries)

    def show_entries(self, entries: list[Entry]) -> None:
        by = {"model": self.tr("{0} · the model's"), "typed": self.tr("{0} · yours")}
        for entry, name in zip(entries, self._names, strict=True):
            name.setText(by.get(entry.wording, "{0}").format(entry.label))
            self.fields[entry.row, entry.field].show_entry(entry)

    def values(self) -> dict[str, str]:
        return {name: field.value() for (_, name), field in self.fields.items()}

    def commit(self) -> None:
        for field in self.fields.values():
            field.commit()

    def forget(self) -> None:
        """Show the stored values even under her cursor, and leave nothing to undo: they are another pupil's."""
        for field in self.fields.values():
            field.clearFocus()
            if isinstance(field, TextField):
                field.revert()
                field.document().clearUndoRedoStacks()
