"""Opening and closing pupil records, and changing what opens them."""

import sqlite3

from studio.store.database import Database
from studio.store.errors import Locked, NoKeyring, NotSetUp
from studio.store.keys import Locks, new_key


class Vault:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.key: bytes | None = None
        """The data key, while pupil records are open."""

    def locks(self) -> Locks | None:
        """None until pupil records are set up."""
        with self._database.reading() as connection:
            return self.locks_in(connection)

    def locks_in(self, connection: sqlite3.Connection) -> Locks | None:
        if row := connection.execute("SELECT locks FROM keys").fetchone():
            try:
                return Locks.model_validate_json(row[0])
            except ValueError:
                raise self._database.damaged() from None
        if connection.execute("SELECT 1 FROM documents WHERE kind = 'iep'").fetchone():
            raise self._database.damaged()
        return None

    def set_up(self, recovery_key: str, passphrase: str = "") -> None:
        """Make the data key, once. Without a passphrase the keyring holds it."""
        self._refuse_second_key(self.locks())
        key = new_key()
        locks = _protected(Locks.of(key).adding("recovery", key, recovery_key), key, passphrase)
        with self._database.writing() as connection:
            self.adopt(connection, locks)
        self.key = key

    def adopt(self, connection: sqlite3.Connection, locks: Locks) -> None:
        self._refuse_second_key(self.locks_in(connection))
        connection.execute("INSERT INTO keys VALUES (?)", (locks.model_dump_json(),))

    def unlock(self, secret: str = "") -> None:
        """Open pupil records with a passphrase or the recovery key or, given neither, with the keyring."""
        locks = self._existing()
        if key := locks.open(secret):
            self.key = key
        elif secret:
            raise Locked("That is neither the passphrase nor the recovery key of these pupil records.")
        elif "keyring" in locks.wrapped:
            raise Locked("This login no longer holds the key to the pupil records: the recovery key opens them.")
        else:
            raise Locked("Pupil records are locked: the passphrase or the recovery key opens them.")

    def lock(self) -> None:
        self.key = None

    def open_key(self) -> bytes:
        if key := self.key:
            return key
        raise Locked("Pupil records are closed: open them first.")

    def protect(self, passphrase: str = "") -> None:
        """From now on open with this passphrase or, given none, with the keyring. The recovery key stays."""
        before = self._existing()
        self._replace(_protected(before.without("keyring", "passphrase", "file"), self.open_key(), passphrase))
        if passphrase and "keyring" in before.wrapped:
            before.forget_keyring()

    def renew_keyring(self) -> bool:
        """After a recovery, let the login open the records again, if it did before and it can."""
        locks = self._existing()
        renewed = locks.adding_keyring(self.open_key()) if "keyring" in locks.wrapped else None
        if renewed:
            self._replace(renewed)
        return renewed is not None

    def replace_recovery_key(self, recovery_key: str) -> None:
        self._replace(self._existing().adding("recovery", self.open_key(), recovery_key))

    def _replace(self, locks: Locks) -> None:
        with self._database.writing() as connection:
            connection.execute("UPDATE keys SET locks = ?", (locks.model_dump_json(),))

    def _existing(self) -> Locks:
        if locks := self.locks():
            return locks
        raise NotSetUp("Pupil records have not been set up on this PC yet.")

    @staticmethod
    def _refuse_second_key(locks: Locks | None) -> None:
        if locks:
            raise Locked("Pupil records already have a key: open them with the passphrase or the recovery key.")


def _protected(locks: Locks, key: bytes, passphrase: str) -> Locks:
    if passphrase.strip():
        return locks.adding("passphrase", key, passphrase)
    if held := locks.adding_keyring(key):
        return held
    raise NoKeyring("This PC has no working keyring, so pupil records need a passphrase.")
