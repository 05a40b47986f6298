"""Exporting documents as Word or PDF files."""

import os
from collections.abc import Sequence
from pathlib import Path

from exporters.blocks import Section
from exporters.pages import Printable, missing_characters, sections
from models.activities.items import marks, sheet_items
from models.activities.passage import Passage
from models.audience import checker_for
from models.documents.classroom import Classroom
from models.documents.iep import Iep
from models.documents.text import Dialogue
from models.errors import StudioError
from studio.files import not_written, save

ENDINGS = (".docx", ".pdf")


class MissingCharacters(StudioError):
    """No font has these characters. Nothing was written; export again with `despite_missing` to print boxes."""

    def __init__(self, characters: list[str]) -> None:
        self.named = ", ".join(f"{c} (U+{ord(c):04X})" for c in characters[:8]) + " and others" * (len(characters) > 8)
        super().__init__(f"No font on this PC has {self.named}: install one that does, or export to Word.")


def marked_words(documents: Sequence[Printable], classroom: Classroom | None = None) -> int:
    """How many words of the titles, the texts and her edited items the class cannot read."""
    count = 0
    for document in documents:
        if not isinstance(document, Iep):
            checker = checker_for(document, classroom)
            scene = document.scene if isinstance(document, Dialogue) else ""
            count += len(checker.check(f"{document.title}\n{scene}\n{document.text}").flags)
            if document.sheet.changes:
                passage = Passage(document, checker)
                count += sum(len(marks(item, passage)) for item in sheet_items(passage, classroom))
    return count


def _pages(documents: Sequence[Printable], classroom: Classroom | None) -> list[Section]:
    if not documents or any(not isinstance(each, Iep) and not each.text.strip() for each in documents):
        raise StudioError("There is no text to export yet: write or paste one first.")
    return list(sections(documents, classroom))


def _title(documents: Sequence[Printable]) -> str:
    """For the file's properties, where a pupil's name does not belong."""
    return "個別化教育計畫" if isinstance(documents[0], Iep) else documents[0].title


def pdf_bytes(documents: Sequence[Printable], classroom: Classroom | None = None) -> bytes:
    return preview(documents, classroom)[0]


def preview(documents: Sequence[Printable], classroom: Classroom | None = None) -> tuple[bytes, list[str]]:
    """The PDF, and the characters that it shows as boxes because no font has them."""
    from exporters import pdf

    pages = _pages(documents, classroom)
    return pdf.render(pages, _title(documents)), missing_characters(pages)


def check_destination(path: Path) -> None:
    """Refuse at once what would otherwise fail only after the writing."""
    if path.suffix.lower() not in ENDINGS:
        raise StudioError(f"{path.name or path} does not end in .docx or .pdf: give it one of those endings.")
    try:
        if not path.parent.is_dir():
            raise StudioError(f"The folder {path.parent} does not exist: make it or choose another.")
        if path.is_dir():
            raise StudioError(f"{path.name} is a folder: choose another name.")
        if path.exists() and not os.access(path, os.W_OK):
            raise StudioError(f"{path.name} is read-only: choose another name.")
    except OSError as error:
        raise not_written(path, error) from None


def file_bytes(
    documents: Sequence[Printable], path: Path, classroom: Classroom | None = None, despite_missing: bool = False
) -> bytes:
    """What `export` would write there."""
    check_destination(path)
    if path.suffix.lower() == ".pdf":
        data, missing = preview(documents, classroom)
        if missing and not despite_missing:
            raise MissingCharacters(missing)
        return data
    if len(documents) == 1 and isinstance(documents[0], Iep) and documents[0].school_form:
        from exporters.school_form import fill_form

        form = Path(documents[0].school_form)
        if form.exists() and path.exists() and form.samefile(path):
            raise StudioError(f"{path.name} is the school's blank form: choose another name for the filled one.")
        return fill_form(form, documents[0])
    from exporters import word

    return word.render(_pages(documents, classroom), _title(documents))


def export(
    documents: Sequence[Printable], path: Path, classroom: Classroom | None = None, despite_missing: bool = False
) -> int:
    """Write the documents into one file, by its ending. Returns how many of their words are marked."""
    save(file_bytes(documents, path, classroom, despite_missing), path)
    return marked_words(documents, classroom)
