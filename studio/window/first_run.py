"""The first run: ask what she teaches, and open on a sample of it."""

from functools import partial
from typing import Any

from PySide6.QtCore import QObject

from models import tables
from models.writing.requests import Draft
from studio.folders import home
from studio.store.documents import FILE_NAME
from studio.window.desk import SETTINGS_FILE, Desk
from studio.window.preferences import choose_language
from studio.window.texts import TextWorkspace
from studio.writing import browse
from widgets.language import spoken
from widgets.welcome_dialog import WelcomeDialog


def is_first_run() -> bool:
    return not any((home() / name).exists() for name in (SETTINGS_FILE, FILE_NAME))


class FirstRun(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        dialog = WelcomeDialog(desk.shell, spoken())
        dialog.chosen.connect(self._open_sample)
        dialog.language_chosen.connect(partial(choose_language, desk, welcome=True))
        desk.reopen_asked.connect(dialog.reject)
        dialog.open()

    def _open_sample(self, kind: str) -> None:
        workspace: Any = self._desk.show(kind)
        if isinstance(workspace, TextWorkspace):
            self._desk.jobs.call(browse, workspace.editing.audience, on_result=partial(self._show_text, workspace))
        else:
            interview = "\n".join(tables.lines("iep/sample-interview.txt"))
            workspace.sources.open_text(interview, self.tr("Sample interview (invented)"))

    def _show_text(self, workspace: TextWorkspace, drafts: list[Draft]) -> None:
        if not workspace.document().text:
            workspace.open_sample(drafts[0].document)
