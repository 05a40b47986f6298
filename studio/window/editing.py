"""The story or dialogue in the editor: its marks, its profile and its undo steps."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from models.audience import checker_for
from models.checking import Checker
from models.documents.classroom import Classroom
from models.errors import StudioError
from studio.jobs import Job
from studio.window.desk import Desk
from studio.window.kinds import Kind, Status, Text
from widgets.editor import Editor
from widgets.marked_text import LONGEST_TEXT, plain_lines


@dataclass
class _Step:
    """What an undo step changed beside the text, which is all that Qt's history holds."""

    depth: int
    other: dict[str, Any]
    """The fields as they are on the far side of the step."""
    applied: bool = True


def _ready_checker(document: Text, classroom: Classroom | None) -> Checker:
    """A checker reads its lexicons with its first words, which must not be on the window's thread."""
    checker = checker_for(document, classroom)
    checker.check(f"She was a beginner.\n{document.title}\n{document.text[:1000]}")
    return checker


class Editing(QObject):
    changed = Signal(object)
    opened = Signal(object)
    retargeted = Signal()
    """The document, its lesson or level, or its class is another one."""

    def __init__(self, desk: Desk, kind: Kind, editor: Editor, document: Text) -> None:
        super().__init__(editor)
        self._desk, self._kind, self._editor = desk, kind, editor
        self._document = document
        self._steps: list[_Step] = []
        self._unsaved = self._showing = False
        self._checker_job: Job | None = None
        self._status_job: Job | None = None
        self.checker: Checker | None = None
        """None while the one for a new lesson is being made."""
        self._announce = QTimer(self, interval=350, singleShot=True)
        self._announce.timeout.connect(self.flush)
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._measure)
        editor.text.document().undoCommandAdded.connect(self._forget_undone_steps)
        for field in editor.fields:
            field.document().contentsChanged.connect(self._edited)
            field.too_long.connect(lambda limit=field.limit: desk.report(self._too_long(limit)))
        self.open(document)

    @property
    def audience(self) -> str:
        """The id of the lesson or level."""
        return self._kind.audience(self._document)

    @property
    def class_id(self) -> str | None:
        return self._document.classroom

    @property
    def classroom(self) -> Classroom | None:
        return self._desk.classes.get(self.class_id)

    def document(self) -> Text:
        title, scene, text = (field.toPlainText() for field in self._editor.fields)
        return self._document.model_copy(update={"title": title, **self._kind.written(text, scene)})

    def open(self, document: Text) -> None:
        if len(document.text) > LONGEST_TEXT:
            raise self._too_long(LONGEST_TEXT)
        self.flush()
        self._steps.clear()
        self._showing = True
        self._editor.text.setPlainText(plain_lines(document.text))
        self._editor.title.setPlainText(document.title)
        self._showing = False
        self._editor.notice.hide()
        self._become(document, opened=True)

    def replace(self, document: Text) -> None:
        """Show a new draft, or a new wording of this one, as one undo step."""
        self.flush()
        before = self.document()
        self._showing = True
        self._editor.replace_text(plain_lines(document.text))
        self._showing = False
        other = {name: value for name, value in before if value != getattr(document, name)}
        self._steps.append(_Step(self._editor.text.document().availableUndoSteps(), other))
        self._become(document, opened=document.id != before.id)
        self._touch()

    def aim(self, audience: str, class_id: str | None) -> None:
        """Mark the text for another lesson, level or class.

        That alone is not an edit, so picking tomorrow's lesson does not refile today's story.
        """
        self.flush()
        self._document = self._document.model_copy(update={self._kind.audience_field: audience, "classroom": class_id})
        self._refresh()
        self.retargeted.emit()

    @property
    def grade(self) -> str:
        return getattr(self._document, "grade", "")

    def name_grade(self, grade: str) -> None:
        """Which grade of its level a dialogue is shown and printed for. Like `aim`, it is not an edit."""
        if grade:
            self._document = self._document.model_copy(update={"grade": grade})

    def amend(self, **fields: Any) -> None:
        """Change what the editor does not show as text, such as the names or the sheet."""
        self._document = self._document.model_copy(update=fields)
        self._refresh()
        self._touch()

    def flush(self) -> None:
        self._announce.stop()
        if self._unsaved:
            self._unsaved = False
            self.changed.emit(self.document())

    def _become(self, document: Text, opened: bool) -> None:
        moved = opened or (self._kind.audience(document), document.classroom) != (self.audience, self.class_id)
        self._document = document
        self._showing = True
        for line, text in ((self._editor.title, document.title), (self._editor.scene, getattr(document, "scene", ""))):
            if line.toPlainText() != text:
                line.setPlainText(text)
        self._showing = False
        self._refresh()
        if moved:
            self.retargeted.emit()
        if opened:
            self._editor.show_status([], [], 0)
            self.opened.emit(self.document())

    def _edited(self) -> None:
        if self._showing:
            return
        depth = self._editor.text.document().availableUndoSteps()
        for step in self._steps:
            if step.applied != (depth >= step.depth):
                self._cross(step)
        self._touch()
        self._measure_soon()

    def _cross(self, step: _Step) -> None:
        here = self.document()
        there = here.model_copy(update=step.other)
        step.applied, step.other = not step.applied, {name: getattr(here, name) for name in step.other}
        self._editor.notice.hide()
        self._become(there, opened=there.id != here.id)

    def _forget_undone_steps(self) -> None:
        self._steps = [step for step in self._steps if step.applied]

    def _touch(self) -> None:
        self._unsaved = True
        if not self._announce.isActive():
            self._announce.start()

    def _refresh(self) -> None:
        self._editor.show_preteach(self._document.preteach)
        self._editor.with_activities.setChecked(bool(self._document.sheet.activities))
        self.checker = None
        self._desk.marking.cancel(self._checker_job)
        self._checker_job = self._desk.marking.call(
            _ready_checker, self.document(), self.classroom, on_result=self._use_checker, on_error=self._cannot_check
        )

    def _use_checker(self, checker: Checker) -> None:
        self.checker = checker
        self._editor.set_checker(checker, self._kind.explain)
        self._measure_soon()

    def _cannot_check(self, error: Exception) -> None:
        """The marks of the last lesson must not stay, as when the class that had this one is gone."""
        self._editor.set_checker(None, self._kind.explain)
        self._editor.show_status([], [], 0)
        self._desk.report(error)

    def _measure_soon(self) -> None:
        """Reading a long text competes with her typing, so it waits for a longer pause."""
        self._pause.start(min(150 + self._editor.text.document().characterCount() // 50, 1500))

    def _measure(self) -> None:
        self._desk.jobs.cancel(self._status_job)
        if self.checker:
            self._status_job = self._desk.jobs.call(
                self._kind.status, self.document(), self.classroom, on_result=self._show_status
            )

    def _show_status(self, status: Status) -> None:
        self._editor.show_status(*status)

    def _too_long(self, limit: int) -> StudioError:
        return StudioError(self.tr("That text is too long: up to {0:,} characters fit here.").format(limit))
