"""Each job at its usual size, and at ten times that."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from models.documents.text import Story
from models.vocabulary.lists import read_list
from studio.store.documents import Store
from tools.benchmark.bench import Bench
from tools.benchmark.samples import TRANSCRIPTS, command, random_text, vocabulary
from tools.benchmark.table import Against, timed


def _file(folder: Path, text: str) -> Path:
    (path := folder / "sample.txt").write_text(text, encoding="utf-8")
    return path


def _check(folder: Path, size: int) -> float:
    return timed(command, "check", _file(folder, random_text(Random(size), size)), "--lesson", "ufli:45", "--json")


def _check_level(folder: Path, size: int) -> float:
    return timed(command, "check", _file(folder, random_text(Random(size), size)), "--level", "cn:L2", "--json")


def _import(folder: Path, size: int) -> float:
    words = enumerate(Random(size).sample(vocabulary(), size))
    path = _file(folder, "word,unit\n" + "\n".join(f"{word},{1 + index // 25}" for index, word in words))
    return min(timed(read_list, path) for _ in range(3))


def _plan(folder: Path, size: int) -> float:
    speech = "".join(path.read_text(encoding="utf-8") for path in TRANSCRIPTS)[:size]
    return timed(command, "iep", _file(folder, speech), "--model", "none", "--json")


def _export(folder: Path, size: int) -> float:
    text, out = _file(folder, random_text(Random(size), size)), folder / "sheet.pdf"
    return timed(command, "export", text, "--lesson", "ufli:45", "--activities", "all", "--out", out)


def _search(folder: Path, size: int) -> float:
    store, dice, words = Store(folder / f"store{size}"), Random(size), vocabulary()
    for number in range(size):
        store.save(Story(lesson="ufli:45", title=f"Story {number}", text=" ".join(dice.choices(words, k=100))))
    return min(timed(store.entries, "garden") for _ in range(3))


_JOBS: list[tuple[str, int, Callable[[Path, int], float]]] = [
    ("`lesson-studio check --lesson`, {:,} words", 2000, _check),
    ("`lesson-studio check --level`, {:,} words", 2000, _check_level),
    ("Import a list of {:,} words", 250, _import),
    ("`lesson-studio iep`, {:,} characters", 1000, _plan),
    ("`lesson-studio export`, {:,} words", 200, _export),
    ("Search {:,} documents", 100, _search),
]


def sizes(bench: Bench) -> Iterator[str]:
    for what, usual, seconds in _JOBS:
        small, large = seconds(bench.folder, usual), seconds(bench.folder, 10 * usual)
        yield Against(f"for {usual:,}", 12).line(what.format(10 * usual), large, small)
