"""Pupil records in the window: set up before the first IEP, closed at the start, and closed again when idle."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QDate, QObject, QTimer, Signal
from PySide6.QtWidgets import QFileDialog

from models.errors import StudioError
from studio.files import save
from studio.store.backups import AutomaticBackups
from studio.store.documents import Store
from studio.store.errors import Locked
from studio.store.keys import keyring_works, new_recovery_key
from widgets.language import translated
from widgets.store.questions import CheckedDialog, SecretDialog
from widgets.store.set_up_dialog import FolderPart, LoginPart, RecoveryPart, SetUpDialog

if TYPE_CHECKING:
    from studio.window.desk import Desk

IDLE_SECONDS = 600
Then = Callable[[], object]


def nothing() -> None:
    pass


def try_answers(desk: "Desk", dialog: CheckedDialog, work: Callable[[], Callable[[], Any]], then: Then) -> None:
    """Show a dialog until an answer works. `work` reads the dialog, and gives what to run on another thread."""

    def refused(error: Exception) -> None:
        dialog.refuse(translated(error) if isinstance(error, StudioError) else "")
        if not isinstance(error, StudioError):
            desk.report(error)

    def worked(_: object) -> None:
        dialog.succeed()
        then()

    def submit() -> None:
        job = desk.jobs.call(work(), on_result=worked, on_error=refused)
        dialog.rejected.connect(lambda: desk.jobs.cancel(job))

    dialog.submitted.connect(submit)
    dialog.open()


class PupilRecords(QObject):
    opened = Signal()
    closing = Signal()
    changed = Signal()
    """What opens them, or where they are backed up, is different."""
    restore_asked = Signal()

    def __init__(self, desk: "Desk", store: Store, backups: AutomaticBackups) -> None:
        super().__init__(desk)
        self._desk, self._vault, self._backups = desk, store.vault, backups
        self._asking = False
        self.is_open = False
        """Whether they may be on the screen. The key outlasts it until the last edit is saved."""
        self._last_input = time.time()
        self._watch = QTimer(self, interval=5000)
        self._watch.timeout.connect(self._close_if_idle)

    def open(self, then: Then = nothing) -> None:
        """Call `then` once they are open, and never if she cancels."""
        if self.is_open:
            then()
        elif self._asking:
            return
        elif not (locks := self._vault.locks()):
            self._with_keyring_tried(lambda works: self._set_up(works, then))
        elif "keyring" in locks.wrapped:
            self._call(
                self._vault.unlock,
                on_result=lambda _: self.unlocked("", then),
                on_error=lambda error: self._recover(then) if isinstance(error, Locked) else self._desk.report(error),
            )
        else:
            self._ask_secret(
                self.tr("Open pupil records"),
                self.tr("Type your passphrase. If you have forgotten it, type the recovery key."),
                self.tr("Passphrase or recovery key"),
                then,
            )

    def close(self) -> None:
        if self.is_open:
            self._desk.flush()
            self.is_open = False
            self._watch.stop()
            self.closing.emit()

    def drop_key(self) -> None:
        if not self.is_open and not self._asking:
            self._vault.lock()

    def touch(self) -> None:
        """She pressed a key or moved the mouse. After the PC has slept, that is already too late."""
        self._close_if_idle()
        self._last_input = time.time()

    def unlocked(self, secret: str, then: Then = nothing) -> None:
        """The vault has its key. After a recovery, settle how they open from now on, and where backups go."""
        self.is_open, self._last_input = True, time.time()
        self._watch.start()
        self.opened.emit()
        locks = self._vault.locks()

        def settle_folder() -> None:
            if self._backups.ledger.folder:
                then()
            else:
                self.change_folder(then)

        if secret and locks and locks.should_change(secret):
            self._with_keyring_tried(lambda works: self._change_login(works, settle_folder))
        else:
            settle_folder()

    def change_login(self) -> None:
        self.open(lambda: self._with_keyring_tried(self._change_login))

    def change_recovery_key(self) -> None:
        def show() -> None:
            key = new_recovery_key()
            words = self.tr("It takes the place of the old key. Backups made until now still need the old one.")
            dialog = SetUpDialog(self._desk.shell, self.tr("New recovery key"), words, self._recovery_part(key))
            try_answers(self._desk, dialog, lambda: lambda: self._vault.replace_recovery_key(key), self.changed.emit)

        self.open(show)

    def change_folder(self, then: Then = nothing) -> None:
        part = self._folder_part()
        words = self.tr("A backup is made every few minutes while you work, and when you close the window.")
        dialog = SetUpDialog(self._desk.shell, self.tr("Where backups go"), words, part)

        def work() -> Then:
            folder = Path(part.folder.text().strip())
            return lambda: self._backups.choose(folder)

        self._settle(dialog, work, then)

    def _change_login(self, keyring: bool, then: Then = nothing) -> None:
        locks = self._vault.locks()
        part = LoginPart(keyring, shared=bool(locks and "passphrase" in locks.wrapped))
        words = self.tr("Pupil records are open. Choose how they open from now on; your recovery key stays the same.")
        dialog = SetUpDialog(self._desk.shell, self.tr("Passphrase or login"), words, part)

        def work() -> Then:
            passphrase = part.passphrase()
            return lambda: self._vault.protect(passphrase)

        self._settle(dialog, work, then)

    def _settle(self, dialog: SetUpDialog, work: Callable[[], Then], then: Then) -> None:
        """The records are already hers to use, so `then` follows whether she answers or not."""
        self.closing.connect(dialog.reject)
        dialog.finished.connect(lambda: QTimer.singleShot(0, self, lambda: self.is_open and then()))
        try_answers(self._desk, dialog, work, self.changed.emit)

    def _set_up(self, keyring: bool, then: Then) -> None:
        key = new_recovery_key()
        login, place = LoginPart(keyring), self._folder_part()
        words = self.tr("IEPs and transcripts are encrypted on this PC. Three things to settle, once.")
        title = self.tr("Before your first IEP")
        dialog = SetUpDialog(self._desk.shell, title, words, login, self._recovery_part(key), place)
        dialog.restore.show()
        dialog.restore.clicked.connect(dialog.reject)
        dialog.restore.clicked.connect(self.restore_asked)

        def work() -> Then:
            folder, passphrase = Path(place.folder.text().strip()), login.passphrase()

            def set_up() -> None:
                self._backups.choose(folder)
                self._vault.set_up(key, passphrase)

            return set_up

        self._ask(dialog, work, lambda: self.unlocked("", then))

    def _recover(self, then: Then) -> None:
        words = self.tr(
            "This login no longer holds the key, as happens after a password reset or when a PC is set up again. "
            "Your records are untouched. Type the recovery key that you printed or saved."
        )
        self._ask_secret(self.tr("Recover pupil records"), words, self.tr("Recovery key"), then)

    def _ask_secret(self, title: str, words: str, name: str, then: Then) -> None:
        dialog = SecretDialog(self._desk.shell, title, words, name)
        secret = ""

        def work() -> Then:
            nonlocal secret
            secret = dialog.secret.text()
            return lambda: self._vault.unlock(secret)

        self._ask(dialog, work, lambda: self.unlocked(secret, then))

    def _ask(self, dialog: CheckedDialog, work: Callable[[], Then], then: Then) -> None:
        self._asking = True
        dialog.finished.connect(self._stop_asking)
        try_answers(self._desk, dialog, work, then)

    def _stop_asking(self) -> None:
        self._asking = False

    def _call(self, work: Callable[[], Any], on_result: Callable[[Any], object], on_error: Callable[..., Any]) -> None:
        """A keyring may show a prompt of its own, so it is never asked from the window's thread."""

        def answered(callback: Callable[[Any], object], value: object) -> None:
            self._asking = False
            callback(value)

        self._asking = True
        self._desk.jobs.call(
            work, on_result=lambda value: answered(on_result, value), on_error=lambda error: answered(on_error, error)
        )

    def _with_keyring_tried(self, then: Callable[[bool], object]) -> None:
        self._call(keyring_works, then, self._desk.report)

    def _folder_part(self) -> FolderPart:
        part = FolderPart(str(self._backups.ledger.folder or ""))

        def choose() -> None:
            if chosen := QFileDialog.getExistingDirectory(part, self.tr("Folder for automatic backups")):
                part.folder.setText(str(Path(chosen)))

        part.choose.clicked.connect(choose)
        part.here.clicked.connect(lambda: part.folder.setText(str(self._backups.own_folder)))
        return part

    def _recovery_part(self, key: str) -> RecoveryPart:
        part = RecoveryPart(key)
        sheet = self.tr(
            "Lesson Studio recovery key, made on {0}\n\n{1}\n\n"
            "It opens your pupil records and their backups. Keep it locked up, away from the PC and the backups.\n"
            "On a new or wiped PC: File > Restore a backup, then type this key.\n"
        ).format(QDate.currentDate().toString("yyyy-MM-dd"), key)

        def save_sheet() -> None:
            name = self.tr("Lesson Studio recovery key") + ".txt"
            if chosen := QFileDialog.getSaveFileName(part, self.tr("Save the recovery key"), name)[0]:
                save(sheet.encode("utf-8-sig"), Path(chosen))
                part.kept.setChecked(True)

        def print_sheet() -> None:
            from PySide6.QtGui import QTextDocument
            from PySide6.QtPrintSupport import QPrintDialog, QPrinter

            printer, page = QPrinter(), QTextDocument()
            if QPrintDialog(printer, part).exec():
                page.setPlainText(sheet)
                page.print_(printer)
                part.kept.setChecked(True)

        part.save.clicked.connect(save_sheet)
        part.print.clicked.connect(print_sheet)
        return part

    def _close_if_idle(self) -> None:
        if time.time() - self._last_input > IDLE_SECONDS:
            self.close()
