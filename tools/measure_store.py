"""Time the store with ten years of work in it.

    python -m tools.measure_store TRANSCRIPT...

Each IEP holds all the transcripts that are given.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from models.documents.iep import Iep, Pupil
from models.documents.text import Story
from models.iep.transcripts import read_transcript
from studio.store.archive import Archive
from studio.store.backups import back_up
from studio.store.documents import Store
from studio.store.keys import new_recovery_key
from studio.store.restoring import check, restore

STORIES, PLANS, VERSIONS = 2000, 200, 10


def timed(name: str, work: Callable[[], object]) -> None:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    print(f"{name}: {time.perf_counter() - wall:.3f} s ({time.process_time() - cpu:.3f} s of processor time)")


def measure(folder: Path, paths: list[Path]) -> None:
    transcripts = [read_transcript(path) for path in paths]
    store = Store(folder / "one" / "store")
    store.vault.set_up(new_recovery_key(), "passphrase")
    for number in range(STORIES):
        store.save(Story(lesson="ufli:45", title=f"Story {number}", text="Sam has a ship in the shed. " * 20))
    for number in range(PLANS):
        plan = Iep(pupil=Pupil(name=f"學生{number}"), transcripts=transcripts)
        for version in range(VERSIONS):
            store.save(plan.model_copy(update={"pass_mark": str(version)}), milestone=True)
    size, characters = store.database.path.stat().st_size, sum(len(each.text) for each in transcripts)
    print(f"{STORIES} stories, {PLANS} IEPs of {characters} characters in {VERSIONS} versions: {size / 1e6:.0f} MB")
    timed("Save an IEP", lambda: store.save(plan))
    timed("List", store.entries)
    timed("Search", lambda: store.entries("座位"))
    timed("Check", lambda: check(store))
    timed("Unlock", lambda: store.vault.unlock("passphrase"))
    timed("Back up", lambda: back_up(store, folder / "backup"))
    archive = Archive(folder / "backup")
    archive.unlock("passphrase")
    timed("Restore", lambda: restore(Store(folder / "other" / "store"), archive))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), [Path(name) for name in sys.argv[1:]])
