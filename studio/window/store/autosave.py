"""Autosave: every edit goes to the store on another thread, and is kept in memory until it is there."""

from threading import Lock

from PySide6.QtCore import QObject, QTimer, Signal

from studio.jobs import Jobs
from studio.store.documents import Store
from studio.store.records import Stored

RETRY_MS = 2000


class Autosave(QObject):
    saved = Signal()
    """Nothing is waiting any more."""
    failed = Signal(Exception)

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self._waiting: dict[str, Stored] = {}
        self._lock = Lock()
        self._writing = Lock()
        self.jobs = Jobs(parent=self)
        """Whatever else is called here runs after the saves that were asked for before it."""
        self._retry = QTimer(self, interval=RETRY_MS, singleShot=True)
        self._retry.timeout.connect(self.retry)

    def save(self, document: Stored) -> None:
        copy = document.model_copy(deep=True)
        with self._lock:
            self._waiting[document.id] = copy
        self.retry()

    def retry(self) -> None:
        self.jobs.call(self.write_waiting, on_result=self._written, on_error=self._not_written)

    def waiting(self) -> dict[str, Stored]:
        with self._lock:
            return dict(self._waiting)

    def forget(self, document_id: str) -> None:
        with self._lock:
            self._waiting.pop(document_id, None)

    def write_waiting(self) -> None:
        """On a slow drive edits pile up, and only the latest is written. One failure does not hold up the others."""
        errors = []
        with self._writing:
            for document in self.waiting().values():
                try:
                    self._store.save(document)
                except Exception as error:
                    errors.append(error)
                    continue
                with self._lock:
                    if self._waiting.get(document.id) is document:
                        del self._waiting[document.id]
        if errors:
            raise errors[0]

    def _written(self, _: None) -> None:
        self.saved.emit()

    def _not_written(self, error: Exception) -> None:
        self._retry.start()
        self.failed.emit(error)
