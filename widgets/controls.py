"""The small parts that every view is built from. A `role` picks a look in resources/theme/style.qss."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QListWidget,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

Part = QWidget | QLayout | None
"""None is a gap that takes the spare room."""
_Control = TypeVar("_Control", bound=QWidget)
_Box = TypeVar("_Box", bound=QBoxLayout)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Roles: title, heading, hint, error, badge. The text is never read as HTML."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def show_or_hide(place: QLabel, text: str) -> None:
    """A label takes room only while it has something to say."""
    place.setText(text)
    place.setVisible(bool(text))


def button(text: str, on_click: Callable[[], object] | None = None, role: str = "") -> QPushButton:
    """Roles: primary, quiet."""
    made = QPushButton(text, autoDefault=False)
    made.setProperty("role", role)
    if on_click:
        made.clicked.connect(lambda: on_click())
    return made


def named(control: _Control, name: str) -> _Control:
    """The control, with the name that a screen reader speaks."""
    control.setAccessibleName(name)
    return control


def choice_box(name: str) -> QComboBox:
    """A drop-down list that a long entry cannot widen."""
    made = named(QComboBox(minimumContentsLength=8, maxVisibleItems=16), name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return made


def list_box(name: str, role: str = "") -> QListWidget:
    """Roles: side."""
    made = named(QListWidget(), name)
    made.setProperty("role", role)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    # Rows that were measured before the style sheet reached the list would be too short.
    made.ensurePolished()
    return made


def _filled(box: _Box, parts: tuple[Part, ...], spacing: int, margin: int) -> _Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box


def row(*parts: Part, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin)


def field(name: str, control: QWidget) -> QVBoxLayout:
    """A control under its name, which a screen reader also speaks."""
    control.setAccessibleName(name)
    return column(label(name, "hint"), control, spacing=3)


def frame(layout: QLayout, role: str = "") -> QFrame:
    """Roles: card, note, message, rule, side, middle, paper."""
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def add_shortcuts(panel: QWidget, actions: dict[str, Callable[[], object]]) -> None:
    """They work anywhere in the window, but are off while the panel is hidden, so each tab has its own."""
    for keys, act in actions.items():
        QShortcut(QKeySequence(keys), panel, context=Qt.ShortcutContext.WindowShortcut).activated.connect(act)


def within_screen(window: QWidget, size: QSize) -> QSize:
    """As much of a size as leaves room for the window's title bar and the task bar."""
    return size.boundedTo(window.screen().availableSize() - QSize(0, 36))


def scrolling(layout: QLayout) -> QScrollArea:
    contents = QWidget()
    contents.setObjectName("contents")
    contents.setLayout(layout)
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(contents)
    return area
