"""The findings, to be confirmed, edited or dropped one key at a time."""

from math import ceil
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from models.documents.finding import Finding
from models.iep.schooling import DOMAINS
from widgets.iep.marks import draw_mark, kind_names
from widgets.theme import colour

Index = QModelIndex | QPersistentModelIndex
_LINE, _PADDING, _MOST_LINES = 20, 6, 4
_KEYS: dict[int, str] = {
    Qt.Key.Key_Return: "confirm",
    Qt.Key.Key_Enter: "confirm",
    Qt.Key.Key_Space: "confirm",
    Qt.Key.Key_Delete: "drop",
    Qt.Key.Key_Backspace: "drop",
    Qt.Key.Key_F2: "edit",
}


class _Findings(QAbstractListModel):
    def __init__(self, view: "FindingList") -> None:
        super().__init__(view)
        self._view = view

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._view.findings)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.AccessibleTextRole:
            return None
        finding = self._view.findings[index.row()]
        return f"{kind_names()[finding.kind]}, {finding.summary}, {self._view.statuses[finding.status]}"


class _Row(QStyledItemDelegate):
    def __init__(self, view: "FindingList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        lines = ceil(len(self._view.findings[index.row()].summary) / self._view.characters_across)
        return QSize(1, _LINE * (1 + min(max(lines, 1), _MOST_LINES)) + 2 * _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, finding = self._view, self._view.findings[index.row()]
        view.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelItemViewItem, option, painter, view)
        box, metrics = option.rect.adjusted(10, _PADDING, -10, -_PADDING), view.fontMetrics()
        top = QRect(box.left(), box.top(), box.width(), _LINE - 1)
        kind, status = kind_names()[finding.kind], view.statuses[finding.status]
        chip = QRect(top.topLeft(), QSize(metrics.horizontalAdvance(kind) + 10, top.height()))
        dropped, middle = finding.status == "dropped", Qt.AlignmentFlag.AlignVCenter
        painter.save()
        if not dropped:
            draw_mark(painter, QRectF(chip), finding.kind)
        painter.setPen(colour("muted" if dropped else finding.kind))
        painter.drawText(chip, Qt.AlignmentFlag.AlignCenter, kind)
        painter.setPen(colour("accent" if finding.status == "confirmed" else "muted"))
        painter.drawText(top, Qt.AlignmentFlag.AlignRight | middle, status)
        painter.setPen(colour("muted"))
        about = top.adjusted(chip.width() + 8, 0, -metrics.horizontalAdvance(status) - 8, 0)
        details = (finding.domain and DOMAINS[finding.domain], finding.baseline, finding.source)
        words = metrics.elidedText(" · ".join(filter(None, details)), Qt.TextElideMode.ElideRight, about.width())
        painter.drawText(about, middle, words)
        font = view.font()
        font.setStrikeOut(dropped)
        painter.setFont(font)
        painter.setPen(colour("muted" if dropped else "text"))
        painter.drawText(box.adjusted(0, _LINE + 2, 0, 2), Qt.TextFlag.TextWrapAnywhere, finding.summary)
        painter.restore()


class FindingList(QListView):
    chosen = Signal(object)
    asked = Signal(str)
    """confirm, edit or drop, for the current finding."""

    def __init__(self) -> None:
        super().__init__()
        self.findings: list[Finding] = []
        self.characters_across = 30
        self.invites = True
        self.statuses = {"proposed": "", "confirmed": self.tr("✓ Confirmed"), "dropped": self.tr("Dropped")}
        self._shape: list[tuple[str, int]] = []
        self._model = _Findings(self)
        self.setModel(self._model)
        self.setItemDelegate(_Row(self))
        self.setAccessibleName(self.tr("Findings"))
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().currentChanged.connect(lambda: self.chosen.emit(self.current))
        self.clicked.connect(lambda: self.chosen.emit(self.current))
        self.doubleClicked.connect(lambda: self.asked.emit("edit"))

    @property
    def current(self) -> Finding | None:
        at = self.currentIndex().row()
        return self.findings[at] if 0 <= at < len(self.findings) else None

    def show_findings(self, findings: list[Finding]) -> None:
        current, shape = self.current, [(each.id, len(each.summary)) for each in findings]
        if shape == self._shape:
            self.findings = findings
        else:
            scrolled = self.verticalScrollBar().value()
            self._model.beginResetModel()
            self.findings, self._shape = findings, shape
            self._model.endResetModel()
            self.select(current.id if current else "", quietly=True)
            self.verticalScrollBar().setValue(scrolled)
        self.viewport().update()

    def select(self, finding_id: str, quietly: bool = False) -> None:
        at = next((at for at, each in enumerate(self.findings) if each.id == finding_id), -1)
        self.blockSignals(quietly)
        self.setCurrentIndex(self._model.index(at))
        self.blockSignals(False)

    def select_next_unconfirmed(self, quietly: bool = False) -> None:
        at = self.currentIndex().row() + 1
        onward = (each for each in self.findings[at:] + self.findings[:at] if each.status == "proposed")
        if finding := next(onward, None):
            self.select(finding.id, quietly)
            self.scrollTo(self.currentIndex(), QListView.ScrollHint.PositionAtCenter)

    def doItemsLayout(self) -> None:
        self.characters_across = max(8, (self.width() - 36) // self.fontMetrics().horizontalAdvance("國"))
        super().doItemsLayout()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.invites and not self.findings:
            hint = self.tr("Findings appear here. Open or paste a transcript on the left, or type one of your own.")
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("muted"))
                box = self.viewport().rect().adjusted(40, 0, -40, 0)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, hint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _KEYS:
            self.asked.emit(_KEYS[event.key()])
        else:
            super().keyPressEvent(event)
