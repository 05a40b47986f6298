"""The cue words of a clause: what it is about, and what part it plays in the conversation."""

from functools import cache
from typing import NamedTuple

from models import tables
from models.iep.characters import fold

_LONGEST = 7


class Cue(NamedTuple):
    domain: str
    role: str


def cues_in(folded: str) -> list[Cue]:
    """The cues of folded words, in order. A cue inside a longer one does not count: 沒問題 is not a 問題."""
    table = _table()
    found: list[Cue] = []
    covered = 0
    for start in range(len(folded)):
        for end in range(min(len(folded), start + _LONGEST), max(start, covered), -1):
            if folded[start:end] in table:
                found += table[folded[start:end]]
                covered = end
                break
    return found


def roles_in(text: str) -> set[str]:
    return {cue.role for cue in cues_in(fold(text))}


def domains_in(text: str) -> set[str]:
    return {cue.domain for cue in cues_in(fold(text)) if cue.domain}


@cache
def _table() -> dict[str, list[Cue]]:
    table: dict[str, list[Cue]] = {}
    for row in tables.rows("iep/finder/cues.tsv"):
        for word in fold(row["words"]).split():
            table.setdefault(word, []).append(Cue(row["domain"], row["role"]))
    return table
