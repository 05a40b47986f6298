"""Worksheets, class lists and goal ladders as plain files that a colleague can add to her own documents."""

from pathlib import Path

from models.documents.base import new_id
from models.documents.classroom import Classroom
from models.documents.iep import Iep
from models.documents.ladders import OwnLadders
from models.errors import StudioError
from studio.files import save
from studio.store.documents import Store
from studio.store.errors import Damaged
from studio.store.records import DOCUMENT_LIMIT, PRIVATE, Stored, label_of, parse

ENDING = ".lesson"


def as_text(document: Stored) -> str:
    """For reading, not for adding to a store."""
    if isinstance(document, Iep):
        from models.iep.sections import form_text

        parts = [form_text(document)]
    elif isinstance(document, Classroom):
        lists = document.names, document.heart_words, [listed.word for listed in document.words]
        parts = [*map(", ".join, lists), document.sequence]
    elif isinstance(document, OwnLadders):
        parts = [f"{ladder.need}\n{ladder.annual}\n{ladder.steps}" for ladder in document.ladders]
    else:
        parts = [document.text]
    return "\n\n".join(filter(None, [label_of(document).title, *parts]))


def share(document: Stored, path: Path) -> None:
    """A story's class stays behind, because a class holds children's names."""
    if document.kind == PRIVATE:
        raise StudioError("An IEP is never shared as a plain file: hand the pupil over, which encrypts it.")
    save(document.model_dump_json(indent=1, exclude={"id", "classroom"}).encode(), path)


def read_shared(path: Path) -> Stored:
    try:
        with path.open("rb") as file:
            data = file.read(DOCUMENT_LIMIT + 1)
    except OSError as error:
        raise StudioError(f"{path} cannot be read ({error.strerror}).") from None
    if len(data) > DOCUMENT_LIMIT:
        raise StudioError(f"{path.name} is over {DOCUMENT_LIMIT >> 20} MB, the limit for a shared document.")
    try:
        document = parse(data.removeprefix(b"\xef\xbb\xbf"))
    except Damaged:
        document = None
    if not document or document.kind == PRIVATE:
        raise StudioError(f"{path.name} is not a story, dialogue or class that was shared from Lesson Studio.")
    return document


def add_shared(store: Store, path: Path) -> Stored:
    """It replaces nothing of hers: it becomes a new document or, if it is goal ladders, joins her own."""
    document = read_shared(path)
    document.id = new_id()
    if isinstance(document, OwnLadders):
        for own in store.own_ladders()[:1]:
            known = {ladder.id for ladder in own.ladders}
            own.ladders += [ladder for ladder in document.ladders if ladder.id not in known]
            document = own
    store.save(document, milestone=True)
    return document
