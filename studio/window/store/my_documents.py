"""My documents in the window: it saves what she does, lists it, and reopens where she left off."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog

from models.documents.ladders import OwnLadders
from models.documents.text import Dialogue, Story
from models.errors import StudioError
from studio.jobs import Job
from studio.school_lists import school_classes
from studio.store.backups import AutomaticBackups
from studio.store.documents import Entry, Store
from studio.store.errors import Damaged, Locked
from studio.store.records import PRIVATE, Stored
from studio.window.store import privacy
from studio.window.store.actions import Actions
from studio.window.store.autosave import Autosave
from studio.window.store.backups import Backups
from studio.window.store.closing import ClosingGuard
from studio.window.store.pupil_records import PupilRecords, nothing
from widgets.language import translated
from widgets.store.documents_dialog import DocumentsDialog
from widgets.store.shelf import Shelf

if TYPE_CHECKING:
    from studio.window.desk import Desk

_ON_THE_SHELF = 50


class MyDocuments(QObject):
    pupil_records_closed = Signal()
    """No pupil text may stay on the screen."""

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self._desk = desk
        self.store = Store()
        self.automatic = AutomaticBackups(self.store)
        self.autosave = Autosave(self.store, self)
        self.records = PupilRecords(desk, self.store, self.automatic)
        self.backups = Backups(desk, self.store, self.autosave, self.automatic, self.records)
        self.actions = Actions(desk, self)
        self.shelf = Shelf()
        self.dialog: DocumentsDialog | None = None
        self.entries: list[Entry] = []
        self._search: Job | None = None
        self._not_saved = self._not_backed_up = ""
        self._shown: dict[str, str] = {}
        """The id of the document in each tab that has been shown."""
        self._input = privacy.InputWatch(self, self._pupil_text_in_front)
        self._listing = QTimer(self, interval=400, singleShot=True)
        self._searching = QTimer(self, interval=150, singleShot=True)

    def start(self) -> None:
        """Join the window, once its tabs are there, and reopen what was open."""
        desk = self._desk
        desk.shell.shelf.addWidget(self.shelf)
        desk.shell.installEventFilter(self)
        ClosingGuard(desk, self.autosave, self.backups)
        self._connect()
        self._add_menus()
        with suppress(StudioError):  # the check reports it
            self.entries = self.store.entries()
            desk.classes.load(self._classes(self.entries))
        self.backups.check()
        tab = str(desk.settings.value("library/tab", desk.kind))
        with suppress(ValueError):
            desk.show(tab)
        desk.opened.connect(self._opened)
        self._opened(desk.document())

    def with_pupil_records(self, then: Callable[[], object]) -> None:
        """Set up or open pupil records, and then go on. Nothing is called if she cancels."""
        try:
            self.records.open(then)
        except Damaged as error:
            self.backups.report(error)

    def copy_private(self, text: str) -> None:
        privacy.copy_private(text)

    def export_folder(self) -> Path:
        return privacy.export_folder()

    def exported(self) -> None:
        """Say, the first time, that an exported IEP is not encrypted."""
        if not self._desk.settings.value("library/told-unencrypted"):
            self._desk.settings.setValue("library/told-unencrypted", 1)
            words = self.tr(
                "Anyone who gets this Word or PDF file can read it. Keep it out of shared and cloud folders, "
                "and delete it once it is printed or filed."
            )
            self.backups.tell(self.tr("Exported files are not encrypted"), words)

    def ladders(self) -> OwnLadders:
        waiting = [each for each in self.autosave.waiting().values() if isinstance(each, OwnLadders)]
        sets = waiting + self.store.own_ladders()
        return sets[0].model_copy(deep=True) if sets else OwnLadders()

    def save(self, document: Any) -> None:
        blank = isinstance(document, Story | Dialogue) and not (document.text.strip() or document.title.strip())
        if not blank or document.id in self.autosave.waiting() or any(e.id == document.id for e in self.entries):
            self.autosave.save(document)

    def load(self, document_id: str) -> Stored:
        waiting = self.autosave.waiting().get(document_id)
        return waiting.model_copy(deep=True) if waiting else self.store.load(document_id)

    def reload(self) -> None:
        """Show the lists and the classes as the store now has them."""
        self.autosave.jobs.call(lambda: self._classes(self.store.entries()), on_result=self._desk.classes.load)
        self._list()

    def show_dialog(self) -> None:
        if not self.dialog:
            self._desk.flush()
            self.dialog = dialog = DocumentsDialog(self._desk.shell)
            dialog.asked.connect(self.actions.do)
            dialog.search.textChanged.connect(lambda: self._searching.start())
            dialog.records.clicked.connect(lambda: self.with_pupil_records(self._list))
            dialog.finished.connect(lambda: setattr(self, "dialog", None))
            self._fill_dialog()
            dialog.open()

    def close_dialog(self) -> None:
        if self.dialog:
            self.dialog.reject()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._input.watch(self._desk.shell.windowHandle())
        return False

    def _connect(self) -> None:
        desk = self._desk
        desk.changed.connect(self.save)
        desk.classes.saved.connect(self.save)
        desk.classes.removed.connect(lambda classroom: self.actions.bin(classroom.id))
        desk.closing.connect(self._close)
        self.autosave.saved.connect(self._saved)
        self.autosave.failed.connect(self._failed)
        self.autosave.jobs.failed.connect(self.backups.report)
        self.records.opened.connect(self._records_opened)
        self.records.closing.connect(self._records_closed)
        self.backups.restored.connect(self._restored)
        self.backups.troubled.connect(self._troubled)
        self._input.used.connect(self.records.touch)
        self._listing.timeout.connect(self._list)
        self._searching.timeout.connect(self._fill_dialog)
        self.shelf.asked.connect(self.actions.do)
        self.shelf.search.clicked.connect(self.show_dialog)
        self.shelf.records.clicked.connect(self._toggle_records)

    def _add_menus(self) -> None:
        file, records = self._desk.shell.file_menu, self.records
        file.addSeparator()
        file.addAction(self.tr("My &documents…"), QKeySequence("Ctrl+D"), self.show_dialog)
        file.addAction(self.tr("&Earlier versions…"), lambda: self._with_shown("versions"))
        file.addAction(self.tr("S&hare or hand over…"), self._pass_on)
        file.addAction(self.tr("&Add a shared file…"), self.actions.add_shared)
        file.addSeparator()
        file.addAction(self.tr("&Back up everything…"), self.backups.back_up)
        file.addAction(self.tr("&Restore a backup…"), self.backups.choose_and_restore)
        file.addAction(self.tr("Where backups &go…"), records.change_folder)
        menu = file.addMenu(self.tr("Pupi&l records"))
        menu.addAction(self.tr("&Close now"), QKeySequence("Ctrl+Shift+L"), records.close)
        menu.addAction(self.tr("&Passphrase or login…"), records.change_login)
        menu.addAction(self.tr("New &recovery key…"), records.change_recovery_key)

    def _with_shown(self, action: str) -> None:
        def act(ids: list[str]) -> None:
            if shown and shown.id in ids:
                self.actions.do(action, shown.id)
            else:
                self._desk.report(StudioError(self.tr("Open or write a document first.")))

        self._desk.flush()
        shown = self._desk.document()
        self.autosave.jobs.call(self.store.ids, on_result=act)

    def _pass_on(self) -> None:
        self._with_shown("hand_over" if self._desk.kind == PRIVATE else "share")

    def _classes(self, entries: list[Entry]) -> list[Any]:
        classes: list[Any] = [*school_classes()]  # one that she has changed is hers, and takes its place
        for entry in entries:
            if entry.kind == "class" and not entry.binned:
                with suppress(Damaged):  # it stays in the list, where its earlier versions are
                    classes.append(self.load(entry.id))
        return classes

    def _opened(self, document: Any) -> None:
        kind, settings = self._desk.kind, self._desk.settings
        if document is not None and document.kind != kind:  # a tab behind this one put its document away
            return
        first = kind not in self._shown
        self._shown[kind] = document.id if document else ""
        settings.setValue("library/tab", kind)
        if first and kind != PRIVATE and self._reopen(kind):
            return
        if kind != PRIVATE or (document and self.records.is_open and not first):
            settings.setValue(f"library/{kind}", self._shown[kind])
        self._show_shelf()

    def _reopen(self, kind: str) -> bool:
        last = self._desk.settings.value(f"library/{kind}")
        if any(entry.id == last and not entry.binned for entry in self.entries):
            with suppress(StudioError):
                self._desk.open(self.load(str(last)))
                return True
        return False

    def _toggle_records(self) -> None:
        def reopen() -> None:
            self.entries = self.store.entries()
            if not self._reopen(PRIVATE):
                self._show_shelf()

        if self.records.is_open:
            self.records.close()
        else:
            self.with_pupil_records(reopen)

    def _records_opened(self) -> None:
        self.autosave.retry()
        self._list()

    def _records_closed(self) -> None:
        if self._desk.kind == PRIVATE:
            for dialog in self._desk.shell.findChildren(QDialog):
                if dialog.isVisible():
                    dialog.reject()
        self.close_dialog()
        self.pupil_records_closed.emit()
        if PRIVATE in self._shown:
            self._desk.workspace(PRIVATE).new()
        self._show_entries(self.entries)
        self.autosave.retry()
        self.backups.run_automatic()

    def _pupil_text_in_front(self) -> bool:
        return self.records.is_open and (self._desk.kind == PRIVATE or self.dialog is not None)

    def _list(self) -> None:
        self.autosave.jobs.call(self.store.entries, on_result=self._show_entries, on_error=lambda _: None)
        self._fill_dialog()

    def _visible(self, entries: list[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry.kind != PRIVATE or self.records.is_open]

    def _show_entries(self, entries: list[Entry]) -> None:
        self.entries = self._visible(entries)
        self._show_shelf()

    def _show_shelf(self) -> None:
        kind, is_open = self._desk.kind, self.records.is_open
        own = [entry for entry in self.entries if entry.kind == kind and not entry.binned][:_ON_THE_SHELF]
        closed = kind == PRIVATE and not is_open
        hint = self.tr("Pupil records are closed.") if closed else self.tr("What you write is saved here as you work.")
        self.shelf.show_rows(list(map(self.actions.row, own)), self._shown.get(kind, ""), hint)
        name = self.tr("Close pupil records") if is_open else self.tr("Open pupil records")
        self.shelf.show_records_button(name if kind == PRIVATE else "")

    def _fill_dialog(self) -> None:
        def find(words: str) -> tuple[list[Entry], int]:
            return self.store.entries(words), self.store.pupil_records()

        def show(found: tuple[list[Entry], int]) -> None:
            if self.dialog:
                entries = self._visible(found[0])
                kept, binned = ([self.actions.row(e) for e in entries if e.binned == side] for side in (False, True))
                self.dialog.show_rows(kept, binned, bool(found[1]) and not self.records.is_open)

        if self.dialog:
            self.autosave.jobs.cancel(self._search)
            self._search = self.autosave.jobs.call(find, self.dialog.search.text(), on_result=show)

    def _restored(self, changed: set[str]) -> None:
        for kind, document_id in self._shown.items():
            if document_id in changed and (kind != PRIVATE or self.records.is_open):
                self.autosave.jobs.call(self.load, document_id, on_result=self._desk.workspace(kind).open)
        if not self.store.vault.key:
            self.records.close()
        self.reload()

    def _saved(self) -> None:
        self._not_saved = ""
        self._troubled(self._not_backed_up)
        if self.store.vault.key and not self.records.is_open:
            self.backups.jobs.call(nothing, on_done=self._drop_key)  # after any hand-over that still needs it
        if not self._listing.isActive():
            self._listing.start()

    def _drop_key(self) -> None:
        if not any(document.kind == PRIVATE for document in self.autosave.waiting().values()):
            self.records.drop_key()

    def _failed(self, error: Exception) -> None:
        if not self._not_saved:
            if isinstance(error, Locked):
                self.with_pupil_records(self.autosave.retry)
            else:
                self.backups.report(error)
        cause = translated(error) if isinstance(error, StudioError) else ""
        self._not_saved = self.tr("Not saved yet; still trying. {0}").format(cause)
        self._troubled(self._not_backed_up)

    def _troubled(self, not_backed_up: str) -> None:
        self._not_backed_up = not_backed_up
        self.shelf.show_problem(self._not_saved or not_backed_up)

    def _close(self) -> None:
        self.backups.jobs.close()
        self.autosave.jobs.close()
        self.records.is_open = False
        self.store.vault.lock()
