"""Adding a backup to the store, and starting again from a damaged one."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from models.documents.iep import Iep
from models.errors import StudioError
from studio.store.archive import Archive
from studio.store.backups import AutomaticBackups
from studio.store.documents import Store, insert
from studio.store.errors import Damaged, NotSetUp
from studio.store.records import PRIVATE, Record, body_of, parse, record_of, unpack


@dataclass
class Restored:
    added: set[str] = field(default_factory=set)
    """The documents that were missing, in the bin, or older here."""
    unchanged: set[str] = field(default_factory=set)
    unreadable: int = 0
    """Versions that were already damaged when they were backed up."""
    key_adopted: bool = False
    set_aside: Path | None = None
    """Where a damaged store was moved."""


def check(store: Store) -> None:
    """Raise `Damaged` if the store is, or if it has vanished although it was backed up."""
    store.database.check()
    store.vault.locks()
    if not store.database.seen and AutomaticBackups(store).files():
        raise store.database.damaged()


def restore(store: Store, backup: Archive) -> Restored:
    """Add an unlocked backup's documents, all or none. Of two versions the later is current, and both are kept.

    Raises `Locked` or `NotSetUp`, with nothing changed, if pupil records here must first be opened or given a key.
    """
    assert backup.key, "unlock it first"
    result, header = Restored(), backup.header
    backup.check()
    try:
        check(store)
    except Damaged:
        if header.handed_over:  # it cannot stand in for her own records
            raise
        result.set_aside = _set_aside(store)
    locks = store.vault.locks()
    # Her own key comes with her backup, so her printed recovery key still works. A colleague's key never does.
    result.key_adopted = not locks and "recovery" in header.locks.wrapped
    key = backup.key if result.key_adopted or (locks and locks.fits(backup.key)) else store.vault.key
    if not key and any(record.kind == PRIVATE for record in backup.records()):
        if not locks:
            raise NotSetUp("Pupil records must be set up on this PC before one can be added.")
        key = store.vault.open_key()
    with store.database.writing() as connection:
        if result.key_adopted:
            store.vault.adopt(connection, header.locks)
        _merge(connection, _recoded(backup.records(), backup.key, key, result, header.handed_over), result)
    store.vault.key = key
    if header.lines:
        AutomaticBackups(store).inherit(backup)
    if result.set_aside:
        _salvage(store, result.set_aside, result)
    return result


def start_again(store: Store) -> Restored:
    """With no backup to restore: move the damaged store aside, and take from it whatever can still be read."""
    result = Restored(set_aside=_set_aside(store))
    with store.database.writing():
        pass
    if result.set_aside:
        _salvage(store, result.set_aside, result)
    return result


def _recoded(
    records: Iterable[Record], source: bytes | None, target: bytes | None, result: Restored, handed_over: bool = False
) -> Iterator[Record]:
    for record in records:
        private = record.kind == PRIVATE
        try:
            document = parse(unpack(record.body, record.id, source if private else None))
        except Damaged:
            document = None
        if not document or (document.id, document.kind) != record[:2]:
            result.unreadable += 1
            continue
        if handed_over and isinstance(document, Iep):
            document.school_form = ""  # a path from another PC, which could name a server
        recoded = record_of(document, body_of(document), record.saved, record.kept, target if private else None)
        yield recoded._replace(binned=record.binned)


def _merge(connection: sqlite3.Connection, records: Iterable[Record], result: Restored) -> None:
    for document_id, versions in groupby(records, lambda record: record.id):
        here = {
            saved for (saved,) in connection.execute("SELECT saved FROM versions WHERE document = ?", [document_id])
        }
        for record in versions:
            insert(connection, record)  # over the same version here, which may be damaged
        newest = max(here, default=0.0)
        if here and record.saved not in here:
            query = "UPDATE versions SET kept = 1 WHERE document = ? AND saved IN (?, ?)"
            connection.execute(query, (document_id, newest, record.saved))
        query = "UPDATE documents SET binned = 0 WHERE id = ? AND binned AND NOT ?"
        unbinned = connection.execute(query, (document_id, record.binned)).rowcount
        (result.added if record.saved > newest or unbinned else result.unchanged).add(document_id)


def _set_aside(store: Store) -> Path | None:
    path = store.database.path
    aside = path.with_name(f"damaged {time.strftime('%Y-%m-%d %H%M%S')} {time.time_ns() % 10**6}.sqlite")
    try:
        # A journal that stayed behind would be played into the new store.
        for ending in ("-journal", ""):
            with suppress(FileNotFoundError):
                path.with_name(path.name + ending).rename(aside.with_name(aside.name + ending))
    except OSError as error:
        raise StudioError(f"The damaged store in {path.parent} cannot be moved aside ({error.strerror}).") from None
    store.database.seen = False
    store.vault.lock()
    return aside if aside.exists() else None


def _salvage(store: Store, path: Path, result: Restored) -> None:
    """Work done since the backup is usually still readable in the damaged file."""
    old = Store(path)
    ids, locks = store.ids(), None
    with suppress(StudioError):
        locks = old.vault.locks()
    with suppress(StudioError):
        ids = list(dict.fromkeys(old.ids() + ids))
    key = store.vault.key
    with store.database.writing() as connection:
        own = store.vault.locks_in(connection)
        if locks and not own:
            store.vault.adopt(connection, own := locks)
        same_key = bool(own and locks and own.public == locks.public)
        newest = dict(connection.execute("SELECT document, max(saved) FROM versions GROUP BY document"))
        for document_id in ids:
            with suppress(Damaged):
                records = list(old.records([document_id]))
                if records and records[0].kind == PRIVATE and not key:
                    # They cannot be checked while pupil records are closed, so they replace nothing.
                    newer = [each for each in records if each.saved > newest.get(document_id, 0)]
                    _merge(connection, newer if same_key else [], result)
                else:
                    _merge(connection, _recoded(records, key, key, Restored()), result)
