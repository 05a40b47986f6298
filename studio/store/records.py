"""Documents as the bytes that are stored: compressed JSON, sealed if it is about a pupil."""

import json
import re
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, NamedTuple

from pydantic import Field, TypeAdapter

from models.documents.classroom import Classroom
from models.documents.iep import Iep
from models.documents.ladders import OwnLadders
from models.documents.text import Dialogue, Story
from models.errors import StudioError
from studio.store.errors import Damaged
from studio.store.keys import seal, unseal

Stored = Story | Dialogue | Classroom | Iep | OwnLadders
PRIVATE = "iep"
"""The kind that is encrypted. Transcripts live inside it."""
DOCUMENT_LIMIT = 32 * 2**20
"""Bytes of JSON in one document."""
_DOCUMENT_FORMAT = 1
_LONGEST_TITLE = 120
_NOT_WORDS = {"id", "kind", "wording", "status", "domain", "finding", "transcript", "classroom", "model", "sheet"}
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class Label(NamedTuple):
    """What a list shows of a document without opening it."""

    title: str
    about: str
    """The lesson, the level or the pupil's name."""
    pupil: str


class Record(NamedTuple):
    """One version of a document, as the store and its backups hold it."""

    id: str
    kind: str
    binned: bool
    saved: float
    kept: bool
    """Whether thinning out old versions must spare it."""
    label: bytes
    body: bytes


def label_of(document: Stored) -> Label:
    title, about, pupil = document.title.strip(), "", ""
    if isinstance(document, Iep):
        from models.iep.dates import term_name

        about, pupil = document.pupil.name, document.pupil.id
        title = title or f"{about} {term_name(document.start)}".strip()
    elif isinstance(document, Story | Dialogue):
        about = document.audience
        title = title or document.text.strip()[:40].partition("\n")[0]
    return Label(" ".join(title.split())[:_LONGEST_TITLE], about[:_LONGEST_TITLE], pupil)


def as_json(value: object) -> bytes:
    # Half of a surrogate pair, which a bad paste can leave, has no UTF-8 and must not stop a save.
    return _HALF_CHARACTER.sub("\ufffd", json.dumps(value, ensure_ascii=False, default=str)).encode()


def body_of(document: Stored) -> bytes:
    body = as_json(document.model_dump())
    if len(body) > DOCUMENT_LIMIT:
        raise StudioError(f"This document is over {DOCUMENT_LIMIT >> 20} MB, too large to save: split it.")
    return body


def pack(data: bytes, document_id: str, key: bytes | None) -> bytes:
    packed = zlib.compress(data, 3)
    return seal(key, packed, document_id) if key else packed


def unpack(packed: bytes, document_id: str, key: bytes | None) -> bytes:
    try:
        stream = zlib.decompressobj()
        data = stream.decompress(unseal(key, packed, document_id) if key else packed, DOCUMENT_LIMIT + 1)
    except (ValueError, TypeError, zlib.error):
        raise _damaged() from None
    if not stream.eof:
        raise _damaged()
    return data


def record_of(document: Stored, body: bytes, saved: float, kept: bool, key: bytes | None) -> Record:
    label = pack(as_json(label_of(document)), document.id, key)
    return Record(document.id, document.kind, False, saved, kept, label, pack(body, document.id, key))


@cache
def _adapter() -> TypeAdapter[Stored]:
    return TypeAdapter(Annotated[Stored, Field(discriminator="kind")])


def parse(body: bytes) -> Stored:
    try:
        document = _adapter().validate_json(body)
    except ValueError:  # its message would quote the document
        raise _damaged() from None
    if document.version > _DOCUMENT_FORMAT:
        raise StudioError("This document is from a newer Lesson Studio: update this one to open it.")
    return document


def words_in(value: Any) -> Iterator[str]:
    """The strings of a document's JSON that a teacher would search for."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from words_in(item)
    elif isinstance(value, dict):
        yield from words_in([item for name, item in value.items() if name not in _NOT_WORDS])


def _damaged() -> Damaged:
    return Damaged("This saved document is damaged: open an earlier version or restore a backup.")
