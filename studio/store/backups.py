"""Making backups: on request, for one pupil's next teacher, and automatically."""

import hashlib
import re
import secrets
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from models.errors import StudioError
from studio.files import UNFINISHED, not_written, save
from studio.store import archive
from studio.store.documents import Store
from studio.store.keys import Locks, new_key
from studio.store.records import pack, unpack

RECENT_BACKUPS, DAILY_BACKUPS, MONTHLY_BACKUPS = 5, 7, 12
SET_ASIDE = "damaged *.sqlite*"
"""Damaged stores, which are kept beside the new one."""
_NAME = re.compile(r"Lesson Studio (\d{4}-\d\d-\d\d \d{6}) ([0-9a-f]{8})" + re.escape(archive.ENDING))
_STAMP = "%Y-%m-%d %H%M%S"
_SECONDS_TO_WRITE = 3600


def back_up(store: Store, path: Path, passphrase: str = "") -> int:
    """Write everything into one file, and count the documents.

    Whatever opens the pupil records opens the file, and so does `passphrase`, for which they must be open.
    """
    ids = store.ids()
    if not ids:
        raise StudioError(f"No documents are saved in {store.folder} yet, so there is nothing to back up.")
    _refuse_store(store, path)
    locks = store.vault.locks()
    if not locks:
        key = new_key()
        locks = Locks.of(key).adding("file" if passphrase else "open", key, passphrase)
    elif passphrase:
        locks = locks.adding("file", store.vault.open_key(), passphrase)
    archive.write(path, locks, store.records(ids), lines=AutomaticBackups(store).ledger.lines)
    return len(ids)


def hand_over(store: Store, document_id: str, path: Path, passphrase: str) -> int:
    """Write the plans of one pupil under a key of their own, so that the file opens nothing else of hers.

    Earlier versions and the bin stay behind: they hold what she chose to take out.
    """
    if not passphrase.strip():
        raise StudioError("A hand-over file needs a passphrase.")
    _refuse_store(store, path)
    ids = [each.id for each in store.records_of_pupil(document_id) if not each.binned or each.id == document_id]
    own, key = store.vault.open_key(), new_key()
    records = [
        record._replace(
            binned=False,
            label=pack(unpack(record.label, record.id, own), record.id, key),
            body=pack(unpack(record.body, record.id, own), record.id, key),
        )
        for record in {record.id: record for record in store.records(ids)}.values()
    ]
    archive.write(path, Locks.of(key).adding("file", key, passphrase), records, handed_over=True)
    return len(ids)


def _refuse_store(store: Store, path: Path) -> None:
    if path.resolve() == store.database.path.resolve():
        raise StudioError(f"{path.name} is the store itself: choose another name.")


class Ledger(BaseModel):
    """Kept beside the store, not in it, so that a damaged store's backups can be found."""

    folder: Path | None = None
    earlier_folders: list[Path] = []
    lines: list[str] = []
    """This store's line of backups first, then those of the stores that were restored into it."""
    state: str = ""
    """A digest of the store as it was last backed up."""
    to_erase: dict[Path, list[str]] = {}
    """Documents deleted for good while a backup folder was out of reach."""


