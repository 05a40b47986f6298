"""A saved document as the lists show it."""

from dataclasses import dataclass

from PySide6.QtCore import QDate, QDateTime, QLocale


@dataclass(frozen=True)
class Row:
    id: str
    title: str
    kind: str
    about: str
    saved: float
    actions: tuple[tuple[str, str], ...]
    """The key and the name of each thing that can be done with it. The first is what a click does."""


def when(saved: float, exact: bool = False) -> str:
    """The time if it is today, and otherwise the date."""
    moment = QDateTime.fromSecsSinceEpoch(int(saved))
    if exact:
        return moment.toString("yyyy-MM-dd  HH:mm:ss")
    if moment.date() == QDate.currentDate():
        return QLocale().toString(moment.time(), "HH:mm")
    return moment.toString("yyyy-MM-dd")
