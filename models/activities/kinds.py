"""Things of one kind, such as colours or pets, from which a question's wrong choices come."""

from functools import cache
from typing import NamedTuple

from models import tables
from models.vocabulary.forms import inflections


class Kind(NamedTuple):
    name: str
    countable: bool
    groups: list[list[str]]
    after: list[str]


@cache
def kinds() -> dict[str, tuple[Kind, bool]]:
    """Each form in lower case, with its kind and whether it is a plural."""
    found: dict[str, tuple[Kind, bool]] = {}
    for row in tables.rows("activities/kinds.tsv"):
        groups = [group.split("/") for group in row["words"].split()]
        kind = Kind(row["kind"], row["form"] == "count", groups, row["after"].split())
        for word in (word.lower() for group in kind.groups for word in group):
            found.setdefault(word, (kind, False))
            if kind.countable:
                found.setdefault(plural_of(word), (kind, True))
    return found


def plural_of(word: str) -> str:
    return inflections(word).get("NNS", (word,))[0]


def kind_of(word: str) -> str:
    return kinds()[word][0].name if word in kinds() else ""
