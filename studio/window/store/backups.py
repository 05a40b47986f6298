"""Backups in the window: automatic ones, backing up, restoring, handing over, and a damaged store."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QDate, QObject, QTimer, Signal
from PySide6.QtWidgets import QFileDialog

from models.errors import StudioError
from studio.jobs import Jobs
from studio.store import backups, restoring
from studio.store.archive import ENDING, Archive
from studio.store.documents import Store
from studio.store.errors import Damaged, Locked, NotSetUp
from studio.window.store.autosave import Autosave
from studio.window.store.pupil_records import PupilRecords, try_answers
from widgets.controls import button
from widgets.language import translated
from widgets.store.questions import FilePassphraseDialog, Question, SecretDialog
from widgets.store.rows import when

if TYPE_CHECKING:
    from studio.window.desk import Desk

BACKUP_MS = 5 * 60 * 1000


class Backups(QObject):
    restored = Signal(object)
    """The ids of the documents that changed."""
    troubled = Signal(str)
    """Why the last automatic backup failed, or nothing if it was made."""

    def __init__(
        self, desk: "Desk", store: Store, autosave: Autosave, automatic: backups.AutomaticBackups, records: PupilRecords
    ) -> None:
        super().__init__(desk)
        self._desk, self._store, self._autosave, self._automatic = desk, store, autosave, automatic
        self._records = records
        self._offered = False
        self.jobs = Jobs(parent=self)
        """A slow backup drive must not hold up saving, so it has a thread of its own."""
        self.jobs.failed.connect(self.report)
        timer = QTimer(self, interval=BACKUP_MS)
        timer.timeout.connect(self.run_automatic)
        timer.start()
        records.changed.connect(self.run_automatic)
        records.restore_asked.connect(self.choose_and_restore)

    def run_automatic(self) -> None:
        def failed(error: Exception) -> None:
            if isinstance(error, StudioError) and not isinstance(error, Damaged):
                self.troubled.emit(self.tr("No automatic backup was made. {0}").format(translated(error)))
            else:
                self.report(error)

        self.jobs.call(self._automatic.run, on_result=lambda _: self.troubled.emit(""), on_error=failed)

    def back_up_before_closing(self) -> None:
        """Raises if there is a backup to make and the folder that she chose cannot take it."""
        self.jobs.drain()
        try:
            self._automatic.run()
        except StudioError as error:
            if self._automatic.ledger.folder and not isinstance(error, Damaged):
                raise

    def back_up(self) -> None:
        def show() -> None:
            words = self.tr("One encrypted file will hold all your documents. Choose a passphrase to open it with.")
            if self._store.vault.locks():
                words += " " + self.tr("Your recovery key will open it too.")
            name = self.tr("Lesson Studio backup {0}").format(QDate.currentDate().toString("yyyy-MM-dd"))
            said = self.tr("Documents backed up in {0}: {1}.")
            self._write(self.tr("Back up everything"), words, name, said, backups.back_up, self._store)

        if self._store.vault.locks():
            self._records.open(show)
        else:
            show()

    def hand_over(self, document_id: str) -> None:
        words = self.tr(
            "One encrypted file will hold this pupil's plans and transcripts, and nobody else's. "
            "Choose a new passphrase, and tell it to the next teacher by another way than the file travels."
        )
        said = self.tr("Plans handed over in {0}: {1}. The next teacher opens it with File > Restore a backup.")
        title, name = self.tr("Hand over a pupil"), self.tr("IEP hand-over")
        self._write(title, words, name, said, backups.hand_over, self._store, document_id)

    def _write(self, title: str, words: str, name: str, said: str, write: Callable[..., int], *args: object) -> None:
        dialog = FilePassphraseDialog(self._desk.shell, title, words)

        def choose() -> None:
            passphrase = dialog.passphrase.text()
            chosen = QFileDialog.getSaveFileName(dialog, title, str(Path.home() / (name + ENDING)), self._kinds())[0]
            if not chosen:
                dialog.refuse("")
                return
            path = Path(chosen)
            dialog.succeed()
            self._after_saving(
                write, *args, path, passphrase, on_result=lambda n: self.tell(title, said.format(path.name, n))
            )

        dialog.submitted.connect(choose)
        dialog.open()

    def choose_and_restore(self) -> None:
        start = str(self._automatic.ledger.folder or Path.home())
        if chosen := QFileDialog.getOpenFileName(self._desk.shell, self.tr("Restore"), start, self._kinds())[0]:
            self.restore(Path(chosen))

    def restore(self, path: Path) -> None:
        def opened() -> Archive:
            archive = Archive(path)
            with suppress(Locked):
                archive.unlock(known_key=self._store.vault.key)
            return archive

        self.jobs.call(opened, on_result=lambda archive: self._add(archive, "") if archive.key else self._ask(archive))

    def _ask(self, archive: Archive) -> None:
        if archive.header.handed_over:
            words = self.tr("{0} holds a pupil's records. Type the passphrase that the last teacher gave you.")
        else:
            words = self.tr("{0} is encrypted. Type its passphrase, or your recovery key.")
        name = self.tr("Passphrase or recovery key")
        dialog = SecretDialog(self._desk.shell, self.tr("Restore"), words.format(archive.path.name), name)
        secret = ""

        def work() -> Callable[[], None]:
            nonlocal secret
            secret = dialog.secret.text()
            return lambda: archive.unlock(secret)

        try_answers(self._desk, dialog, work, lambda: self._add(archive, secret))

    def _add(self, archive: Archive, secret: str) -> None:
        def failed(error: Exception) -> None:
            if isinstance(error, Locked | NotSetUp):
                self._records.open(lambda: self._add(archive, secret))
            else:
                self.report(error)

        self._after_saving(
            restoring.restore,
            self._store,
            archive,
            on_result=lambda result: self._done(result, secret),
            on_error=failed,
        )

    def _done(self, result: restoring.Restored, secret: str = "") -> None:
        self._offered = False
        said = self.tr("Documents restored: {0}. Already here: {1}. Nothing that was here is lost.")
        said = said.format(len(result.added), len(result.unchanged - result.added))
        if result.set_aside:
            said = self.tr("Documents recovered: {0}. The damaged file is kept as {1}.")
            said = said.format(len(result.added), result.set_aside)
        if result.unreadable:
            said += " " + self.tr("Damaged versions left out: {0}.").format(result.unreadable)
        self.restored.emit(result.added)
        if result.key_adopted and secret:
            self._records.unlocked(secret, lambda: self.tell(self.tr("Restore"), said))
        else:
            self.tell(self.tr("Restore"), said)
        self._autosave.retry()

    def _after_saving(self, work: Callable[..., object], *args: object, **callbacks: Callable[..., object]) -> None:
        def run() -> object:
            with suppress(StudioError):  # autosave reports that itself
                self._autosave.write_waiting()
            return work(*args)

        self._desk.flush()
        self.jobs.call(run, **callbacks)

    def check(self) -> None:
        self.jobs.call(restoring.check, self._store)

    def report(self, error: Exception) -> None:
        """A damaged store gets the offer of its last backup; any other error, the usual dialog."""
        if not isinstance(error, Damaged):
            self._desk.report(error)
        elif not self._offered:
            self._offered = True
            self.jobs.call(restoring.check, self._store, on_result=lambda _: self._only(error), on_error=self._found)

    def _only(self, error: Exception) -> None:
        self._offered = False
        self._desk.report(error)

    def _found(self, error: Exception) -> None:
        if isinstance(error, Damaged):
            self.jobs.call(self._automatic.latest, on_result=self._offer)
        else:
            self._only(error)

    def _offer(self, latest: Path | None) -> None:
        words = self.tr("The file that holds your documents is damaged or missing.") + " "
        if latest:
            words += self.tr("The last automatic backup is from {0}.").format(when(backups.made_at(latest), exact=True))
        else:
            words += self.tr("No automatic backup can be reached: plug in its drive, or choose a backup.")
        words += " " + self.tr("Whatever can still be read from the damaged file is kept too.")
        accept = self.tr("Restore the last backup") if latest else self.tr("Choose a backup…")
        dialog = Question(self._desk.shell, self.tr("Your documents need recovering"), words, accept)
        dialog.cancel.setText(self.tr("Later"))
        afresh = button(self.tr("Go on without a backup"), dialog.reject, "quiet")
        afresh.clicked.connect(lambda: self.jobs.call(restoring.start_again, self._store, on_result=self._done))
        dialog.buttons.insertWidget(0, afresh)
        dialog.rejected.connect(lambda: setattr(self, "_offered", False))
        dialog.accepted.connect(lambda: self.restore(latest) if latest else self.choose_and_restore())
        dialog.open()

    def tell(self, title: str, words: str) -> None:
        dialog = Question(self._desk.shell, title, words, self.tr("OK"))
        dialog.cancel.hide()
        dialog.open()

    def _kinds(self) -> str:
        return self.tr("Lesson Studio backup (*{0});;All files (*)").format(ENDING)
