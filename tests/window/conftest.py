"""The real window, driven as a teacher would."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFileDialog

from studio.window.app import dress, open_desk


@pytest.fixture(scope="session")
def dressed(qapp):
    dress(qapp)
    return qapp


@pytest.fixture
def start(dressed):
    """Opens the window, as often as a test restarts the app."""
    desks = []

    def start():
        desks.append(open_desk())
        desks[-1].shell.activateWindow()
        return desks[-1]

    yield start
    for desk in desks:
        if desk.shell.isVisible():
            desk.shell.close()
        desk.shell.deleteLater()
        desk.deleteLater()
    dressed.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def desk(start):
    """The window on a PC with no model. Ask for `installed_models` before it to have some."""
    return start()


@pytest.fixture
def answer_file_dialog(monkeypatch):
    """The system's file dialogs cannot be driven, so this gives the path that she would pick."""

    def answer(path):
        for ask in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, ask, lambda *_: (str(path), ""))

    return answer
