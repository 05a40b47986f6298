"""Saving, finding and binning documents, with their earlier versions."""

import json
import sqlite3
import time
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from models.documents.base import new_id
from models.documents.ladders import OwnLadders
from models.errors import StudioError
from studio.folders import home
from studio.store.database import Database
from studio.store.errors import Damaged
from studio.store.records import PRIVATE, Label, Record, Stored, body_of, label_of, parse, record_of, unpack, words_in
from studio.store.vault import Vault

FILE_NAME = "documents.sqlite"
SECONDS_A_VERSION = 180
RECENT_VERSIONS = 20
DAYS_OF_VERSIONS = 30
_LARGE_CUT = 40
"""A save that is this many bytes shorter than the last leaves the last behind as a version."""
_CURRENT = """FROM documents JOIN versions ON document = id
    AND saved = (SELECT max(saved) FROM versions WHERE document = id)"""


@dataclass(frozen=True)
class Entry:
    id: str
    kind: str
    saved: float
    binned: bool
    title: str
    about: str
    pupil: str


class Store:
    """Any thread may call it. Nothing is made on disk until something is saved."""

    def __init__(self, path: Path | None = None) -> None:
        self.database = Database(path or home() / FILE_NAME)
        self.folder = self.database.path.parent
        self.vault = Vault(self.database)
        self._drafts: dict[str, tuple[float, float]] = {}
        """When the version that this copy of the app may still write over was begun, and last saved."""

    def save(self, document: Stored, milestone: bool = False) -> None:
        """Saves that follow each other closely share a version. A milestone has one of its own."""
        key, body = self.key_for(document.kind), body_of(document)
        with self.database.writing() as connection:
            last, before = self._newest(connection, document.id, key)
            if body == before:
                return
            # A clock that was set back must not put new work behind old.
            now = max(time.time(), last + 0.001)
            begun, mine = self._drafts.get(document.id, (0.0, -1.0))
            if milestone or mine != last or now - begun > SECONDS_A_VERSION or len(before) - len(body) > _LARGE_CUT:
                begun = now
            else:
                _drop_versions(connection, document.id, [last])
            insert(connection, record_of(document, body, now, not last, key))
            connection.execute("UPDATE documents SET binned = 0 WHERE id = ?", (document.id,))
            _thin(connection, document.id)
        self._drafts[document.id] = (begun, now if last and not milestone else -1.0)

    def load(self, document_id: str, saved: float | None = None) -> Stored:
        """The document as it stands, or as it was saved at one of the times that `versions` gives."""
        with self.database.reading() as connection:
            row = connection.execute(
                """SELECT kind, body FROM documents JOIN versions ON document = id
                WHERE id = ? AND saved = coalesce(?, saved) ORDER BY saved DESC LIMIT 1""",
                (document_id, saved),
            ).fetchone()
        if not row:
            raise StudioError("No saved document has that id: it may have been deleted.")
        return parse(unpack(row[1], document_id, self.key_for(row[0])))

    def all(self, kind: str) -> list[Stored]:
        """Every document of a kind that is not in the bin, newest first."""
        return [self.load(entry.id) for entry in self.entries() if entry.kind == kind and not entry.binned]

    def own_ladders(self) -> list[OwnLadders]:
        return [each for each in self.all("ladders") if isinstance(each, OwnLadders)]

    def entries(self, search: str = "") -> list[Entry]:
        """Newest first, with the bin, and without pupil records while they are closed.

        A search reads each document afresh: an index would hold pupils' words in the clear.
        """
        key, wanted = self.vault.key, _folded(search).split()
        found = []
        with self.database.reading() as connection:
            rows = connection.execute(
                f"SELECT id, kind, saved, binned, label, {'body' if wanted else 'NULL'} {_CURRENT}"
                " WHERE kind != ? OR ?",
                (PRIVATE, key is not None),
            )
            for document_id, kind, saved, binned, label, body in rows:
                own_key = key if kind == PRIVATE else None
                shown, text = Label("?", "", ""), ""
                with suppress(Damaged):  # it is still listed, so that she can reach its earlier versions
                    shown = Label(*json.loads(unpack(label, document_id, own_key)))
                    if wanted:
                        words = words_in(json.loads(unpack(body, document_id, own_key)))
                        text = _folded("\n".join([shown.title, *words]))
                if all(word in text for word in wanted):
                    found.append(Entry(document_id, kind, saved, bool(binned), *shown))
        return sorted(found, key=lambda entry: -entry.saved)

    def pupil_records(self) -> int:
        """How many there are, whether or not they are open."""
        with self.database.reading() as connection:
            return connection.execute("SELECT count(*) FROM documents WHERE kind = ?", (PRIVATE,)).fetchone()[0]

    def records_of_pupil(self, document_id: str) -> list[Entry]:
        """Every plan of the pupil whose plan this is, in the bin too.

        The name must agree as well as the id: a duplicate that she renamed is another child's plan.
        """
        self.vault.open_key()
        entries = self.entries()
        chosen = next((entry for entry in entries if entry.id == document_id and entry.kind == PRIVATE), None)
        if not chosen:
            raise StudioError("No saved IEP has that id.")
        return [
            each for each in entries if (each.kind, each.pupil, each.about) == (PRIVATE, chosen.pupil, chosen.about)
        ]

    def versions(self, document_id: str) -> list[float]:
        """When each version was saved, newest first."""
        with self.database.reading() as connection:
            return [saved for saved, _ in _versions(connection, document_id)]

    def duplicate(self, document_id: str, title: str = "{0} (2)") -> Stored:
        original = self.load(document_id)
        copy = original.model_copy(update={"id": new_id(), "title": title.format(label_of(original).title)})
        self.save(copy)
        return copy

    def set_binned(self, document_id: str, binned: bool) -> None:
        with self.database.writing() as connection:
            connection.execute("UPDATE documents SET binned = ? WHERE id = ?", (binned, document_id))

    def erase(self, document_ids: Collection[str]) -> None:
        """Remove every version from this file. SQLite's secure_delete overwrites the pages that they free."""
        with self.database.writing() as connection:
            connection.executemany("DELETE FROM documents WHERE id = ?", [(each,) for each in document_ids])

    def ids(self) -> list[str]:
        with self.database.reading() as connection:
            return [document_id for (document_id,) in connection.execute("SELECT id FROM documents")]

    def records(self, document_ids: Iterable[str]) -> Iterator[Record]:
        """Every version as it is stored. No lock is held between documents, so saving goes on meanwhile."""
        for document_id in document_ids:
            with self.database.reading() as connection:
                rows = connection.execute(
                    """SELECT id, kind, binned, saved, kept, label, body FROM documents JOIN versions ON document = id
                    WHERE id = ? ORDER BY saved""",
                    (document_id,),
                ).fetchall()
            yield from map(Record._make, rows)

    def key_for(self, kind: str) -> bytes | None:
        return self.vault.open_key() if kind == PRIVATE else None

    @staticmethod
    def _newest(connection: sqlite3.Connection, document_id: str, key: bytes | None) -> tuple[float, bytes]:
        row = connection.execute(f"SELECT saved, body {_CURRENT} WHERE id = ?", (document_id,)).fetchone()
        if not row:
            return 0.0, b""
        try:
            return row[0], unpack(row[1], document_id, key)
        except Damaged:
            return row[0], b""


