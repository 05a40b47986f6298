"""The SQLite file: its format, its transactions, and what its failures mean to a teacher."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from models.errors import StudioError
from studio.store.errors import Damaged

FORMAT = 1
_APPLICATION = int.from_bytes(b"LeSt")
_SCHEMA = (
    "CREATE TABLE keys (locks TEXT NOT NULL)",
    "CREATE TABLE documents (id TEXT PRIMARY KEY, kind TEXT NOT NULL, binned INTEGER NOT NULL DEFAULT 0)",
    # The body is last, so that listing titles does not read it.
    """CREATE TABLE versions (
        document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
        saved REAL NOT NULL,
        kept INTEGER NOT NULL,
        label BLOB NOT NULL,
        body BLOB NOT NULL,
        PRIMARY KEY (document, saved))""",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
)
# The default rollback journal stays: write-ahead logging is not safe on a network drive.
_SETTINGS = ("foreign_keys = ON", "secure_delete = ON", "synchronous = EXTRA", "temp_store = MEMORY")
_SECONDS_TO_WAIT = 10


class Database:
    """Each transaction has its own connection, so any thread may use it and a drive that comes back just works."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.seen = False
        """Whether the store has been there. If it then goes, its drive is away, and no new one takes its place."""

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A store that does not exist reads as an empty one, and is not made."""
        with self._explained():
            if self.seen or self.path.exists():
                with self._connected("BEGIN") as connection:
                    if self._has_format(connection):
                        yield connection
                        return
            with closing(sqlite3.connect(":memory:")) as empty:
                _create(empty)
                yield empty

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of it is on the disk afterwards, or none of it."""
        with self._explained():
            if not self.seen:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                if not self.path.exists():
                    self.path.touch(0o600)
            with self._connected("BEGIN IMMEDIATE") as connection:
                if not self._has_format(connection):
                    _create(connection)
                yield connection
                connection.execute("COMMIT")
                self.seen = True

    def check(self) -> None:
        """Read every page, and raise `Damaged` if one is wrong."""
        with self.reading() as connection:
            if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise self.damaged()

    def damaged(self) -> Damaged:
        return Damaged(f"The saved documents in {self.path.parent} are damaged: restore the last backup.")

    @contextmanager
    def _connected(self, begin: str) -> Iterator[sqlite3.Connection]:
        # Path.as_uri would make a network drive's server the address's host, which SQLite refuses.
        place = quote(self.path.as_posix(), safe="/:", errors="surrogateescape")
        address = f"file://{'' if place.startswith('/') else '/'}{place}?mode=rw"
        with closing(sqlite3.connect(address, _SECONDS_TO_WAIT, isolation_level=None, uri=True)) as connection:
            for setting in _SETTINGS:
                connection.execute(f"PRAGMA {setting}")
            connection.execute(begin)
            yield connection

    def _has_format(self, connection: sqlite3.Connection) -> bool:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise StudioError("The saved documents are from a newer Lesson Studio: update this one to open them.")
        if version == FORMAT and connection.execute("PRAGMA application_id").fetchone() == (_APPLICATION,):
            self.seen = True
            return True
        if self.seen or version or connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise self.damaged()
        return False

    @contextmanager
    def _explained(self) -> Iterator[None]:
        folder = self.path.parent
        try:
            yield
        except OSError as error:
            raise StudioError(f"The documents folder {folder} cannot be used ({error.strerror}).") from None
        except UnicodeDecodeError:
            raise self.damaged() from None
        except sqlite3.DatabaseError as error:
            match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF:
                case sqlite3.SQLITE_FULL:
                    cause = f"The disk that holds {folder} is full: free some space."
                case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                    cause = f"The documents folder {folder} is read-only: ask for the right to write there."
                case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                    cause = "Another copy of Lesson Studio is using the saved documents: try again in a moment."
                case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_IOERR:
                    cause = f"The documents folder {folder} cannot be used: its drive is away, full or read-only."
                case _:
                    raise self.damaged() from None
            raise StudioError(cause) from None


def _create(connection: sqlite3.Connection) -> None:
    for statement in _SCHEMA:
        connection.execute(statement)
