"""Reading the tables under resources/."""

from collections.abc import Iterator
from pathlib import Path

RESOURCES = Path(__file__).resolve().parent.parent / "resources"


def lines(name: str) -> Iterator[str]:
    """The lines of a resource, without blanks and # comments."""
    for line in (RESOURCES / name).read_text(encoding="utf-8").splitlines():
        if line.strip() and not line.startswith("#"):
            yield line


def rows(name: str) -> Iterator[dict[str, str]]:
    """The rows of a tab-separated resource, keyed by its header. Missing cells are empty."""
    table = lines(name)
    header = next(table).split("\t")
    for line in table:
        cells = line.split("\t")
        yield dict(zip(header, cells + [""] * (len(header) - len(cells)), strict=True))


def words(name: str) -> list[str]:
    """The words of a resource that is only a list of words."""
    return [word for line in lines(name) for word in line.split()]
