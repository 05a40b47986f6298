"""A word list as a table."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from models.documents.classroom import ListedWord

_Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()


class _Rows(QAbstractTableModel):
    def __init__(self, table: "WordTable") -> None:
        super().__init__(table)
        self.words: list[ListedWord] = []

    def rowCount(self, parent: _Index = _TOP) -> int:
        return len(self.words)

    def columnCount(self, parent: _Index = _TOP) -> int:
        return 3

    def data(self, index: _Index, role: int = 0) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        entry = self.words[index.row()]
        return (entry.word, entry.unit, entry.gloss)[index.column()]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role != Qt.ItemDataRole.DisplayRole or orientation != Qt.Orientation.Horizontal:
            return None
        return (self.tr("Word or phrase"), self.tr("Unit"), self.tr("Meaning"))[section]


class WordTable(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__(showGrid=False)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self._rows = _Rows(self)
        self.setModel(self._rows)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(1, 56)

    @property
    def words(self) -> list[ListedWord]:
        return self._rows.words

    def set_words(self, words: list[ListedWord]) -> None:
        self._rows.beginResetModel()
        self._rows.words = words
        self._rows.endResetModel()

    def unselected(self) -> list[ListedWord]:
        selected = {index.row() for index in self.selectionModel().selectedIndexes()}
        return [word for index, word in enumerate(self.words) if index not in selected]
