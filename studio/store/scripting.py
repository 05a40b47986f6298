"""The store as a command sees it: nobody is asked anything, and secrets come from the environment."""

import os
import sys
from contextlib import suppress

from models.errors import StudioError
from studio.store.backups import AutomaticBackups
from studio.store.documents import Store
from studio.store.errors import Damaged, Locked, NoKeyring
from studio.store.keys import new_recovery_key
from studio.store.records import PRIVATE, Stored
from studio.store.restoring import check

PASSPHRASE = "LESSON_STUDIO_PASSPHRASE"
BACKUP_PASSPHRASE = "LESSON_STUDIO_BACKUP_PASSPHRASE"


def passphrase() -> str:
    return os.environ.get(PASSPHRASE, "").strip()


def file_passphrase() -> str:
    return os.environ.get(BACKUP_PASSPHRASE, "").strip() or passphrase()


def unlock(store: Store) -> None:
    """The keyring is tried too, because the passphrase that is set may be meant for a backup."""
    with suppress(Locked):
        return store.vault.unlock(passphrase())
    with suppress(Locked):
        return store.vault.unlock()
    if passphrase():
        raise Locked(f"{PASSPHRASE} is neither the passphrase nor the recovery key of the pupil records.")
    locks = store.vault.locks()
    if locks and "keyring" in locks.wrapped:
        raise Locked(f"The keyring does not hold the key to the pupil records: set {PASSPHRASE} to the recovery key.")
    raise Locked(f"Pupil records are locked: set {PASSPHRASE} to their passphrase or recovery key.")


def open_pupil_records(store: Store) -> None:
    """Unlock them or, where there are none yet, make their key and show the recovery key, this once."""
    if store.vault.locks():
        return unlock(store)
    recovery_key = new_recovery_key()
    try:
        store.vault.set_up(recovery_key, passphrase())
    except NoKeyring:
        raise StudioError(f"This PC has no working keyring: set {PASSPHRASE} to protect pupil records.") from None
    except Locked:  # another command made the key a moment ago
        return unlock(store)
    print(f"Recovery key for pupil records, shown only now; print or save it: {recovery_key}", file=sys.stderr)
    return None


def checked_store() -> Store:
    """The store, unless it is damaged: then the message names the backup to restore."""
    store = Store()
    try:
        check(store)
    except Damaged:
        if latest := AutomaticBackups(store).latest():
            raise Damaged(f'The saved documents are damaged; to recover: lesson-studio restore "{latest}"') from None
        raise
    return store


def save(document: Stored) -> None:
    """What `--save` does."""
    store = checked_store()
    if document.kind == PRIVATE:
        open_pupil_records(store)
    store.save(document)
    try:
        AutomaticBackups(store).run()
    except StudioError as error:
        print(f"Saved, but with no automatic backup. {error}", file=sys.stderr)
