"""The backup file: a header, one encrypted frame for each version of a document, and a checksum.

It is read and written a frame at a time, so memory does not grow with it. A frame starts with a hash of its
document's id, which lets a pupil be erased from a backup without its key.
"""

import hashlib
import json
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints

from models.errors import StudioError
from studio.files import replacing
from studio.store.errors import Locked
from studio.store.keys import Locks, seal, unseal
from studio.store.records import DOCUMENT_LIMIT, Record

ENDING = ".lsbackup"
BACKUP_LIMIT = 2 * 2**30
"""Bytes in a backup file."""
_FORMAT = 1
_FIRST_LINE = re.compile(rb"Lesson Studio backup (\d{1,4})\n")
_LARGEST_FRAME = DOCUMENT_LIMIT + 2**20
_TAG = 16

Line = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{8}$")]
"""Names the automatic backups that one store made."""


class Header(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    locks: Locks
    once: bytes
    handed_over: bool = False
    lines: list[Line] = []


class BadBackup(StudioError):
    """The file is not a whole backup."""


def write(
    path: Path, locks: Locks, records: Iterable[Record], handed_over: bool = False, lines: Iterable[str] = ()
) -> None:
    """It needs no secret: the file's key is agreed with the public half of the data key."""
    file_key, once = locks.new_file_key()
    header = Header(locks=locks, once=once, handed_over=handed_over, lines=list(lines)).model_dump_json().encode()

    def frame(record: Record) -> bytes:
        facts = json.dumps([*record[:5], len(record.label)]).encode()
        tag = _tag(record.id)
        return tag + seal(file_key, b"".join((facts, b"\n", record.label, record.body)), _purpose(header, tag))

    _write_frames(path, chain([header], map(frame, records)))


class Archive:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._header = next(_frames(path), b"")
        try:
            self.header = Header.model_validate_json(self._header)
        except ValueError:
            raise _damaged(path) from None
        self.key: bytes | None = None

    def check(self) -> None:
        for _ in _frames(self.path):
            pass

    def unlock(self, secret: str = "", known_key: bytes | None = None) -> None:
        """With the open store's key if it is the same, with a passphrase or recovery key, or with the keyring."""
        locks = self.header.locks
        if known_key and locks.fits(known_key):
            self.key = known_key
        else:
            self.key = locks.open(secret) or (None if secret and "open" not in locks.wrapped else locks.open())
        if not self.key:
            self.check()
            cause = "That does not open" if secret else "A passphrase or recovery key is needed to open"
            raise Locked(f"{cause} {self.path.name}" + (": check the passphrase or recovery key." if secret else "."))

    def records(self) -> Iterator[Record]:
        """Raises `BadBackup`, perhaps only at the end, unless the file is whole."""
        assert self.key, "unlock it first"
        frames = _frames(self.path)
        next(frames)
        try:
            file_key = self.header.locks.file_key(self.key, self.header.once)
            for frame in frames:
                opened = unseal(file_key, frame[_TAG:], _purpose(self._header, frame[:_TAG]))
                facts, _, blobs = opened.partition(b"\n")
                document_id, kind, binned, saved, kept, cut = json.loads(facts)
                yield Record(document_id, kind, bool(binned), float(saved), bool(kept), blobs[:cut], blobs[cut:])
        except (ValueError, TypeError):
            raise _damaged(self.path) from None


def erase(path: Path, document_ids: Collection[str]) -> None:
    """Rewrite a backup without these documents. One too damaged to rewrite, and so to restore, is deleted."""
    tags = tuple(map(_tag, document_ids))
    try:
        if any(frame.startswith(tags) for frame in _frames(path)):
            _write_frames(path, (frame for frame in _frames(path) if not frame.startswith(tags)))
    except BadBackup:
        with suppress(FileNotFoundError):
            path.unlink()


def _tag(document_id: str) -> bytes:
    return hashlib.sha256(document_id.encode()).digest()[:_TAG]


def _purpose(header: bytes, tag: bytes) -> str:
    return hashlib.sha256(header + tag).hexdigest()


def _damaged(path: Path) -> BadBackup:
    return BadBackup(f"{path.name} is damaged or was not copied whole: use another copy or an earlier backup.")


def _write_frames(path: Path, frames: Iterable[bytes]) -> None:
    digest = hashlib.sha256()
    with replacing(path) as file:
        file.write(b"Lesson Studio backup %d\n" % _FORMAT)
        for frame in frames:
            digest.update(frame)
            file.write(len(frame).to_bytes(4) + frame)
            if file.tell() + 4 + digest.digest_size > BACKUP_LIMIT:
                raise StudioError(f"The backup would be over {BACKUP_LIMIT >> 30} GB: empty the bin and try again.")
        file.write(bytes(4) + digest.digest())


def _frames(path: Path) -> Iterator[bytes]:
    digest = hashlib.sha256()
    try:
        if path.stat().st_size > BACKUP_LIMIT:
            raise StudioError(f"{path.name} is over {BACKUP_LIMIT >> 30} GB, the limit for a backup.")
        with path.open("rb") as file:
            if not (first := _FIRST_LINE.fullmatch(file.readline(32))):
                raise BadBackup(f"{path.name} is not a Lesson Studio backup.")
            if int(first[1]) > _FORMAT:
                raise StudioError(f"{path.name} is from a newer Lesson Studio: update this one to restore it.")
            while size := int.from_bytes(file.read(4)):
                if size > _LARGEST_FRAME or len(frame := file.read(size)) != size:
                    raise _damaged(path)
                digest.update(frame)
                yield frame
            if file.read(digest.digest_size + 1) != digest.digest():
                raise _damaged(path)
    except OSError as error:
        raise StudioError(f"{path} cannot be read ({error.strerror}).") from None
