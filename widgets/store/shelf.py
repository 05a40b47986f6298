"""My documents, under the picker: the latest ones of the tab's kind."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QListWidget, QMenu, QSizePolicy, QWidget

from widgets.controls import button, column, frame, label, row, show_or_hide
from widgets.store.rows import Row

_ROWS_SHOWN = 4


class Shelf(QWidget):
    asked = Signal(str, str)
    """The key of an action, and a document's id."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._rows: list[Row] = []
        self.search = button(self.tr("Search…"), role="quiet")
        self.search.setToolTip(self.tr("All documents, earlier versions and the bin"))
        self.list = QListWidget()
        self.list.setAccessibleName(self.tr("My documents"))
        self.list.setProperty("role", "side")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._show_menu)
        self.list.itemClicked.connect(self._open)
        self.list.itemActivated.connect(self._open)
        self.hint = label(role="hint", wrap=True)
        self.problem = label(role="error", wrap=True)
        self.problem.hide()
        self.records = button("")
        heading = row(label(self.tr("My documents"), "heading"), None, self.search)
        self.setLayout(
            column(frame(row(), "rule"), heading, self.problem, self.hint, self.list, self.records, spacing=4)
        )

    def show_rows(self, rows: list[Row], current: str, hint: str) -> None:
        """`hint` stands in for an empty list."""
        if [(each.id, each.title) for each in rows] != [(each.id, each.title) for each in self._rows]:
            self.list.clear()
            self.list.addItems([each.title for each in rows])
        self._rows = rows
        self.list.setCurrentRow(next((index for index, each in enumerate(rows) if each.id == current), -1))
        self.list.setVisible(bool(rows))
        self.list.ensurePolished()
        one = max(self.list.sizeHintForRow(0), 0)
        self.list.setMinimumHeight(one + 4)
        self.list.setMaximumHeight(min(len(rows), _ROWS_SHOWN) * one + 4)
        self.hint.setText(hint)
        self.hint.setVisible(not rows)

    def show_records_button(self, name: str) -> None:
        self.records.setText(name)
        self.records.setVisible(bool(name))

    def show_problem(self, sentence: str) -> None:
        show_or_hide(self.problem, sentence)

    def _open(self) -> None:
        if self.list.currentRow() >= 0:
            chosen = self._rows[self.list.currentRow()]
            self.asked.emit(chosen.actions[0][0], chosen.id)

    def _show_menu(self, point: QPoint) -> None:
        if (index := self.list.indexAt(point)).isValid():
            chosen, menu = self._rows[index.row()], QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for key, name in chosen.actions:
                menu.addAction(name, partial(self.asked.emit, key, chosen.id))
            menu.popup(self.list.mapToGlobal(point))