def insert(connection: sqlite3.Connection, record: Record) -> None:
    connection.execute("INSERT OR IGNORE INTO documents VALUES (?, ?, ?)", record[:3])
    connection.execute(
        """INSERT INTO versions VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (document, saved) DO UPDATE SET label = excluded.label, body = excluded.body""",
        (record.id, *record[3:]),
    )


def _versions(connection: sqlite3.Connection, document_id: str) -> list[tuple[float, bool]]:
    query = "SELECT saved, kept FROM versions WHERE document = ? ORDER BY saved DESC"
    return connection.execute(query, (document_id,)).fetchall()


def _drop_versions(connection: sqlite3.Connection, document_id: str, times: list[float]) -> None:
    query = "DELETE FROM versions WHERE document = ? AND saved = ? AND NOT kept"
    connection.executemany(query, [(document_id, saved) for saved in times])


def _thin(connection: sqlite3.Connection, document_id: str) -> None:
    """Beyond the recent versions, keep the last one of each of the latest days on which she worked."""
    older = [saved for saved, _ in _versions(connection, document_id)[RECENT_VERSIONS:]]
    daily: dict[tuple[int, ...], float] = {}
    for saved in older:
        daily.setdefault(time.localtime(saved)[:3], saved)
    spared = list(daily.values())[:DAYS_OF_VERSIONS]
    _drop_versions(connection, document_id, [saved for saved in older if saved not in spared])


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
