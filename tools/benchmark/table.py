"""One comparison, and its line of the Markdown table."""

import time
from collections.abc import Callable
from dataclasses import dataclass

HEADING = "| What | Lesson Studio | Against | Ratio | Target | Met |\n|---|---|---|---|---|---|"


def shown(value: float, unit: str = "s") -> str:
    if unit != "s":
        return f"{value:,.1f} {unit}" if value < 100 else f"{value:,.0f} {unit}"
    return f"{value:.2f} s" if value >= 1 else shown(1000 * value, "ms")


def line(what: str, ours: str, against: str = "", ratio: str = "", target: str = "", met: bool | None = None) -> str:
    verdict = {True: "yes", False: "**no**", None: ""}[met]
    return "| " + " | ".join([what, ours, against, ratio, target, verdict]) + " |"


@dataclass(frozen=True)
class Against:
    """What a figure is compared with, and the ratio to reach."""

    name: str
    target: float | None = None
    unit: str = "s"
    """A time should stay under its target, and anything else should reach it."""

    def line(self, what: str, ours: float, theirs: float) -> str:
        ratio, target, met = ours / theirs, "", None
        if self.target:
            lower = self.unit == "s"
            target = f"at {'most' if lower else 'least'} {self.target:g}"
            met = ratio <= self.target if lower else ratio >= self.target
        against = f"{shown(theirs, self.unit)}, {self.name}"
        return line(what, shown(ours, self.unit), against, f"{ratio:.2f}", target, met)


def timed(work: Callable[..., object], *args: object) -> float:
    started = time.perf_counter()
    work(*args)
    return time.perf_counter() - started
