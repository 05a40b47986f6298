"""Starting the window."""

import sys

from PySide6.QtCore import QCoreApplication, QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from exporters.fonts import font_files
from studio.window.desk import Desk
from studio.window.menus import Menus
from studio.window.stories import Stories
from studio.window.texts import TextWorkspace
from studio.window.workspace import Workspace
from widgets.theme import CHINESE_FONTS, apply_theme, system_scheme


def dress(app: QApplication) -> None:
    """Give the application its name, look and fonts."""
    app.setApplicationName("Lesson Studio")
    app.setStyle("Fusion")
    for path in font_files():
        QFontDatabase.addApplicationFont(str(path))
    font = app.font()
    font.setFamilies([font.family(), *CHINESE_FONTS])
    font.setPointSizeF(max(font.pointSizeF(), 10))
    app.setFont(font)
    apply_theme(app, system_scheme())
    app.styleHints().colorSchemeChanged.connect(lambda: apply_theme(app, system_scheme()))


def _dialogues(desk: Desk) -> Workspace:
    from studio.window.dialogues import Dialogues

    return TextWorkspace(desk, Dialogues(desk))


def open_desk() -> Desk:
    """The whole window, shown."""
    desk = Desk()
    desk.add_workspace("story", QCoreApplication.translate("Desk", "Story"), lambda d: TextWorkspace(d, Stories(d)))
    desk.add_workspace("dialogue", QCoreApplication.translate("Desk", "Dialogue"), _dialogues)
    menus = Menus(desk)
    menus.add_quit()
    desk.shell.show()
    QTimer.singleShot(0, desk, desk.models.refresh)
    return desk


def run() -> int:
    # Each call from Qt into Python waits this long for a busy thread, and one repaint makes dozens.
    sys.setswitchinterval(0.0005)
    app = QApplication(sys.argv[:1])
    dress(app)
    desk = open_desk()
    sys.excepthook = lambda _kind, error, _traceback: desk.report(error)
    return app.exec()
