"""The rows that one visit to the window gives."""

from collections.abc import Iterator

from tools.benchmark.bench import Bench
from tools.benchmark.samples import FROM_THE_LIBRARY
from tools.benchmark.table import Against, line, shown

_STALL, _AT_ONCE, _SPARE_MEGABYTES = 0.05, 0.1, 800


def _beside_plain(bench: Bench, figure: str, what: str, against: Against) -> Iterator[str]:
    for order, draft, plain in zip(FROM_THE_LIBRARY, bench.visit["drafts"], bench.plain_drafts, strict=True):
        name = what.format(**order._asdict(), **draft)
        yield against.line(name, draft[figure], getattr(plain, figure))


def library(bench: Bench) -> Iterator[str]:
    what = "Finished {kind} ({origin}), {audience}, {words} words, in the window"
    return _beside_plain(bench, "whole", what, Against("plain call", 0.5))


def first_words(bench: Bench) -> Iterator[str]:
    return _beside_plain(bench, "first", "First words of a {kind}, {audience}", Against("its first token", 0.5))


def another(bench: Bench) -> Iterator[str]:
    wait = bench.visit["another"]
    yield line("Another, after ten seconds of reading", shown(wait), target="already there", met=wait < _AT_ONCE)


def stalls(bench: Bench) -> Iterator[str]:
    for job, stall in bench.visit["stalls"].items():
        yield line(f"Longest stall while {job}", shown(stall), target=f"under {_STALL * 1000:g} ms", met=stall < _STALL)
    if not bench.visit["whole"]:
        raise RuntimeError("The visit to the window ended early, so the stalls and the memory are of only a part.")


def memory(bench: Bench) -> Iterator[str]:
    peak, files = bench.visit["memory"] / 1e6, sum(path.stat().st_size for path in (bench.chat, bench.encoder)) / 1e6
    yield line(
        "Peak memory (PSS), all processes",
        shown(peak, "MB"),
        f"{shown(files, 'MB')}, the models' files",
        f"{peak - files:+,.0f} MB",
        f"at most {_SPARE_MEGABYTES} MB more",
        peak - files <= _SPARE_MEGABYTES,
    )
