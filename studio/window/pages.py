"""Activities, preview, export and the school's form, for any workspace. Its work runs off the window's thread."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QStandardPaths, Qt, QTimer
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from models.documents.classroom import Classroom
from models.documents.sheet import Item, Part, Sheet
from models.documents.text import Dialogue, Story
from models.iep.dates import term_name
from studio.jobs import Job
from studio.window.desk import Desk
from widgets.language import translated
from widgets.picker import Choice

if TYPE_CHECKING:
    from exporters.pages import Printable
    from widgets.pages.pack_dialog import PackDialog
    from widgets.pages.preview_dialog import PreviewDialog
    from widgets.pages.school_form_dialog import SchoolFormDialog
    from widgets.pages.sheet_dialog import SheetDialog

FOLDER_SETTING = "export/folder"
SETTLE_MS = 150
_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]+')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")


def file_name(title: str) -> str:
    """A title as a name that every system takes. It may be empty."""
    name = " ".join(_NOT_IN_A_NAME.sub(" ", title).split())[:60].strip(". ")
    return f"_{name}" if _DEVICE.match(name) else name


def _sheet_view(document: Story | Dialogue, classroom: Classroom | None) -> tuple[list[Part], list[Any], bytes | None]:
    from exporters.pages import worksheet
    from models.activities.items import marks, parts
    from studio.exporting import pdf_bytes

    sheet = worksheet(document, classroom)
    items: list[tuple[Item, list[str]]] = [(i, [flag.text for flag in marks(i, sheet.passage)]) for i in sheet.items]
    listed: list[Part] = [part for part in parts(document) if part not in ("cards", "booklet")]
    return listed, items, pdf_bytes([document], classroom) if document.text.strip() else None


def _preview(documents: Sequence["Printable"], classroom: Classroom | None) -> tuple[bytes, list[str], int]:
    from studio.exporting import marked_words, preview

    return *preview(documents, classroom), marked_words(documents, classroom)


def _export(*arguments: Any) -> int:
    from studio.exporting import export

    return export(*arguments)


class Pages(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.desk = desk

    def edit_sheet(
        self, document: Story | Dialogue, classroom: Classroom | None, on_changed: Callable[[Sheet], object]
    ) -> "SheetDialog":
        """Open the activities and page options. `on_changed` gets the sheet when she presses Done."""
        from widgets.pages.sheet_dialog import SheetDialog

        jobs = self.desk.jobs
        dialog = SheetDialog(self.desk.shell, document.sheet, isinstance(document, Story))
        settled = QTimer(dialog, interval=SETTLE_MS, singleShot=True)
        job: Job | None = None

        def show(view: tuple[list[Part], list[Any], bytes | None]) -> None:
            dialog.items.show_items(*view[:2])
            dialog.view.show_pdf(view[2])

        def refresh() -> None:
            nonlocal job
            job = jobs.call(_sheet_view, document.model_copy(update={"sheet": dialog.sheet}), classroom, on_result=show)

        dialog.changed.connect(lambda: jobs.cancel(job))
        dialog.changed.connect(settled.start)
        dialog.finished.connect(lambda: jobs.cancel(job))
        dialog.finished.connect(settled.stop)
        settled.timeout.connect(refresh)
        dialog.accepted.connect(lambda: on_changed(dialog.sheet))
        refresh()
        dialog.open()
        return dialog

    def preview(
        self, documents: Sequence["Printable"], classroom: Classroom | None = None, parent: QWidget | None = None
    ) -> "PreviewDialog":
        from widgets.pages.preview_dialog import PreviewDialog

        dialog = PreviewDialog(parent or self.desk.shell)

        def show(result: tuple[bytes, list[str], int]) -> None:
            data, missing, marked = result
            warnings = [self._marked(marked), self._missing(" ".join(missing[:8])) if missing else ""]
            dialog.show_pdf(data, " ".join(filter(None, warnings)))

        def fail(error: Exception) -> None:
            dialog.reject()
            self.desk.report(error)

        copies = [document.model_copy(deep=True) for document in documents]
        job = self.desk.jobs.call(_preview, copies, classroom, on_result=show, on_error=fail)
        dialog.finished.connect(lambda: self.desk.jobs.cancel(job))
        dialog.open()
        return dialog

    def _marked(self, count: int) -> str:
        return self.tr("Words that the class cannot read yet: {0}.").format(count) if count else ""

    def _missing(self, characters: str) -> str:
        return self.tr("No font on this PC has {0}, so a PDF shows a box there.").format(characters)

    def _ask_where(self, name: str, suffix: str, parent: QWidget | None, folder: Path | None = None) -> Path | None:
        """Without a folder it starts in the one last used, and remembers her choice."""
        usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        start = folder or Path(str(self.desk.settings.value(FOLDER_SETTING, usual)))
        start /= (name or self.tr("Untitled")) + suffix
        kind = self.tr("PDF (*.pdf)") if suffix == ".pdf" else self.tr("Word document (*.docx)")
        chosen, _ = QFileDialog.getSaveFileName(parent or self.desk.shell, self.tr("Save"), str(start), kind)
        if not chosen:
            return None
        path = Path(chosen)
        if not folder:
            self.desk.settings.setValue(FOLDER_SETTING, str(path.parent))
        if path.suffix.lower() == suffix:
            return path
        # She was not asked about replacing the file with the ending, so ask again with its full name.
        path = path.with_name(path.name + suffix)
        return self._ask_where(path.stem, suffix, parent, path.parent) if path.exists() else path

    def export(
        self,
        documents: Sequence["Printable"],
        suffix: str,
        classroom: Classroom | None,
        on_saved: Callable[[Path, str], object],
        parent: QWidget | None = None,
    ) -> None:
        """Ask where, and save as ".docx" or ".pdf". `on_saved` gets the path, and a sentence with any marks."""
        copies = [document.model_copy(deep=True) for document in documents]
        plan = copies[0] if copies[0].kind == "iep" else None
        title = copies[0].title if len(copies) == 1 else self.tr("Pack")
        name = file_name(f"{plan.pupil.name} {term_name(plan.start)} IEP" if plan else title)
        # A plan's folder may be named after its pupil, so it is never kept in the settings.
        if not (
            path := self._ask_where(name, suffix, parent, self.desk.my_documents.export_folder() if plan else None)
        ):
            return

        def saved(marked: int) -> None:
            on_saved(path, f"{self.tr('Saved {0}.').format(path.name)} {self._marked(marked)}".strip())
            if plan:
                self.desk.my_documents.exported()

        def write(despite_missing: bool) -> None:
            self.desk.jobs.call(_export, copies, path, classroom, despite_missing, on_result=saved, on_error=fail)

        def fail(error: Exception) -> None:
            from studio.exporting import MissingCharacters

            if not isinstance(error, MissingCharacters):
                self.desk.report(error)
                return
            buttons = QMessageBox.StandardButton.Save | QMessageBox.StandardButton.Cancel
            words = self._missing(error.named)
            box = QMessageBox(QMessageBox.Icon.Warning, self.tr("Missing characters"), words, buttons, self.desk.shell)
            box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            box.accepted.connect(lambda: write(despite_missing=True))
            box.open()

        write(despite_missing=False)

    def pack(self, document: Story | Dialogue, classroom: Classroom | None, ladder: list[Choice]) -> "PackDialog":
        """Open the pack dialog at the document's lesson or level, one of `ladder`. A story may be empty."""
        from studio.window.packing import Packing

        return Packing(self, document.model_copy(deep=True), classroom, ladder).dialog

    def school_form(self, form: str, on_chosen: Callable[[str], object]) -> "SchoolFormDialog":
        """`form` is the path in use, or "" for the standard form. `on_chosen` gets the same when she presses Done."""
        from exporters.placeholders import placeholders
        from exporters.school_form import EXAMPLE, check_form
        from studio.files import save
        from widgets.pages.school_form_dialog import SchoolFormDialog

        dialog = SchoolFormDialog(self.desk.shell, placeholders(), form)

        def choose() -> None:
            kind = self.tr("Word document (*.docx *.doc)")
            if chosen := QFileDialog.getOpenFileName(dialog, self.tr("Choose the form"), form, kind)[0]:
                job = self.desk.jobs.call(
                    check_form,
                    Path(chosen),
                    on_result=lambda _: dialog.show_form(chosen),
                    on_error=lambda error: dialog.problem.setText(translated(error)),
                )
                dialog.finished.connect(lambda: self.desk.jobs.cancel(job))

        def save_example() -> None:
            if path := self._ask_where(self.tr("Example form"), ".docx", dialog):
                save(EXAMPLE.read_bytes(), path)

        dialog.choose_asked.connect(choose)
        dialog.example_asked.connect(save_example)
        dialog.accepted.connect(lambda: on_chosen(dialog.form))
        dialog.open()
        return dialog
