"""The plan that is open, and everything that must end when another takes its place."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QDialog

from models.documents.iep import Iep
from models.documents.ladders import OwnLadders
from models.iep.bank import Bank
from studio.jobs import Job
from studio.window.desk import Desk

_Dialog = TypeVar("_Dialog", bound=QDialog)


class OpenPlan(QObject):
    leaving = Signal()
    """Whatever she is still typing must be put in now."""
    opened = Signal()
    edited = Signal()
    """Show it again."""
    changed = Signal(object)
    """Save it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.iep = Iep()
        self.is_open = False
        """Until she begins one, `iep` is a blank that is neither edited nor saved."""
        self._jobs: list[Job] = []
        self._dialogs: list[QDialog] = []
        self._unsaved = QTimer(self, interval=350, singleShot=True)
        self._unsaved.timeout.connect(lambda: self.changed.emit(self.iep))

    @cached_property
    def own(self) -> OwnLadders:
        return self._desk.my_documents.ladders()

    @cached_property
    def bank(self) -> Bank:
        return Bank(self.own.ladders)

    def reload_bank(self) -> None:
        for name in ("own", "bank"):
            self.__dict__.pop(name, None)

    def open(self, iep: Iep | None) -> None:
        self.flush()
        for job in self._jobs:
            self._desk.jobs.cancel(job)
        for dialog in reversed(self._dialogs.copy()):
            dialog.reject()
        self._jobs = []
        self.iep, self.is_open = iep or Iep(), iep is not None
        self.reload_bank()
        self.opened.emit()

    def flush(self) -> None:
        self.leaving.emit()
        if self._unsaved.isActive():
            self._unsaved.stop()
            self.changed.emit(self.iep)

    @contextmanager
    def editing(self) -> Iterator[Iep]:
        yield self.iep
        if self.is_open and not self._unsaved.isActive():
            self._unsaved.start()
        self.edited.emit()

    def undoing(self) -> Callable[[], None]:
        """What puts the plan back as it now is."""
        self.leaving.emit()
        before = self.snapshot()

        def undo() -> None:
            with self.editing():
                self.iep = before

        return undo

    def snapshot(self) -> Iep:
        return self.iep.model_copy(deep=True)

    def call(self, function: Callable[..., Any], *args: Any, **callbacks: Any) -> Job:
        return self._own(self._desk.jobs.call(function, *args, **callbacks))

    def run(self, task: Callable[..., Iterator[Any]], *args: Any, **callbacks: Any) -> Job:
        return self._own(self._desk.jobs.run(task, *args, **callbacks))

    def ask(self, dialog: _Dialog) -> _Dialog:
        self.leaving.emit()
        self._dialogs.append(dialog)
        dialog.finished.connect(lambda: self._dialogs.remove(dialog) if dialog in self._dialogs else None)
        dialog.open()
        return dialog

    def _own(self, job: Job) -> Job:
        self._jobs = [*(each for each in self._jobs if not (each.done or each.cancelled)), job]
        return job
