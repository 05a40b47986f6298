"""Beginning a plan, and adding transcripts to it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog

from models.documents.finding import Transcript
from models.documents.iep import Iep
from models.iep.carrying import next_term
from models.iep.editing import possible_pupils
from studio.window.desk import Desk
from studio.window.iep.plan import OpenPlan
from widgets.iep.questions import PasteDialog, PupilDialog
from widgets.language import translated

Read = tuple[list[Transcript], list[str]]
"""Transcripts, and the pupils that they name."""


def _read(sources: list[Path] | str, name: str = "") -> Read:
    from models.iep.pupils import pupils_named
    from models.iep.transcripts import parse_transcript, read_transcript

    read = [parse_transcript(sources, name)] if isinstance(sources, str) else list(map(read_transcript, sources))
    return read, pupils_named(read)


def _last_plan(*arguments: Any) -> Iep:
    from models.iep.last_plan import read_last_plan

    return read_last_plan(*arguments)


class Sources(QObject):
    added = Signal(str)
    """The id of the first new transcript."""
    reading = Signal(bool)
    said = Signal(str)

    def __init__(self, desk: Desk, plan: OpenPlan) -> None:
        super().__init__(plan)
        self._desk, self._plan = desk, plan
        self._unlocked = desk.my_documents.with_pupil_records

    def start_blank(self) -> None:
        self._unlocked(lambda: self._plan.open(Iep()))

    def open_files(self) -> None:
        kinds = self.tr("Transcripts (*.txt *.docx *.srt *.vtt *.md);;All files (*)")
        if names := QFileDialog.getOpenFileNames(self._desk.shell, self.tr("Open one pupil's transcripts"), "", kinds)[
            0
        ]:
            self._unlocked(lambda: self._load(self._whose, _read, list(map(Path, names))))

    def open_text(self, text: str, name: str) -> None:
        self._unlocked(lambda: self._load(self._whose, _read, text, name))

    def paste(self) -> None:
        self._unlocked(self._ask_for_text)

    def open_last_plan(self) -> None:
        def begin(iep: Iep) -> None:
            self._begin(iep)
            self.said.emit(self.tr("These come from last year's plan. Confirm those that still hold."))

        kind = self.tr("Word document (*.docx *.doc)")
        if name := QFileDialog.getOpenFileName(self._desk.shell, self.tr("Open last year's IEP"), "", kind)[0]:
            self._unlocked(lambda: self._load(begin, _last_plan, Path(name), self._plan.bank))

    def carry_on(self) -> None:
        def begin(iep: Iep) -> None:
            self._begin(iep)
            self.said.emit(self.tr("This is next term's plan. The earlier one is kept in My documents."))

        self._plan.flush()
        self._load(begin, next_term, self._plan.snapshot(), self._plan.bank)

    def _load(self, then: Callable[[Any], object], function: Callable[..., Any], *args: Any) -> None:
        self.reading.emit(True)
        self._plan.call(function, *args, on_result=then, on_done=lambda: self.reading.emit(False))

    def _begin(self, iep: Iep) -> None:
        self._plan.open(iep)
        with self._plan.editing():
            pass

    def _ask_for_text(self) -> None:
        dialog = self._plan.ask(PasteDialog(self._desk.shell))
        name = self.tr("Pasted text {0}").format(len(self._plan.iep.transcripts) + 1)

        def add(read: Read) -> None:
            dialog.accept()
            self._whose(read)

        def parse() -> None:
            text = dialog.text.toPlainText()
            job = self._plan.call(
                _read, text, name, on_result=add, on_error=lambda error: dialog.problem.setText(translated(error))
            )
            dialog.finished.connect(lambda: self._desk.jobs.cancel(job))

        dialog.submitted.connect(parse)

    def _whose(self, read: Read) -> None:
        self._plan.flush()
        transcripts, named = read
        names = possible_pupils(self._plan.iep, named)
        if len(names) > 1:
            dialog = self._plan.ask(PupilDialog(self._desk.shell, names, self._plan.iep.pupil.name))
            dialog.finished.connect(lambda accepted: self._add(transcripts, dialog.name) if accepted else None)
        else:
            self._add(transcripts, "".join(names))

    def _add(self, transcripts: list[Transcript], pupil: str) -> None:
        if not self._plan.is_open or self._plan.iep.pupil.name not in ("", pupil):
            self._plan.open(Iep())
        held = {each.text for each in self._plan.iep.transcripts}
        if not (new := list({each.text: each for each in transcripts if each.text not in held}.values())):
            self.said.emit(self.tr("That transcript is already in this plan."))
            return
        with self._plan.editing() as iep:
            iep.pupil.name = pupil
            iep.transcripts += new
        self.added.emit(new[0].id)
