"""What she can do with a saved document."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from studio.jobs import Job
from studio.store.documents import Entry
from studio.store.records import PRIVATE, Stored
from widgets.language import translated
from widgets.store.questions import GraveQuestion, Question
from widgets.store.rows import Row
from widgets.store.versions_dialog import VersionsDialog

if TYPE_CHECKING:
    from studio.window.desk import Desk
    from studio.window.store.my_documents import MyDocuments

OPENED_IN_A_TAB = ("story", "dialogue", PRIVATE)


class Actions(QObject):
    def __init__(self, desk: "Desk", my_documents: "MyDocuments") -> None:
        super().__init__(desk)
        self._desk, self._my_documents, self._store = desk, my_documents, my_documents.store
        self._jobs = my_documents.autosave.jobs
        self._kinds = {
            "story": self.tr("Story"),
            "dialogue": self.tr("Dialogue"),
            "class": self.tr("Class"),
            PRIVATE: self.tr("IEP"),
            "ladders": self.tr("Goal ladders"),
        }
        self._names = {
            "open": self.tr("Open"),
            "versions": self.tr("Earlier versions…"),
            "duplicate": self.tr("Duplicate"),
            "share": self.tr("Share as a file…"),
            "hand_over": self.tr("Hand over…"),
            "bin": self.tr("Move to the bin"),
            "put_back": self.tr("Put back"),
            "delete": self.tr("Delete for good…"),
            "delete_pupil": self.tr("Delete the pupil for good…"),
        }

    def row(self, entry: Entry) -> Row:
        private = entry.kind == PRIVATE
        if entry.binned:
            keys = ["put_back", "delete", *["delete_pupil"] * private]
        else:
            keys = ["open"] * (entry.kind in OPENED_IN_A_TAB)
            keys += ["versions", *["duplicate"] * (entry.kind != "ladders"), "hand_over" if private else "share", "bin"]
        title = entry.title or (self._kinds[entry.kind] if entry.kind == "ladders" else self.tr("Untitled"))
        actions = tuple((key, self._names[key]) for key in keys)
        return Row(entry.id, title, self._kinds.get(entry.kind, entry.kind), entry.about, entry.saved, actions)

    def do(self, key: str, document_id: str) -> None:
        self._desk.flush()
        getattr(self, key)(document_id)

    def open(self, document_id: str) -> None:
        shown = self._desk.document()
        if shown and shown.id == document_id:
            self._my_documents.close_dialog()
        else:
            self._jobs.call(self._my_documents.load, document_id, on_result=self._show)

    def duplicate(self, document_id: str) -> None:
        self._change(self._store.duplicate, document_id, self.tr("{0} (copy)"))

    def bin(self, document_id: str) -> None:
        self._desk.put_away(document_id)
        self._change(self._store.set_binned, document_id, True)

    def put_back(self, document_id: str) -> None:
        self._change(self._store.set_binned, document_id, False)

    def hand_over(self, document_id: str) -> None:
        self._my_documents.backups.hand_over(document_id)

    def share(self, document_id: str) -> None:
        from studio.store.sharing import ENDING, share
        from studio.window.pages import file_name

        def ask_where(document: Stored) -> None:
            start = Path.home() / ((file_name(document.title) or self.tr("Untitled")) + ENDING)
            title = self.tr("Share as a file")
            if chosen := QFileDialog.getSaveFileName(self._desk.shell, title, str(start), self._shared_kinds())[0]:
                said = self.tr("{0} is a plain file. A colleague opens it with File > Add a shared file.")
                said = said.format(Path(chosen).name)
                backups = self._my_documents.backups
                backups.jobs.call(share, document, Path(chosen), on_result=lambda _: backups.tell(title, said))

        self._jobs.call(self._my_documents.load, document_id, on_result=ask_where)

    def add_shared(self) -> None:
        from studio.store.sharing import add_shared

        title = self.tr("Add a shared file")
        if chosen := QFileDialog.getOpenFileName(self._desk.shell, title, str(Path.home()), self._shared_kinds())[0]:
            self._jobs.call(
                add_shared, self._store, Path(chosen), on_result=self._show, on_done=self._my_documents.reload
            )

    def versions(self, document_id: str) -> None:
        self._jobs.call(self._store.versions, document_id, on_result=lambda times: self._versions(document_id, times))

    def delete(self, document_id: str) -> None:
        title, automatic = self.tr("Delete for good"), self._my_documents.automatic
        words = self.tr("It goes with its earlier versions, from the automatic backups too. That cannot be undone.")
        if any(entry.id == document_id and entry.kind == PRIVATE for entry in self._my_documents.entries):
            dialog: Question = self._ten_years(title, words)
            erase = automatic.delete_plans
        else:
            dialog, erase = Question(self._desk.shell, title, words, title), automatic.delete_for_good
        dialog.accepted.connect(lambda: self._erase(erase, [document_id]))
        dialog.open()

    def delete_pupil(self, document_id: str) -> None:
        def ask(plans: list[Entry]) -> None:
            name, ids = plans[0].about, [plan.id for plan in plans]
            words = self.tr(
                "Every plan of {0} goes ({1} in all), with its transcripts and earlier versions, from the automatic "
                "backups too. That cannot be undone. Backups and exports that you made yourself stay where they are."
            ).format(name or self.tr("this pupil"), len(plans))
            dialog = self._ten_years(self.tr("Delete a pupil for good"), words)
            # Only she knows whether a plan that was begun separately is the same child's.
            named = [
                each for each in self._my_documents.entries if each.kind == PRIVATE and name and each.about == name
            ]
            if namesakes := [each.id for each in named if each.id not in ids]:
                dialog.offer(self.tr("Also delete the other plans under this name ({0})").format(len(namesakes)))
            erase = self._my_documents.automatic.delete_plans
            dialog.accepted.connect(lambda: self._erase(erase, ids + namesakes if dialog.also.isChecked() else ids))
            dialog.open()

        self._jobs.call(self._store.records_of_pupil, document_id, on_result=ask)

    def _ten_years(self, title: str, words: str) -> GraveQuestion:
        words = self.tr("A school must keep a pupil's IEP records for ten years.") + "\n\n" + words
        promise = self.tr("The school keeps these records elsewhere, or no longer has to")
        dialog = GraveQuestion(self._desk.shell, title, words, self.tr("Delete for good"), promise)
        self._my_documents.pupil_records_closed.connect(dialog.reject)
        return dialog

    def _erase(self, erase: Callable[[list[str]], list[Path]], ids: list[str]) -> None:
        def erased(waiting: list[Path]) -> None:
            if waiting:
                said = self.tr("It is deleted here. The backups in {0} are cleared as soon as that can be reached.")
                self._my_documents.backups.tell(self.tr("Delete for good"), said.format(", ".join(map(str, waiting))))

        def run() -> list[Path]:
            self._jobs.drain()
            return erase(ids)

        for document_id in ids:
            self._desk.put_away(document_id)
            self._my_documents.autosave.forget(document_id)
        self._my_documents.backups.jobs.call(run, on_result=erased, on_done=self._my_documents.reload)

    def _versions(self, document_id: str, times: list[float]) -> None:
        from studio.store.sharing import as_text

        if not times:
            return
        dialog = VersionsDialog(self._desk.shell, times)
        job: Job | None = None

        def choose(index: int) -> None:
            nonlocal job
            self._jobs.cancel(job)
            job = self._jobs.call(
                lambda: as_text(self._store.load(document_id, times[index])),
                on_result=lambda text: dialog.show_version(text, index > 0),
                on_error=lambda error: dialog.show_version(translated(error), False),
            )

        def go_back(saved: float) -> Stored:
            document = self._store.load(document_id, saved)
            self._store.save(document, milestone=True)
            return document

        def accepted() -> None:
            saved = times[dialog.times.currentRow()]
            self._jobs.call(go_back, saved, on_result=self._show, on_done=self._my_documents.reload)

        dialog.times.currentRowChanged.connect(choose)
        dialog.times.setCurrentRow(min(1, len(times) - 1))
        dialog.finished.connect(lambda: self._jobs.cancel(job))
        dialog.accepted.connect(accepted)
        self._my_documents.pupil_records_closed.connect(dialog.reject)
        dialog.open()

    def _show(self, document: Stored) -> None:
        if document.kind in OPENED_IN_A_TAB and (document.kind != PRIVATE or self._my_documents.records.is_open):
            self._my_documents.close_dialog()
            self._desk.open(document)

    def _change(self, change: Callable[..., object], *args: object) -> None:
        self._jobs.call(change, *args, on_done=self._my_documents.reload)

    def _shared_kinds(self) -> str:
        from studio.store.sharing import ENDING

        return self.tr("Shared from Lesson Studio (*{0});;All files (*)").format(ENDING)
