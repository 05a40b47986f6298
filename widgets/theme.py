"""The window's look: Fusion, with a palette and a style sheet that follow the system's light or dark."""

from functools import cache
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from models import tables
from widgets.language import spoken

INTERFACE_FONT, READING_FONT = "Inter", "ABeeZee"
CHINESE_FONTS = ["Lesson Sans TC", "Lesson Sans SC"]
"""The bundled families, which the application loads at start."""

_Role = QPalette.ColorRole
_PALETTE = {
    "window": [_Role.Window, _Role.AlternateBase],
    "paper": [_Role.Base, _Role.Button, _Role.ToolTipBase],
    "text": [_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText, _Role.HighlightedText],
    "muted": [_Role.PlaceholderText],
    "selection": [_Role.Highlight],
    "accent": [_Role.Accent, _Role.Link],
    "line": [_Role.Mid],
}


def with_chinese(family: str) -> QFont:
    """The two Chinese fonts draw many shared characters, and the punctuation, differently: hers comes first."""
    return QFont([family, *(reversed(CHINESE_FONTS) if spoken() == "simplified" else CHINESE_FONTS)])


def system_scheme() -> str:
    return "dark" if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"


@cache
def _colours(scheme: str) -> dict[str, str]:
    return {row["name"]: row[scheme] for row in tables.rows("theme/colours.tsv")}


def colour(name: str) -> QColor:
    """A colour of resources/theme/colours.tsv, as the window now shows it. Ask again on a PaletteChange event."""
    return QColor(_colours("dark" if QGuiApplication.palette().window().color().lightness() < 128 else "light")[name])


def apply_theme(app: QApplication, scheme: str) -> None:
    colours, icons = _colours(scheme), tables.RESOURCES / "theme"
    palette = QPalette(QColor(colours["paper"]), QColor(colours["window"]))
    for name, roles in _PALETTE.items():
        for role in roles:
            palette.setColor(role, QColor(colours[name]))
    for role in _PALETTE["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours["disabled"]))
    app.setPalette(palette)
    sheet = Template("\n".join(tables.lines("theme/style.qss")))
    app.setStyleSheet(sheet.substitute(colours, icons=icons.as_posix(), scheme=scheme))
    app.setWindowIcon(QIcon(str(icons / "icon.svg")))
