"""Every saved document, with search and the bin."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QLineEdit, QPushButton, QTabBar, QTreeWidget, QTreeWidgetItem, QWidget

from widgets.controls import button, label, row
from widgets.form_dialog import FormDialog
from widgets.store.rows import Row, when


class DocumentsDialog(FormDialog):
    asked = Signal(str, str)
    """The key of an action, and a document's id."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, self.tr("My documents"), self.tr("Open"))
        self._shelves: tuple[list[Row], list[Row]] = ([], [])
        self._rows: list[Row] = []
        self._others: dict[str, QPushButton] = {}
        self.search = QLineEdit(placeholderText=self.tr("Search titles and text"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self.tabs = QTabBar(expanding=False, drawBase=False)
        self.tabs.setAccessibleName(self.tr("Documents or bin"))
        self.tabs.addTab("")
        self.tabs.addTab("")
        self.tabs.currentChanged.connect(self._fill)
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setUniformRowHeights(True)
        self.table.setAccessibleName(self.windowTitle())
        self.table.setHeaderLabels([self.tr("Title"), self.tr("Kind"), self.tr("For"), self.tr("Saved")])
        self.table.setStyleSheet("QTreeView::item { padding: 5px 4px; }")
        self.table.header().setStretchLastSection(False)
        self.table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.table.itemSelectionChanged.connect(self._show_actions)
        self.table.itemDoubleClicked.connect(self.accept)
        self.records = button(self.tr("Open pupil records"), role="quiet")
        self.hint = label(role="hint")
        self.cancel.setText(self.tr("Close"))
        self.fill(self.search, row(self.tabs, None, self.records), self.table, self.hint)
        self.resize(860, 560)
        self.search.setFocus()

    def show_rows(self, documents: list[Row], binned: list[Row], closed_records: bool) -> None:
        self._shelves = documents, binned
        self.tabs.setTabText(0, self.tr("Documents ({0})").format(len(documents)))
        self.tabs.setTabText(1, self.tr("Bin ({0})").format(len(binned)))
        self.records.setVisible(closed_records)
        self.hint.setText(self.tr("Pupil records are closed, so they are neither listed nor searched."))
        self.hint.setVisible(closed_records)
        self._fill()

    def accept(self) -> None:
        if chosen := self._chosen():
            self.asked.emit(chosen.actions[0][0], chosen.id)

    def _chosen(self) -> Row | None:
        items = self.table.selectedItems()
        return self._rows[self.table.indexOfTopLevelItem(items[0])] if items else None

    def _fill(self) -> None:
        before = self._chosen()
        self.table.blockSignals(True)
        self.table.clear()
        self._rows = self._shelves[self.tabs.currentIndex()]
        items = [QTreeWidgetItem([each.title, each.kind, each.about, when(each.saved)]) for each in self._rows]
        self.table.addTopLevelItems(items)
        if items:
            same = (index for index, each in enumerate(self._rows) if before and each.id == before.id)
            self.table.setCurrentItem(items[next(same, 0)])
        self.table.blockSignals(False)
        self._show_actions()

    def _ask(self, key: str) -> None:
        if chosen := self._chosen():
            self.asked.emit(key, chosen.id)

    def _show_actions(self) -> None:
        """The buttons outlast a refresh of the list, so that they keep the focus."""
        chosen = self._chosen()
        self.confirm.setEnabled(chosen is not None)
        wanted = dict(chosen.actions[1:]) if chosen else {}
        if chosen:
            self.confirm.setText(chosen.actions[0][1])
        for place, (key, name) in enumerate(wanted.items()):
            if key not in self._others:
                self._others[key] = button(name, partial(self._ask, key))
            self.buttons.insertWidget(place, self._others[key])
        for key, other in self._others.items():
            other.setVisible(key in wanted)
