"""Having the model rework the editor's text: one line, what comes next, or the whole at an easier level."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextBlock

from models.writing.requests import Draft, Partial
from studio.jobs import Job
from studio.window.desk import Desk
from studio.window.drafting import new_seed
from studio.window.editing import Editing
from studio.window.kinds import Kind, Text
from studio.writing import continue_text, make_easier, rewrite_line
from widgets.easier_dialog import EasierDialog
from widgets.editor import Editor
from widgets.language import translated


class Reworking(QObject):
    set_aside = Signal(object, str)
    """A draft that belongs beside the editor, and its heading."""
    busy_changed = Signal()

    def __init__(self, desk: Desk, kind: Kind, editor: Editor, editing: Editing) -> None:
        super().__init__(editor)
        self._desk, self._kind, self._editor, self._editing = desk, kind, editor, editing
        self._job: Job | None = None
        editor.continue_.clicked.connect(self._write_on)
        editor.easier.clicked.connect(self._ask_easier)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def stop(self) -> None:
        if self._job:
            self._desk.jobs.cancel(self._job)
            self._job = None
            self._editor.notice.hide()
            self.busy_changed.emit()

    def rewrite(self, block: QTextBlock) -> None:
        above = self._editor.text.toPlainText().split("\n")[: block.blockNumber()]
        self._rework(self.tr("Rewriting the line…"), rewrite_line, self._kind.line_index(above))

    def _write_on(self) -> None:
        self._rework(self.tr("Writing on…"), continue_text)

    def _rework(self, doing: str, task: Callable[..., Iterator[Any]], *args: Any) -> None:
        self.stop()
        before = self._editing.document()
        arguments = before, self._editing.classroom, *args, new_seed()
        self._job = self._desk.jobs.run(task, *arguments, on_result=partial(self._apply, before), on_done=self.stop)
        self._editor.notice.say(doing, self.tr("Stop"), self.stop, closable=False)
        self.busy_changed.emit()

    def _apply(self, before: Text, draft: Draft | Partial) -> None:
        if isinstance(draft, Partial):
            return
        self.stop()
        now, notice = self._editing.document(), self._editor.notice
        after = draft.document.model_copy(update={"id": now.id, "classroom": now.classroom, "sheet": now.sheet})
        if now != before:
            self.set_aside.emit(draft, self.tr("New wording"))
            notice.say(self.tr("You changed the text meanwhile, so the new wording is with the drafts."))
        elif after.model_copy(update={"model": now.model}) == now:
            notice.say(translated(draft.note) or self.tr("No other wording was found for this class."))
        else:
            self._editing.replace(after)
            notice.say(
                translated(draft.note) or self.tr("The text is changed."), self.tr("Undo"), self._editor.text.undo
            )

    def _ask_easier(self) -> None:
        audience, classroom = self._editing.audience, self._editing.classroom
        # A text with marks most often needs bringing down to the class that is already picked.
        start = audience if self._editor.next_mark.isVisible() else self._kind.easier(audience, classroom)
        dialog = EasierDialog(self._editor, self._kind.ladder(audience, classroom), start)
        doing = self.tr("Making the text easier…")
        dialog.accepted.connect(lambda: self._rework(doing, make_easier, dialog.audience.currentData()))
        dialog.open()
