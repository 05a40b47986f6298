"""How long the window and a command take to start."""

import subprocess
import sys
import time
from collections.abc import Iterator
from statistics import median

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


def start(bench: Bench) -> Iterator[str]:
    # With no settings, the window would open on the first run's question.
    (bench.folder / SETTINGS_FILE).touch()
    pairs = [(_until_usable(), _until_usable("empty")) for _ in range(_RUNS)]
    ours, empty = map(median, zip(*pairs, strict=True))
    yield Against("an empty window", 2).line("Start, to a typed word with its mark", ours, empty)
    (text := bench.folder / "line.txt").write_text("Sam has a beautiful ship.", encoding="utf-8")
    for option, audience in (("--lesson", "ufli:45"), ("--level", "cn:L2")):
        seconds = median(timed(command, "check", text, option, audience) for _ in range(_RUNS))
        yield line(f"`lesson-studio check {option}` on one line", shown(seconds))
