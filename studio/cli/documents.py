"""The commands for saved documents and their backups."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from models.errors import StudioError
from studio.cli.iep import plan_json

if TYPE_CHECKING:
    from studio.store.documents import Store
    from studio.store.records import Stored

documents = typer.Typer(help="List, show and pass on saved documents.")
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Id = Annotated[str, typer.Argument(metavar="ID", help="An id from `documents list`.")]


@documents.command("list")
def list_documents(
    as_json: AsJson = False,
    search: Annotated[str, typer.Option(help="Only the documents that hold these words.")] = "",
) -> None:
    """List saved documents, newest first. Exits with 2, after the others, if pupil records stay locked."""
    from studio.store.scripting import checked_store, unlock

    store = checked_store()
    try:
        if store.pupil_records():
            unlock(store)
    finally:
        for entry in store.entries(search):
            if not entry.binned:
                shown = {"id": entry.id, "kind": entry.kind, "title": entry.title}
                print(json.dumps(shown) if as_json else f"{entry.id}  {entry.kind:8}  {entry.title}")


@documents.command()
def show(document_id: Id, as_json: AsJson = False) -> None:
    """Print one saved document."""
    from studio.store.records import label_of
    from studio.store.sharing import as_text

    _, document = _loaded(document_id)
    if not as_json:
        print(as_text(document))
        return
    keys = document.model_dump(mode="json")
    if document.kind == "iep":
        keys |= plan_json(document)
    print(json.dumps({**keys, "title": label_of(document).title}))


@documents.command()
def share(
    document_id: Id, file: Annotated[Path, typer.Argument(help="The file to write, such as Fish.lesson.")]
) -> None:
    """Write a story, a dialogue or a class as a plain file for a colleague."""
    from studio.store import sharing

    sharing.share(_loaded(document_id)[1], file)


@documents.command()
def add(file: Annotated[Path, typer.Argument(help="A file from `documents share`.")]) -> None:
    """Save a colleague's story, dialogue or class as a new document, and print its id."""
    from studio.store.scripting import checked_store
    from studio.store.sharing import add_shared

    print(add_shared(checked_store(), file).id)


@documents.command("hand-over")
def hand_over(document_id: Id, file: Annotated[Path, typer.Argument(help="The encrypted file to write.")]) -> None:
    """Write every plan of one IEP's pupil for the next teacher, who opens it with `restore`."""
    import os

    from studio.store import backups
    from studio.store.scripting import BACKUP_PASSPHRASE, file_passphrase

    # Her own passphrase must never become the one that she tells a colleague.
    if not os.environ.get(BACKUP_PASSPHRASE, "").strip():
        raise StudioError(f"Set {BACKUP_PASSPHRASE} to the passphrase that the next teacher will be given.")
    count = backups.hand_over(_loaded(document_id)[0], document_id, file, file_passphrase())
    print(f"Plans handed over in {file.name}: {count}.", file=sys.stderr)


def backup(file: Annotated[Path, typer.Argument(help="The file to write, such as school.lsbackup.")]) -> None:
    """Write every saved document, with its versions, into one encrypted file."""
    from studio.store.backups import back_up
    from studio.store.scripting import PASSPHRASE, checked_store, file_passphrase, unlock

    store, passphrase = checked_store(), file_passphrase()
    locks = store.vault.locks()
    if locks and passphrase:
        unlock(store)
    count = back_up(store, file, passphrase)
    if passphrase:
        opens = "The passphrase opens it."
    elif locks:
        opens = "The recovery key or the pupil records' passphrase opens it."
    else:
        opens = f"It has no pupil records, and anyone can open it unless {PASSPHRASE} is set."
    print(f"Documents backed up in {file.name}: {count}. {opens}", file=sys.stderr)


def restore(file: Annotated[Path, typer.Argument(help="A backup, or a pupil's hand-over file.")]) -> None:
    """Add a backup's documents to those that are here. Nothing that is here is lost."""
    from studio.store import restoring
    from studio.store.archive import Archive
    from studio.store.documents import Store
    from studio.store.errors import Locked, NotSetUp
    from studio.store.scripting import PASSPHRASE, file_passphrase, open_pupil_records

    store, archive = Store(), Archive(file)
    try:
        archive.unlock(file_passphrase())
    except Locked:
        if file_passphrase():
            raise
        raise Locked(f"{file.name} is encrypted: set {PASSPHRASE} to its passphrase or recovery key.") from None
    try:
        result = restoring.restore(store, archive)
    except (Locked, NotSetUp):
        open_pupil_records(store)
        result = restoring.restore(store, archive)
    if result.key_adopted:
        store.vault.renew_keyring()
    said = f"Documents restored: {len(result.added)}. Already here: {len(result.unchanged - result.added)}."
    if result.unreadable:
        said += f" Damaged versions left out: {result.unreadable}."
    if result.set_aside:
        said += f" The damaged store is kept as {result.set_aside}."
    print(said, file=sys.stderr)


def _loaded(document_id: str) -> "tuple[Store, Stored]":
    from studio.store.errors import Locked
    from studio.store.scripting import checked_store, unlock

    store = checked_store()
    try:
        return store, store.load(document_id)
    except Locked:
        unlock(store)
        return store, store.load(document_id)
