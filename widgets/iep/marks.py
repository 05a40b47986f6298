"""How each kind of finding is marked, in the transcript and in the list: they differ without colour too."""

from PySide6.QtCore import QCoreApplication, QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from widgets.theme import colour

_LINES = {
    "need": (Qt.PenStyle.SolidLine, 2.0, (1,)),
    "strength": (Qt.PenStyle.SolidLine, 1.0, (0, 2)),
    "family": (Qt.PenStyle.DashLine, 2.0, (1,)),
    "service": (Qt.PenStyle.DotLine, 2.0, (1,)),
}


def kind_names() -> dict[str, str]:
    return {
        "need": QCoreApplication.translate("Findings", "Need"),
        "strength": QCoreApplication.translate("Findings", "Strength"),
        "family": QCoreApplication.translate("Findings", "Family"),
        "service": QCoreApplication.translate("Findings", "Service"),
    }


def draw_mark(painter: QPainter, box: QRectF, kind: str, current: bool = False) -> None:
    style, width, heights = _LINES[kind]
    tint = colour(kind)
    tint.setAlpha(80 if current else 20)
    painter.fillRect(box, tint)
    painter.setPen(QPen(colour(kind), width, style, Qt.PenCapStyle.FlatCap))
    for height in heights:
        y = int(box.bottom()) - height
        painter.drawLine(QLineF(box.left(), y, box.right(), y))
