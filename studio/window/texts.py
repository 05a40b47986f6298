"""The workspace for stories, and the one for dialogues."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from models.documents.base import new_id
from models.documents.classroom import Classroom
from models.documents.sheet import Sheet
from models.language.catalogue import NO_MODEL
from models.reading import read_text
from studio.folders import models_folder
from studio.window.desk import Desk
from studio.window.drafting import Drafting
from studio.window.editing import Editing
from studio.window.kinds import Kind, Text
from studio.window.mark_menu import MarkMenu
from studio.window.partner import Partner
from studio.window.printing import Printing
from studio.window.reworking import Reworking
from studio.window.workspace import Workspace
from widgets.controls import add_shortcuts
from widgets.editor import Editor
from widgets.generation_pane import GenerationPane
from widgets.marked_text import LONGEST_TEXT
from widgets.own_words_dialog import OwnWordsDialog
from widgets.request_form import listed

_NOT_THE_DRAFTS = {"id", "classroom", "sheet", "grade"}


class TextWorkspace(Workspace):
    def __init__(self, desk: Desk, kind: Kind) -> None:
        super().__init__(desk)
        self._desk, self._kind = desk, kind
        self._sample_id = ""
        """The id of the first run's sample, until she edits or exports it."""
        dialogue = kind.name == "dialogue"
        self.left = self.picker = kind.picker()
        self.middle = self.pane = GenerationPane(dialogue)
        self.right = self.editor = Editor(dialogue)
        self.editing = Editing(desk, kind, self.editor, self._first_document())
        self.drafting = Drafting(desk, kind, self.pane, self.editing)
        self.reworking = Reworking(desk, kind, self.editor, self.editing)
        self.printing = Printing(desk, kind, self.editor, self.editing)
        self._writers: list[Drafting | Reworking | Partner] = [self.drafting, self.reworking]
        if self.pane.partner:
            partner = Partner(desk, kind, self.pane.partner, self.pane.form, self.editing)
            partner.kept.connect(self._use)
            self._writers.append(partner)
        MarkMenu(desk, kind, self.editor, self.editing, self.reworking)
        self._connect()
        self._add_shortcuts()
        self._show_audience()
        self._show_models()
        self._show_busy()

    def document(self) -> Text:
        return self.editing.document()

    def open(self, document: Text) -> None:
        self.editing.open(document)

    def open_sample(self, sample: Text) -> None:
        self.open(sample.model_copy(update={"sheet": self._new_sheet()}))
        self._sample_id = sample.id
        self.editor.notice.say(
            self.tr("This is a sample. Pick your own lesson or grade on the left, then press Write.")
        )

    def new(self) -> None:
        self.open(self._blank())
        self.editor.text.setFocus()

    def open_file(self) -> None:
        kinds = self.tr("Text or Word (*.txt *.docx *.md);;All files (*)")
        if name := QFileDialog.getOpenFileName(self.editor, self.tr("Open a text"), "", kinds)[0]:
            self._desk.jobs.call(read_text, Path(name), LONGEST_TEXT, on_result=self._open_text)

    def export(self, suffix: str) -> None:
        self.printing.export(suffix)

    def flush(self) -> None:
        self.editing.flush()

    def stop(self) -> None:
        for writer in self._writers:
            writer.stop()

    def _first_document(self) -> Text:
        settings, name = self._desk.settings, self._kind.name
        last = settings.value(f"{name}/audience")
        shipped = [choice.id for choice in self._kind.choices(None)]
        return self._kind.blank(
            last if last in shipped else self._kind.first_audience,
            classroom=settings.value(f"{name}/class") or None,
            grade=str(settings.value(f"{name}/grade", "")),
            sheet=self._new_sheet(),
        )

    def _new_sheet(self) -> Sheet:
        return Sheet(activities=list(self._kind.usual_activities) if self._kind.starts_with_activities else [])

    def _blank(self) -> Text:
        return self._kind.blank(self.editing.audience, classroom=self.editing.class_id, sheet=self._new_sheet())

    def _open_text(self, text: str) -> None:
        self.open(self._blank().model_copy(update=self._kind.written(text)))
        self.editing.amend()

    def _connect(self) -> None:
        editing, form = self.editing, self.pane.form
        editing.changed.connect(self.changed)
        editing.changed.connect(self._sample_taken)
        editing.opened.connect(self.opened)
        editing.retargeted.connect(self._retargeted)
        self.picker.picked.connect(self._pick)
        self.picker.class_picked.connect(self._pick_class)
        self.picker.class_edit_asked.connect(self._edit_class)
        self._desk.classes.changed.connect(lambda: self._aim(editing.audience, editing.class_id))
        self._desk.closing.connect(self._remember)
        self._desk.models.changed.connect(self._show_models)
        form.write.clicked.connect(self.drafting.write)
        form.stop.clicked.connect(self.stop)
        form.model.activated.connect(lambda: self._desk.models.choose(form.model.currentData()))
        self.drafting.used.connect(self._use)
        self.drafting.first_written.connect(self._use_first)
        self.reworking.set_aside.connect(self.drafting.set_aside)
        self.editor.own_words.clicked.connect(self._edit_own_words)
        self.editor.text.textChanged.connect(self._show_busy)
        for writer in self._writers:
            writer.busy_changed.connect(self._show_busy)

    def _add_shortcuts(self) -> None:
        shortcuts: dict[str, Callable[[], object]] = {
            "Ctrl+Return": self.pane.form.write.click,
            "Esc": self.pane.form.stop.click,
            "F8": self.editor.text.go_to_next_mark,
            "Ctrl+L": self.picker.search.setFocus,
            "Ctrl+P": self.editor.preview.click,
        }
        add_shortcuts(self.editor, shortcuts)

    def _aim(self, audience: str, class_id: str | None) -> None:
        known = [choice.id for choice in self._kind.choices(self._desk.classes.get(class_id))]
        self.editing.aim(audience if audience in known else self._kind.first_audience, class_id)

    def _pick(self, audience: str) -> None:
        self._follow_picker()
        self._aim(audience, self.editing.class_id)

    def _follow_picker(self) -> None:
        self.editing.name_grade(self.picker.current.grade if self.picker.current else "")

    def _pick_class(self, class_id: str | None) -> None:
        self._aim(self.editing.audience, class_id)

    def _edit_class(self) -> None:
        from studio.window.class_editing import ClassEditing

        editing = ClassEditing(self._desk, self.editing.classroom, self._kind.name)
        editing.saved.connect(self._class_saved)

    def _class_saved(self, classroom: Classroom) -> None:
        self._pick_class(classroom.id)

    def _retargeted(self) -> None:
        self.reworking.stop()
        self.drafting.retarget()
        self._show_audience()

    def _remember(self) -> None:
        self._desk.settings.setValue(f"{self._kind.name}/audience", self.editing.audience)
        self._desk.settings.setValue(f"{self._kind.name}/class", self.editing.class_id or "")
        self._desk.settings.setValue(f"{self._kind.name}/grade", self.editing.grade)

    def _show_audience(self) -> None:
        editing = self.editing
        self.picker.set_classes({room.id: room.title for room in self._desk.classes.all()}, editing.class_id)
        self.picker.set_choices(self._kind.choices(editing.classroom), editing.audience, editing.grade)
        self._follow_picker()
        self.editor.show_audience(self.picker.current.name if self.picker.current else editing.audience)
        self.pane.form.set_grammar(self._kind.grammar(editing.audience, editing.classroom))

    def _show_models(self) -> None:
        models = self._desk.models
        self.pane.form.set_models(models.writers, models.chosen or NO_MODEL)
        notice = self.pane.model_notice
        if models.fault:
            notice.say(models.fault, self.tr("Models…"), lambda: models.set_up_asked.emit(False))
        elif models.installed is not None and not models.writers:
            advice = self.tr(
                "With no model, drafts come from the library. A model fits them to your topic and writes new ones. "
                "With no internet, put a .gguf model file in {0}"
            )
            action = self.tr("Get the starter models")
            notice.say(advice.format(models_folder()), action, lambda: models.set_up_asked.emit(True))
        else:
            notice.hide()

    def _show_busy(self) -> None:
        self.pane.form.set_busy(any(writer.busy for writer in self._writers))
        self.editor.set_has_text(not self.editor.text.document().isEmpty(), self.reworking.busy)

    def _sample_taken(self) -> None:
        self._sample_id = ""

    def _holds_her_text(self) -> bool:
        self.flush()
        typed = any(field.toPlainText().strip() for field in self.editor.fields)
        return typed and self.document().id != self._sample_id

    def _replace(self, draft: Text) -> None:
        """A draft is a document of its own, so the text that it replaces is kept."""
        earlier = self.document()
        sheet = earlier.sheet.model_copy(update={"changes": []})
        self.editing.replace(draft.model_copy(update={"id": new_id(), "classroom": earlier.classroom, "sheet": sheet}))

    def _use_first(self, draft: Text) -> None:
        """The focus stays where it is, as she may be typing her next topic."""
        if not self._holds_her_text():
            self._replace(draft)
            advice = self.tr("This is the first draft. Print it, change it, or use another.")
            self.editor.notice.say(advice, self.tr("Undo"), self.editor.text.undo)

    def _use(self, draft: Text) -> None:
        earlier, hers = self.document(), self._holds_her_text()
        self.editor.text.setFocus()
        self.editor.notice.hide()
        # The first draft may be in the editor already, and My documents needs no second copy.
        if hers and earlier.model_dump(exclude=_NOT_THE_DRAFTS) == draft.model_dump(exclude=_NOT_THE_DRAFTS):
            return
        self._replace(draft)
        if hers:
            kept = self.tr("Your earlier text is kept in My documents.")
            self.editor.notice.say(kept, self.tr("Undo"), self.editor.text.undo)

    def _edit_own_words(self) -> None:
        document = self.document()
        dialog = OwnWordsDialog(self.editor, document.names, document.preteach)
        dialog.accepted.connect(
            lambda: self.editing.amend(names=listed(dialog.names.text()), preteach=listed(dialog.preteach.text()))
        )
        dialog.open()
