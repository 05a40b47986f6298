"""How long the window and a command take to start."""

import subprocess
import sys
import time
from collections.abc import Iterator
from statistics import median

from models.documents.text import Story
from studio.store.documents import FILE_NAME, Store
from studio.window.desk import SETTINGS_FILE
from tools.benchmark.bench import Bench
from tools.benchmark.samples import ROOT, command
from tools.benchmark.table import Against, line, shown, timed

_RUNS = 5


def _until_usable(*arguments: str) -> float:
    started = time.perf_counter()
    words = [sys.executable, "-m", "tools.benchmark.first_mark", *arguments]
    with subprocess.Popen(words, stdout=subprocess.PIPE, cwd=ROOT) as child:
        if not (child.stdout and child.stdout.readline()):
            raise RuntimeError("The window did not open.")
        return time.perf_counter() - started


def _beside_empty(what: str) -> str:
    pairs = [(_until_usable(), _until_usable("empty")) for _ in range(_RUNS)]
    ours, empty = map(median, zip(*pairs, strict=True))
    return Against("an empty window", 2).line(what, ours, empty)


def start(bench: Bench) -> Iterator[str]:
    # With no settings, the window would open on the first run's question.
    (settings := bench.folder / SETTINGS_FILE).touch()
    yield _beside_empty("Start, to a typed word with its mark")
    # It has no marked word, so the first mark is still the typed word's.
    story = Story(lesson="ufli:45", title="The Ship", text="Sam had a red ship. It was in the shed.\n" * 8)
    Store(bench.folder / FILE_NAME).save(story)
    settings.write_text(f"[library]\nstory={story.id}\n", encoding="utf-8")
    yield _beside_empty("The same, reopening her story")
    settings.write_bytes(b"")
    (bench.folder / FILE_NAME).unlink()
    (text := bench.folder / "line.txt").write_text("Sam has a beautiful ship.", encoding="utf-8")
    for option, audience in (("--lesson", "ufli:45"), ("--level", "cn:L2")):
        seconds = median(timed(command, "check", text, option, audience) for _ in range(_RUNS))
        yield line(f"`lesson-studio check {option}` on one line", shown(seconds))
