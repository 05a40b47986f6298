"""The open window, and what its workspaces share."""

import traceback
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtGui import QKeySequence

from models.documents.base import Document
from models.errors import Stopped, StudioError
from studio.folders import home
from studio.jobs import Jobs
from studio.window.classes import Classes
from studio.window.model_choice import ModelChoice
from studio.window.store.my_documents import MyDocuments
from studio.window.workspace import Workspace
from widgets.language import translated
from widgets.shell import Shell

SETTINGS_FILE = "window.ini"


def open_settings(parent: QObject | None = None) -> QSettings:
    return QSettings(str(home() / SETTINGS_FILE), QSettings.Format.IniFormat, parent)


class Desk(QObject):
    changed = Signal(object)
    """The user changed this document, in any workspace."""
    opened = Signal(object)
    """Another document, or None, is in front: one was opened, or the tab changed."""
    closing = Signal()
    """The window is closing. Every edit has been announced, and the jobs still run."""
    reopen_asked = Signal(bool)
    """The language changed, so the window must be built again; with True, the first run's question too."""

    def __init__(self) -> None:
        super().__init__()
        self.shell = Shell()
        self.settings = open_settings(self)
        self.jobs = Jobs(parent=self)
        self.marking = Jobs(parent=self)
        """For plain calls that the editor waits on, which must not queue behind an export."""
        self.classes = Classes(self)
        self.models = ModelChoice(self.jobs, self.settings, self)
        self.my_documents = MyDocuments(self)
        self._builders: dict[str, Callable[[Desk], Workspace]] = {}
        self._workspaces: dict[str, Workspace] = {}
        self.jobs.failed.connect(self.report)
        self.marking.failed.connect(self.report)
        self.shell.tabs.currentChanged.connect(self._show_current)
        self.shell.closing.connect(self._close)

    def add_workspace(self, kind: str, name: str, build: Callable[["Desk"], Workspace]) -> None:
        """Add a tab for the documents whose `kind` this is."""
        self._builders[kind] = build
        index = self.shell.tabs.addTab(name)
        self.shell.tools_menu.addAction(name, QKeySequence(f"Ctrl+{index + 1}"), lambda: self.show(kind))

    def workspace(self, kind: str) -> Workspace:
        if kind not in self._workspaces:
            workspace = self._workspaces[kind] = self._builders[kind](self)
            workspace.changed.connect(self.changed)
            workspace.opened.connect(self.opened)
        return self._workspaces[kind]

    @property
    def kind(self) -> str:
        """The kind of the tab in front."""
        return list(self._builders)[self.shell.tabs.currentIndex()]

    @property
    def current(self) -> Workspace:
        return self.workspace(self.kind)

    def show(self, kind: str) -> Workspace:
        self.shell.tabs.setCurrentIndex(list(self._builders).index(kind))
        return self.current

    def document(self) -> Document | None:
        return self.current.document()

    def open(self, document: Any) -> None:
        """Show a story, a dialogue or an IEP in its own tab."""
        self.show(document.kind).open(document)

    def put_away(self, document_id: str) -> None:
        """Stop showing a document, as when it goes to the bin."""
        for workspace in self._workspaces.values():
            if (document := workspace.document()) and document.id == document_id:
                workspace.new()

    def flush(self) -> None:
        """Announce every edit that is still pending."""
        for workspace in self._workspaces.values():
            workspace.flush()

    def report(self, error: BaseException) -> None:
        """Tell the user of an error. An unexpected one shows its place but not its words, which may be a pupil's."""
        if isinstance(error, StudioError):
            self.shell.show_error(translated(error))
        elif not isinstance(error, Stopped):
            sentence = self.tr("Lesson Studio could not finish that, because of a fault in the program ({0}).")
            self.shell.show_error(
                sentence.format(type(error).__name__), "".join(traceback.format_tb(error.__traceback__))
            )

    def _show_current(self) -> None:
        self.flush()
        workspace = self.current
        self.shell.show_panels(workspace.left, workspace.middle, workspace.right)
        self.opened.emit(workspace.document())

    def _close(self) -> None:
        self.flush()
        self.closing.emit()
        self.marking.close()
        self.jobs.close()
