"""Starting the window."""

import sys

from PySide6.QtWidgets import QApplication

from studio.window.desk import Desk
from widgets.theme import apply_theme, system_scheme


def dress(app: QApplication) -> None:
    """Give the application its name, look and fonts."""
    app.setApplicationName("Lesson Studio")
    app.setStyle("Fusion")
    font = app.font()
    font.setPointSizeF(max(font.pointSizeF(), 10))
    app.setFont(font)
    apply_theme(app, system_scheme())
    app.styleHints().colorSchemeChanged.connect(lambda: apply_theme(app, system_scheme()))


def open_desk() -> Desk:
    """The whole window, shown."""
    desk = Desk()
    desk.shell.show()
    return desk


def run() -> int:
    app = QApplication(sys.argv[:1])
    dress(app)
    desk = open_desk()
    sys.excepthook = lambda _kind, error, _traceback: desk.report(error)
    return app.exec()
