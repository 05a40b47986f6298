"""Running the pack dialog."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from models.documents.classroom import Classroom
from models.documents.text import Dialogue, Story
from models.writing.requests import StoryRequest
from studio import packs
from studio.jobs import Job
from studio.window.drafting import new_seed
from widgets.language import translated
from widgets.pages.pack_dialog import PackDialog
from widgets.picker import Choice

if TYPE_CHECKING:
    from studio.window.pages import Pages


class Packing(QObject):
    """It lives as long as its dialog. After Stop, what is written so far can be saved."""

    def __init__(
        self, pages: "Pages", document: Story | Dialogue, classroom: Classroom | None, ladder: list[Choice]
    ) -> None:
        has_text = bool(document.text.strip())
        dialog = PackDialog(
            pages.desk.shell, ladder, document.audience, document.sheet, isinstance(document, Story), has_text
        )
        super().__init__(dialog)
        self.dialog = dialog
        self._pages, self._jobs = pages, pages.desk.jobs
        self._document, self._classroom = document, classroom
        self._job: Job | None = None
        self._texts: list[Story | Dialogue] = []
        self._is_open = True
        dialog.start_asked.connect(self._start)
        dialog.stop_asked.connect(self._stop)
        dialog.finished.connect(self._close)
        dialog.preview_asked.connect(lambda: pages.preview(self._on_sheets(), classroom, dialog))
        dialog.save_asked.connect(
            lambda suffix: pages.export(self._on_sheets(), suffix, classroom, self._saved, dialog)
        )
        dialog.open()

    def _on_sheet(self, text: Story | Dialogue) -> Story | Dialogue:
        """The options are those now shown, so she can change them without writing the pack again."""
        return text.model_copy(update={"sheet": self.dialog.options.applied_to(text.sheet)})

    def _on_sheets(self) -> list[Story | Dialogue]:
        return list(map(self._on_sheet, self._texts))

    def _start(self) -> None:
        dialog, document, seed = self.dialog, self._document, new_seed()
        if dialog.by_range.isChecked():
            ends = sorted((dialog.first, dialog.last), key=lambda box: box.currentIndex())
            first, last = (box.currentData() for box in ends)
            request = StoryRequest(lesson=first, topic=dialog.topic.text(), classroom=self._classroom, seed=seed)
            task = packs.lesson_pack, request, last, document.sheet
            self._job = self._jobs.run(*task, on_result=self._add, on_done=self._stop)
        else:
            targets = list(dict.fromkeys(box.currentData() for box in dialog.levels))
            arguments = document, self._classroom, targets, seed
            self._job = self._jobs.run(packs.level_pack, *arguments, on_result=self._add, on_done=self._stop)
        self._texts = []
        dialog.set_running(True, 0)

    def _add(self, made: packs.Made) -> None:
        if made.document:
            self._texts.append(made.document)
            if made.document.id != self._document.id:  # Kept in My documents, where she can edit it.
                self._pages.desk.changed.emit(self._on_sheet(made.document))
        self.dialog.add(
            made.done, made.total, made.target, made.document.title if made.document else None, translated(made.note)
        )

    def _stop(self) -> None:
        self._jobs.cancel(self._job)
        self.dialog.set_running(False, len(self._texts))

    def _close(self) -> None:
        self._is_open = False
        self._jobs.cancel(self._job)

    def _saved(self, _path: Path, sentence: str) -> None:
        if self._is_open:
            self.dialog.status.setText(sentence)