class AutomaticBackups:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._file = store.folder / "backups.json"
        self.own_folder = store.folder / "backups"

    @property
    def ledger(self) -> Ledger:
        try:
            ledger = Ledger.model_validate_json(self._file.read_bytes())
        except (OSError, ValueError):
            ledger = Ledger()
        # The store's own folder holds no one else's backups, so its lines are known even without a ledger.
        ledger.lines = list(dict.fromkeys(ledger.lines + [line for _, line, _ in _listed(self.own_folder)]))
        return ledger

    @property
    def folder(self) -> Path:
        return self.ledger.folder or self.own_folder

    def choose(self, folder: Path) -> None:
        """Send backups there from now on. It is refused unless a file can be written in it."""
        if not folder.is_absolute():
            raise StudioError("Choose a folder for the automatic backups.")
        trial = folder / f".{secrets.token_hex(6)}{UNFINISHED}"
        try:
            folder.mkdir(exist_ok=True)
            trial.write_bytes(b"trial")
            trial.unlink()
        except OSError as error:
            raise StudioError(f"Backups cannot be written in {folder} ({error.strerror}): choose another.") from None
        ledger = self.ledger
        if ledger.folder and ledger.folder not in ledger.earlier_folders:
            ledger.earlier_folders.append(ledger.folder)
        ledger.folder, ledger.state = folder, ""
        locks = self._store.vault.locks()
        for _, line, path in _listed(folder):
            with suppress(StudioError):
                if locks and line not in ledger.lines and archive.Archive(path).header.locks.public == locks.public:
                    ledger.lines.append(line)
        self._keep(ledger)

    def files(self) -> list[Path]:
        """This store's backups in every folder that it has used, newest first."""
        ledger = self.ledger
        found = [each for folder in self._folders(ledger) for each in _listed(folder) if each[1] in ledger.lines]
        return [path for _, _, path in sorted(found, reverse=True)]

    def latest(self) -> Path | None:
        """The newest one that is whole."""
        for path in self.files():
            with suppress(StudioError):
                archive.Archive(path).check()
                return path
        return None

    def run(self) -> Path | None:
        """Back up if anything has changed, and thin out the old backups."""
        self._erase_pending()
        ledger, state = self.ledger, self._state()
        folder = ledger.folder or self.own_folder
        if not state or (state == ledger.state and any(line in ledger.lines for _, line, _ in _listed(folder))):
            return None
        self._store.database.check()  # a damaged store must not push out the good backups
        if not ledger.lines:
            ledger.lines = [secrets.token_hex(4)]
            self._keep(ledger)
        path = folder / f"Lesson Studio {time.strftime(_STAMP)} {ledger.lines[0]}{archive.ENDING}"
        try:
            folder.mkdir(exist_ok=True)
        except OSError as error:
            raise not_written(path, error) from None
        back_up(self._store, path)
        self._keep(self.ledger.model_copy(update={"state": state}))
        _thin(folder, ledger.lines, path)
        return path

    def inherit(self, restored: archive.Archive) -> None:
        """Take on the automatic backups of a store that was restored here, so that they roll on and can be erased."""
        ledger = self.ledger
        ledger.lines = list(dict.fromkeys(restored.header.lines + ledger.lines))
        folder = restored.path.absolute().parent
        if _NAME.fullmatch(restored.path.name) and folder not in self._folders(ledger):
            if ledger.folder:
                ledger.earlier_folders.append(folder)
            else:
                ledger.folder = folder
        self._keep(ledger)

    def delete_for_good(self, document_ids: Collection[str]) -> list[Path]:
        """Erase documents from the store and its automatic backups. Returns the folders that must wait."""
        ledger = self.ledger
        for folder in self._folders(ledger):
            ledger.to_erase[folder] = [*ledger.to_erase.get(folder, []), *document_ids]
        self._keep(ledger)
        self._store.erase(document_ids)
        return self._erase_pending()

    def _erase_pending(self) -> list[Path]:
        ledger = self.ledger
        if not ledger.to_erase:
            return []
        present = set(self._store.ids())
        for folder, ids in list(ledger.to_erase.items()):
            gone = set(ids) - present  # she may have restored one since
            with suppress(OSError, StudioError):
                if folder == self.own_folder or folder.is_dir():
                    for _, line, path in _listed(folder):
                        if gone and line in ledger.lines:
                            archive.erase(path, gone)
                    _remove_unfinished(folder)
                    del ledger.to_erase[folder]
        self._keep(ledger)
        return list(ledger.to_erase)

    def delete_plans(self, document_ids: Collection[str]) -> list[Path]:
        """The same for IEPs. Damaged stores go too, as no pupil can be picked out of one."""
        waiting = self.delete_for_good(document_ids)
        for damaged in self._store.folder.glob(SET_ASIDE):
            damaged.unlink()
        return waiting

    def _folders(self, ledger: Ledger) -> list[Path]:
        return list(dict.fromkeys(filter(None, [ledger.folder, *ledger.earlier_folders, self.own_folder])))

    def _state(self) -> str:
        with self._store.database.reading() as connection:
            query = "SELECT id, binned, max(saved) FROM documents JOIN versions ON document = id GROUP BY id"
            rows = connection.execute(query).fetchall()
            locks = connection.execute("SELECT locks FROM keys").fetchall()
        return hashlib.sha256(repr((rows, locks)).encode()).hexdigest() if rows else ""

    def _keep(self, ledger: Ledger) -> None:
        with suppress(OSError):  # saving says why
            self._store.folder.mkdir(parents=True, exist_ok=True)
        save(ledger.model_dump_json(indent=1).encode(), self._file)


def made_at(path: Path) -> float:
    """When an automatic backup was made."""
    match = _NAME.fullmatch(path.name)
    return time.mktime(time.strptime(match[1], _STAMP)) if match else path.stat().st_mtime


def _listed(folder: Path) -> list[tuple[str, str, Path]]:
    """The time, the line and the path of each automatic backup in a folder, newest first."""
    with suppress(OSError):
        return sorted(((m[1], m[2], p) for p in folder.iterdir() if (m := _NAME.fullmatch(p.name))), reverse=True)
    return []


def _thin(folder: Path, lines: list[str], newest: Path) -> None:
    own = [(stamp, path) for stamp, line, path in _listed(folder) if line in lines]
    spared = {newest}
    for width, count in ((None, RECENT_BACKUPS), (len("2027-01-02"), DAILY_BACKUPS), (len("2027-01"), MONTHLY_BACKUPS)):
        latest: dict[str, Path] = {}
        for stamp, path in own:
            latest.setdefault(stamp[:width], path)
        spared.update(list(latest.values())[:count])
    with suppress(OSError):
        for _, path in own:
            if path not in spared:
                path.unlink()
        _remove_unfinished(folder, _SECONDS_TO_WRITE)


def _remove_unfinished(folder: Path, older_than: float = 0) -> None:
    """What a power cut left of a backup that was being written."""
    for path in folder.glob(f".{'[0-9a-f]' * 12}{UNFINISHED}"):
        if not older_than or time.time() - path.stat().st_mtime > older_than:
            path.unlink()
