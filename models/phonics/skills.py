"""What a sequence can teach: spellings, affixes and word shapes."""

import re
from dataclasses import dataclass
from functools import cache

from models import tables
from models.phonics.sounds import Sounds, is_vowel, parse_sounds, readings

_CONSONANT, _VOWEL = "[bcdfghjklmnpqrstvwxz]", "[aeiouy]"
# A syllable is open before nothing, a vowel, or consonants that can start the next syllable.
_OPEN = "(?!Ce$)($|V|(C|[cpst]h|qu|[bcdfgpt]r|[bcfgpt]l)V)"
_BEFORE_SILENT_E = re.compile("([bcdfgklmnpstvz]|th|st|ng|ch|ph)e$")


def expand(pattern: str) -> str:
    """A table's pattern, with its C, V and OPEN, as a regular expression."""
    return pattern.replace("[Cw]", "C").replace("OPEN", _OPEN).replace("C", _CONSONANT).replace("V", _VOWEL)


@dataclass(frozen=True)
class Spelling:
    letters: str
    """As they stand in the word: only the a of a_e."""
    sounds: Sounds
    needs: tuple[str, ...]
    silent_e: bool = False
    before: re.Pattern[str] | None = None
    after: re.Pattern[str] | None = None

    @property
    def syllables(self) -> int:
        return min(sum(map(is_vowel, self.sounds)), 1 + (len(self.letters) > 3))

    def fits(self, word: str, start: int) -> bool:
        end = start + len(self.letters)
        return (
            word.startswith(self.letters, start)
            and (not self.silent_e or bool(_BEFORE_SILENT_E.match(word, end)))
            and (not self.before or bool(self.before.search(word, 0, start)))
            and (not self.after or bool(self.after.match(word, end)))
        )


@dataclass(frozen=True)
class Affix:
    letters: str
    prefix: bool
    readings: list[Sounds]
    skill: str
    base: re.Pattern[str]
    inflection: bool


def pair(letters: str, sounds: Sounds) -> str:
    """The name of the skill of reading these letters as these sounds."""
    return f"{letters}={' '.join(sounds)}"


def own_spelling(skill: str) -> Spelling:
    """A spelling that a teacher's sequence gives in full, such as eau=OW."""
    letters, sounds = skill.split("=")
    return Spelling(letters.removesuffix("_e"), parse_sounds(sounds), (skill,), letters.endswith("_e"))


@cache
def _spelling_rows() -> list[dict[str, str]]:
    return list(tables.rows("phonics/spellings.tsv"))


def _own_skill(row: dict[str, str]) -> str:
    return pair(row["letters"], readings(row["sounds"])[0])


@cache
def spellings() -> tuple[Spelling, ...]:
    found = []
    for row in _spelling_rows():
        before, _, after = expand(row["where"]).partition("_")
        found += [
            Spelling(
                row["letters"].removesuffix("_e"),
                sounds,
                tuple(row["needs"].split(", ")) if row["needs"] else (_own_skill(row),),
                row["letters"].endswith("_e"),
                re.compile(before + "$") if before else None,
                re.compile(after) if after else None,
            )
            for sounds in readings(row["sounds"])
        ]
    return tuple(found)


@cache
def affixes() -> list[Affix]:
    return [
        Affix(
            row["affix"].strip("-"),
            row["affix"].endswith("-"),
            readings(row["sounds"]),
            row["skill"],
            re.compile(f"({row['base']})$"),
            bool(row["inflection"]),
        )
        for row in tables.rows("phonics/affixes.tsv")
    ]


@cache
def skill_names() -> dict[str, str]:
    """Every known skill, with what a teacher calls it."""
    names = {_own_skill(row): row["name"] or row["letters"] for row in _spelling_rows() if not row["needs"]}
    for skill in {affix.skill for affix in affixes()} | {"uni-", "bi-", "tri-"}:
        names[skill] = f"the {'prefix' if skill.endswith('-') else 'ending'} {skill}"
    return names | {row["skill"]: row["name"] for row in tables.rows("phonics/skills.tsv")}


@cache
def free_unless_listed() -> list[str]:
    return [row["skill"] for row in tables.rows("phonics/skills.tsv") if row["unlisted"] == "free"]


@cache
def usual_skills() -> dict[str, list[str]]:
    """What bare letters mean in a sequence: their first sound, or both where teachers teach two at once."""
    usual: dict[str, list[str]] = {}
    for skill in skill_names():
        letters = skill.split("=")[0]
        if letters not in usual or letters in ("th", "oo", "u_e", "-s"):
            usual.setdefault(letters, []).append(skill)
    return usual
