"""The store, with ten years of work in it."""

from collections.abc import Iterator

from models.documents.iep import Iep, Pupil
from models.documents.text import Story
from models.iep.transcripts import read_transcript
from studio.store.archive import Archive
from studio.store.backups import back_up
from studio.store.documents import Store
from studio.store.keys import new_recovery_key
from studio.store.restoring import check, restore
from tools.benchmark.bench import Bench
from tools.benchmark.samples import TRANSCRIPTS
from tools.benchmark.table import line, shown, timed

_STORIES, _PLANS, _VERSIONS = 2000, 200, 10


def store(bench: Bench) -> Iterator[str]:
    transcripts = [read_transcript(path) for path in TRANSCRIPTS[:5]]
    full, backup = Store(bench.folder / "one" / "store"), bench.folder / "backup"
    full.vault.set_up(new_recovery_key(), "passphrase")
    for number in range(_STORIES):
        full.save(Story(lesson="ufli:45", title=f"Story {number}", text="Sam has a ship in the shed. " * 20))
    for number in range(_PLANS):
        plan = Iep(pupil=Pupil(name=f"學生{number}"), transcripts=transcripts)
        for version in range(_VERSIONS):
            full.save(plan.model_copy(update={"pass_mark": str(version)}), milestone=True)
    size = shown(full.database.path.stat().st_size / 1e6, "MB")
    yield line(f"{_STORIES:,} stories, and {_PLANS} IEPs in {_VERSIONS} versions", size)
    yield line("Save an IEP", shown(timed(full.save, plan)))
    yield line("List", shown(timed(full.entries)))
    yield line("Search", shown(timed(full.entries, "座位")))
    yield line("Check", shown(timed(check, full)))
    yield line("Unlock", shown(timed(full.vault.unlock, "passphrase")))
    yield line("Back up", shown(timed(back_up, full, backup)))
    archive = Archive(backup)
    archive.unlock("passphrase")
    yield line("Restore", shown(timed(restore, Store(bench.folder / "other" / "store"), archive)))
