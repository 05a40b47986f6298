"""Starting the window."""

import gc
import sys

from PySide6.QtCore import QCoreApplication, Qt, QTimer
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from studio.window.desk import Desk
from studio.window.library_claim import claim_window
from studio.window.menus import Menus
from studio.window.stories import Stories
from studio.window.texts import TextWorkspace
from studio.window.typefaces import load_fonts
from studio.window.workspace import Workspace
from widgets.theme import INTERFACE_FONTS, apply_theme, system_scheme


def dress(app: QApplication) -> None:
    """Give the application its name, look and fonts."""
    app.setApplicationName("Lesson Studio")
    app.setStyle("Fusion")
    load_fonts()
    font = QFont(INTERFACE_FONTS)
    font.setPointSizeF(max(app.font().pointSizeF(), 9.75))
    app.setFont(font)
    apply_theme(app, system_scheme())
    app.styleHints().colorSchemeChanged.connect(lambda: apply_theme(app, system_scheme()))


def _dialogues(desk: Desk) -> Workspace:
    from studio.window.dialogues import Dialogues

    return TextWorkspace(desk, Dialogues(desk))


def _plans(desk: Desk) -> Workspace:
    from studio.window.iep import IepWorkspace

    return IepWorkspace(desk)


def open_desk() -> Desk:
    """The whole window, shown."""
    desk = Desk()
    desk.add_workspace("story", QCoreApplication.translate("Desk", "Story"), lambda d: TextWorkspace(d, Stories(d)))
    desk.add_workspace("dialogue", QCoreApplication.translate("Desk", "Dialogue"), _dialogues)
    desk.add_workspace("iep", QCoreApplication.translate("Desk", "IEP"), _plans)
    menus = Menus(desk)
    desk.library.start()
    menus.add_quit()
    desk.shell.show()
    QTimer.singleShot(0, desk, desk.models.refresh)
    return desk


def keep_responsive(app: QApplication) -> None:
    """Take out the two waits that Python would otherwise put between a key and its letter."""
    # Each call from Qt into Python waits its turn behind a busy thread, and one repaint makes dozens.
    sys.setswitchinterval(0.0005)
    # A full collection walks the lexicons for a quarter of a second, so it waits until she is in another window.
    # Collecting on this thread alone also means that no widget is ever destroyed on another.
    gc.disable()
    young = QTimer(app, interval=500)
    young.timeout.connect(lambda: gc.collect(0))
    young.start()
    app.applicationStateChanged.connect(lambda state: state != Qt.ApplicationState.ApplicationActive and gc.collect())


def run() -> int:
    app = QApplication(sys.argv[:1])
    keep_responsive(app)
    dress(app)
    if not claim_window(app):
        return 0
    desk = open_desk()
    desk.shell.fit_screen()
    sys.excepthook = lambda _kind, error, _traceback: desk.report(error)
    return app.exec()
