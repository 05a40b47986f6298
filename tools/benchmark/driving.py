"""Working the real window as a teacher would."""

import sys
import time
from collections.abc import Callable

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from studio.cli.main import import_qt
from studio.window.app import begin, dress, keep_responsive
from studio.window.desk import Desk
from studio.window.texts import TextWorkspace


def open_window() -> Desk:
    import_qt()
    app = QApplication(sys.argv[:1])
    keep_responsive(app)
    dress(app)
    desk = begin(app, welcome=False)
    # The app would show a fault in a dialog, where the benchmark must show it in the terminal.
    sys.excepthook = sys.__excepthook__
    return desk


def tab(desk: Desk, kind: str) -> TextWorkspace:
    workspace = desk.show(kind)
    assert isinstance(workspace, TextWorkspace)
    return workspace


def pause(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def until(ready: Callable[[], object], patience: float = 40) -> float:
    """Wait for something to be so and to be painted, and give the time at which it was."""
    deadline = time.perf_counter() + patience
    while not ready():
        if time.perf_counter() > deadline:
            raise TimeoutError(f"The window took over {patience} seconds.")
        pause(0.003)
    QApplication.processEvents()
    return time.perf_counter()
