"""The shipped vocabulary levels, and the grades that the picker offers."""

from dataclasses import dataclass
from functools import cache

from models import tables
from models.errors import StudioError


@dataclass(frozen=True)
class Level:
    id: str
    label: str
    grades: tuple[str, ...]
    """The picker's choices that mean this level, such as "China, grade 5"."""
    source: str
    grammar: frozenset[str]
    """The keys of the grammar that the level allows."""
    turn_words: int
    """The most words that one turn of a dialogue should have."""

    @property
    def family(self) -> str:
        return self.id.partition(":")[0]

    @property
    def british(self) -> bool:
        """Whether its textbooks write colour and mum."""
        return self.family == "cn"


@cache
def grades() -> dict[str, str]:
    """The picker's choices in order, each with the id of its level."""
    return {row["label"]: row["level"] for row in tables.rows("vocabulary/grades.tsv")}


@cache
def levels() -> list[Level]:
    found = []
    taught: dict[str, frozenset[str]] = {}
    for row in tables.rows("vocabulary/levels.tsv"):
        name = row["id"].partition(":")[0]
        taught[name] = taught.get(name, frozenset()) | frozenset(row["grammar"].split())
        choices = tuple(label for label, level in grades().items() if level == row["id"])
        found.append(Level(row["id"], row["label"], choices, row["source"], taught[name], int(row["turn_words"])))
    return found


def find_level(level_id: str) -> Level:
    for level in levels():
        if level.id.lower() == level_id.strip().lower():
            return level
    raise StudioError(f"There is no level {level_id!r}: choose from {', '.join(level.id for level in levels())}.")


@cache
def family_of(level: Level) -> list[Level]:
    """The levels of the same curriculum, easiest first."""
    return [other for other in levels() if other.family == level.family]


@cache
def added_words(level: Level) -> tuple[str, ...]:
    """The headwords and phrases that the level adds to those before it."""
    return tuple(line.strip() for line in tables.lines(f"vocabulary/tiers/{level.id.replace(':', '-')}.txt"))


def level_words(level: Level) -> list[str]:
    """Every headword and phrase of the level, easiest first."""
    family = family_of(level)
    return [word for earlier in family[: family.index(level) + 1] for word in added_words(earlier)]
