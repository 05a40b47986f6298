"""Starting the window."""

import gc
import sys

from PySide6.QtCore import QCoreApplication, Qt, QTimer
from PySide6.QtWidgets import QApplication

from studio.window.desk import Desk, open_settings
from studio.window.first_run import FirstRun, is_first_run
from studio.window.menus import Menus
from studio.window.other_tabs import build_other_tabs
from studio.window.preferences import Preferences, language, use_language
from studio.window.store.claim import claim_window
from studio.window.stories import Stories
from studio.window.texts import TextWorkspace
from studio.window.typefaces import load_fonts
from studio.window.workspace import Workspace
from widgets.language import system_language
from widgets.theme import apply_theme, system_scheme

_SETTLED_MS = 200


def dress(app: QApplication, spoken: str = "english") -> None:
    """Give the application its name, look, fonts and language."""
    app.setApplicationName("Lesson Studio")
    app.setStyle("Fusion")
    load_fonts()
    use_language(app, spoken)
    apply_theme(app, system_scheme())


def _dialogues(desk: Desk) -> Workspace:
    from studio.window.dialogues import Dialogues

    return TextWorkspace(desk, Dialogues(desk))


def _plans(desk: Desk) -> Workspace:
    from studio.window.iep.workspace import IepWorkspace

    return IepWorkspace(desk)


def open_desk(fit_screen: bool = False) -> Desk:
    """The whole window, shown."""
    desk = Desk()
    desk.add_workspace("story", QCoreApplication.translate("Desk", "Story"), lambda d: TextWorkspace(d, Stories(d)))
    desk.add_workspace("dialogue", QCoreApplication.translate("Desk", "Dialogue"), _dialogues)
    desk.add_workspace("iep", QCoreApplication.translate("Desk", "IEP"), _plans)
    menus = Menus(desk)
    Preferences(desk)
    desk.my_documents.start()
    menus.add_quit()
    if fit_screen:
        desk.shell.fit_screen()
    desk.shell.show()
    # Reading the models' files and starting their process would hold up the first paint and the first marks.
    QTimer.singleShot(_SETTLED_MS, desk, desk.models.refresh)
    return desk


def begin(app: QApplication, welcome: bool) -> Desk:
    """Open the window in her language, with the first run's question if `welcome`."""
    use_language(app, language(open_settings()))
    desk = open_desk(fit_screen=True)
    desk.setParent(app)
    build_other_tabs(desk)
    sys.excepthook = lambda _kind, error, _traceback: desk.report(error)
    # Not at once: the menu or dialog that asks is still running its own code.
    desk.reopen_asked.connect(lambda again: QTimer.singleShot(0, desk, lambda: _reopen(app, desk, again)))
    if welcome:
        FirstRun(desk)
    return desk


def _reopen(app: QApplication, desk: Desk, welcome: bool) -> None:
    """Closing saves her work, and the new window opens on it. If it cannot close, the language waits for next time."""
    app.setQuitOnLastWindowClosed(False)
    if desk.shell.close():
        begin(app, welcome).shell.restoreGeometry(desk.shell.saveGeometry())
        desk.shell.deleteLater()
        desk.deleteLater()
    app.setQuitOnLastWindowClosed(True)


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
    dress(app, system_language())
    if not claim_window(app):
        return 0
    begin(app, is_first_run())
    return app.exec()
