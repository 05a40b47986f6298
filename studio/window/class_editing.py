"""Running the class dialog, and the word-list import that it opens."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QDialog, QFileDialog

from models.documents.classroom import Classroom
from models.errors import StudioError
from models.phonics.sequence import parse_sequence
from models.reading import read_text
from models.vocabulary.grammar import points
from models.vocabulary.lists import combine, parse_list, read_list
from studio.jobs import Job
from studio.window.desk import Desk
from widgets.class_dialog import ClassDialog
from widgets.language import translated
from widgets.list_import_dialog import ListImportDialog

LONGEST_SEQUENCE = 200_000


class ClassEditing(QObject):
    """It lives as long as its dialog."""

    saved = Signal(object)

    def __init__(self, desk: Desk, classroom: Classroom | None, kind: str) -> None:
        shown = classroom or Classroom()
        dialog = ClassDialog(
            desk.shell, shown, {point.key: f"{translated(point.label)}: {point.example}" for point in points()}
        )
        super().__init__(dialog)
        self._desk, self._dialog, self._classroom = desk, dialog, shown
        self._reading: Job | None = None
        dialog.delete.setVisible(classroom is not None)
        dialog.delete.clicked.connect(self._delete)
        dialog.sequence.textChanged.connect(self._check_sequence)
        dialog.import_sequence.clicked.connect(self._import_sequence)
        dialog.import_words.clicked.connect(self._import_words)
        dialog.accepted.connect(self._save)
        dialog.finished.connect(self._stop_reading)
        if kind == "dialogue":
            dialog.show_word_lists()
        self._check_sequence()
        dialog.open()

    def _save(self) -> None:
        classroom = self._dialog.classroom()
        self._desk.classes.put(classroom)
        self.saved.emit(classroom)

    def _delete(self) -> None:
        self._dialog.reject()
        self._desk.classes.remove(self._classroom)

    def _check_sequence(self) -> None:
        text = self._dialog.sequence.toPlainText()
        try:
            self._dialog.show_sequence(parse_sequence(text).steps if text.strip() else [])
        except StudioError as error:
            self._dialog.show_sequence([], translated(error))

    def _stop_reading(self) -> None:
        self._desk.jobs.cancel(self._reading)

    def _read(self, read: Callable[..., Any], *args: Any, **callbacks: Callable[[Any], object]) -> None:
        self._stop_reading()
        self._reading = self._desk.jobs.call(read, *args, **callbacks)  # type: ignore[arg-type]

    def _ask_file(self, parent: QDialog) -> Path | None:
        kinds = self.tr("Text, CSV, Excel or Word (*.txt *.csv *.tsv *.xlsx *.docx);;All files (*)")
        name = QFileDialog.getOpenFileName(parent, self.tr("Choose a file"), "", kinds)[0]
        return Path(name) if name else None

    def _import_sequence(self) -> None:
        if path := self._ask_file(self._dialog):
            self._read(read_text, path, LONGEST_SEQUENCE, on_result=self._dialog.replace_sequence)

    def _import_words(self) -> None:
        dialog = ListImportDialog(self._dialog, len(self._dialog.words.words))
        pause = QTimer(dialog, interval=200, singleShot=True)

        def preview(read: Callable[..., Any], source: Path | str) -> None:
            self._read(read, source, on_result=dialog.show_words, on_error=refuse)

        def refuse(error: Exception) -> None:
            if not isinstance(error, StudioError):
                raise error
            dialog.show_words([], translated(error))

        def choose() -> None:
            if path := self._ask_file(dialog):
                preview(read_list, path)

        def take() -> None:
            words = combine(self._dialog.words.words, dialog.preview.words, replace=dialog.replace.isChecked())
            self._dialog.set_words(words)

        dialog.choose.clicked.connect(choose)
        dialog.pasted.textChanged.connect(pause.start)
        pause.timeout.connect(lambda: preview(parse_list, dialog.pasted.toPlainText()))
        dialog.accepted.connect(take)
        dialog.finished.connect(pause.stop)
        dialog.finished.connect(self._stop_reading)
        dialog.open()
