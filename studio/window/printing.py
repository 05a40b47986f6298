"""The editor's Activities, Preview, Word and PDF buttons, and its packs."""

from pathlib import Path

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QDesktopServices

from models.documents.sheet import Sheet
from models.errors import StudioError
from studio.window.desk import Desk
from studio.window.editing import Editing
from studio.window.kinds import Kind
from studio.window.pages import Pages
from widgets.editor import Editor


class Printing(QObject):
    def __init__(self, desk: Desk, kind: Kind, editor: Editor, editing: Editing) -> None:
        super().__init__(editor)
        self._kind, self._editor, self._editing = kind, editor, editing
        self._pages = Pages(desk)
        self._activities = list(kind.usual_activities)
        editor.with_activities.clicked.connect(self._set_activities)
        editor.activities.clicked.connect(self._edit_sheet)
        editor.preview.clicked.connect(lambda: self._pages.preview([editing.document()], editing.classroom))
        editor.word.clicked.connect(lambda: self.export(".docx"))
        editor.pdf.clicked.connect(lambda: self.export(".pdf"))
        editor.three_groups.clicked.connect(lambda: self.pack(three_levels=True))

    def export(self, suffix: str) -> None:
        document = self._editing.document()
        if not document.text.strip():
            raise StudioError(self.tr("There is no text to save yet: write or paste one first."))
        # What she prints is what is kept, at the lesson that she printed it for.
        self._editing.amend()
        self._pages.export([document], suffix, self._editing.classroom, self._saved)

    def pack(self, three_levels: bool = False) -> None:
        editing = self._editing
        ladder = self._kind.ladder(editing.audience, editing.classroom)
        dialog = self._pages.pack(editing.document(), editing.classroom, ladder)
        if three_levels:
            dialog.by_level.setChecked(True)
            dialog.by_level.setFocus()

    def _set_activities(self, wanted: bool) -> None:
        """Ticking the box again brings back the activities that unticking it took away."""
        sheet = self._editing.document().sheet
        self._activities = sheet.activities or self._activities
        self._editing.amend(sheet=sheet.model_copy(update={"activities": self._activities if wanted else []}))

    def _edit_sheet(self) -> None:
        document = self._editing.document()

        def keep(sheet: Sheet) -> None:
            if self._editing.document().id == document.id:
                self._editing.amend(sheet=sheet)

        self._pages.edit_sheet(document, self._editing.classroom, keep)

    def _saved(self, path: Path, sentence: str) -> None:
        self._editor.notice.say(
            sentence, self.tr("Open it"), lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path))
        )
