"""Phonics sequences: the shipped ones, and a teacher's own."""

import csv
import re
from dataclasses import dataclass, field
from functools import cache, lru_cache

from models import tables
from models.documents.classroom import Classroom
from models.errors import StudioError
from models.phonics.skills import free_unless_listed, pair, skill_names, spellings, usual_skills
from models.phonics.sounds import parse_sounds
from models.tokens import tokens

MOST_LESSONS = 1000
_SHIPPED = {"ufli": ("UFLI Foundations order", "lesson"), "las": ("Letters and Sounds order", "phase")}
_COLUMNS = {
    "lesson": r"lesson|step|week|phase|unit|set|no\b|number|#",
    "heart words": r".*(heart|tricky|sight|irregular|red word|high.frequency)",
    "targets": "target",
    "tolerates": "tolerate",
    "avoids": "avoid",
    "concept": "concept|title|name|focus",
    "teaches": r".*(teach|grapheme|sound|letter|pattern|skill|correspondence|spelling|gpc|phonic)",
}


@dataclass(frozen=True)
class Step:
    id: str
    label: str
    index: int
    concept: str
    heart_words: tuple[str, ...]
    """The new ones."""
    teaches: tuple[str, ...]
    targets: frozenset[str]
    tolerates: tuple[str, ...]
    avoids: frozenset[str]


@dataclass(eq=False)
class Sequence:
    key: str
    name: str
    step_word: str
    steps: list[Step]
    taught: dict[str, int] = field(init=False)
    """The index of the step that teaches each skill."""
    passes: dict[str, int] = field(init=False)
    """The same for the check, which tolerates what the sequence's own lists use early."""

    def __post_init__(self) -> None:
        self.taught = dict.fromkeys(free_unless_listed(), 0)
        self.taught |= {skill: step.index for step in reversed(self.steps) for skill in step.teaches}
        for kind in ("r-blends", "l-blends", "long-blends"):
            self.taught[kind] = max(self.taught[kind], self.taught["blends"])
        self.passes = self.taught | {skill: step.index for step in self.steps for skill in step.tolerates}

    def title(self, index: int) -> str:
        return f"{self.step_word} {self.steps[index].label}"


def _skills(cell: str, label: str) -> tuple[str, ...]:
    found: list[str] = []
    for item in re.split(r"[,;，；、]", cell):
        # Sounds are parted by spaces (x=K S), and so are bare spellings (s a t p).
        for entry in re.findall(r"\S+\s*=\s*[A-Z@]+(?: [A-Z@]+\b(?!\s*=))*|\S+", item):
            letters, _, sounds = (part.strip() for part in entry.partition("="))
            letters = re.sub(r"^([aeiou])-e$", r"\1_e", letters.lower().strip("/"))
            if sounds and re.fullmatch("-?[a-z]+(_e)?", letters) and set(parse_sounds(sounds)) <= _known_sounds():
                found.append(pair(letters, parse_sounds(sounds)))
            elif not sounds and (usual := _usual(letters)):
                found += usual
            else:
                raise StudioError(
                    f'Lesson {label} lists "{entry}", which is not a spelling that the app knows: '
                    "give letters such as sh, a_e or -ing, or letters and their sounds such as eau=OW."
                )
    return tuple(found)


def _usual(letters: str) -> list[str]:
    usual = usual_skills()
    if found := usual.get(letters) or usual.get("qu" if letters == "q" else letters.strip("-")):
        return found
    # A spelling with no skill of its own (tt), or a blend or word family (st, ank), stands for what it is made of.
    for spelling in spellings():
        if spelling.letters == letters:
            return list(spelling.needs)
    if re.fullmatch("s?[bcdfgpstk][lrw]|s[ckmnpt]|-?(n[dt]|mp|l[dfkpt]|[cfps]t|sk)", letters):
        return ["blends"]
    if letters.startswith("-") or not (family := re.fullmatch("([aeiou])([a-z]{1,2})", letters)):
        return _usual(letters[1:]) if re.match("-[a-z]", letters) else []
    return usual[family[1]] + ending if (ending := _usual(family[2])) else []


@cache
def _known_sounds() -> set[str]:
    return {sound for spelling in spellings() for sound in spelling.sounds}


def _table(text: str) -> list[dict[str, str]]:
    """Rows by column. A title above the header is passed over; with no header the order is lesson, sounds, words."""
    lines = [line for line in text.splitlines() if line.strip(" \t,;|\ufeff") and not line.startswith("# ")]
    separator = next((s for s in "\t|;," if sum(s in line for line in lines) * 2 > len(lines)), "\t")
    rows = [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter=separator, skipinitialspace=True)]
    for index, row in enumerate(rows[:6]):
        header = [next((name for name, words in _COLUMNS.items() if re.match(words, c, re.I)), "") for c in row]
        if "teaches" in header and not any(map(str.isdigit, "".join(row))):
            return [dict(zip(header, row, strict=False)) for row in rows[index + 1 :]]
    numbered = [row for row in rows if re.search(r"\d", row[0])]
    if not numbered:
        return [dict(zip(("teaches", "heart words"), row, strict=False)) for row in rows]
    if separator == "," and any(len(row) > 3 for row in numbered):
        raise StudioError("Commas part both the columns and the spellings here: part the columns with tabs or |.")
    table = []
    for first, *rest in rows[rows.index(numbered[0]) :]:
        label = re.match(r"\D*?(\d+[a-z]?)\b[.:)]?\s*(.*)", first)
        cells = [label[1], *filter(None, [label[2]]), *rest] if label else ["", *filter(None, [first]), *rest]
        table.append(dict(zip(("lesson", "teaches", "heart words"), cells, strict=False)))
    return table


def _sequence(key: str, name: str, step_word: str, text: str) -> Sequence:
    try:
        rows = _table(text)
    except csv.Error as error:
        raise StudioError(f"The sequence is not a table that can be read ({error}).") from error
    if not 0 < len(rows) <= MOST_LESSONS:
        raise StudioError(f"A sequence needs 1 to {MOST_LESSONS} lessons, and this one has {len(rows)}.")
    steps: dict[str, Step] = {}
    for index, row in enumerate(rows):
        label = re.sub(r"^\D+(?=\d)", "", row.get("lesson", "")).lower() or str(index + 1)
        if label in steps:
            raise StudioError(f"The sequence has two lessons numbered {label}.")
        teaches, targets, tolerates, avoids = (
            _skills(row.get(column, ""), label) for column in ("teaches", "targets", "tolerates", "avoids")
        )
        steps[label] = Step(
            f"{key}:{label}",
            label,
            index,
            row.get("concept") or row.get("teaches") or "review",
            tuple(token.plain for token in tokens(row.get("heart words", ""))),
            teaches,
            frozenset(targets or teaches or (s for step in list(steps.values())[-4:] for s in step.targets)),
            tolerates,
            frozenset(avoids),
        )
    return Sequence(key, name, step_word, list(steps.values()))


@cache
def _shipped(key: str) -> Sequence:
    return _sequence(key, *_SHIPPED[key], "\n".join(tables.lines(f"phonics/{key}.tsv")))


def shipped_sequences() -> list[Sequence]:
    return [_shipped(key) for key in _SHIPPED]


@lru_cache(maxsize=8)
def parse_sequence(text: str) -> Sequence:
    """A teacher's own sequence: a row for each lesson, with its number, its spellings and its heart words."""
    return _sequence("own", "My sequence", "lesson", text)


def find_sequence(lesson: str, classroom: Classroom | None = None) -> Sequence:
    key = lesson.strip().lower().partition(":")[0]
    if key in _SHIPPED:
        return _shipped(key)
    if key == "own" and classroom and classroom.sequence:
        return parse_sequence(classroom.sequence)
    raise StudioError(f'There is no lesson "{lesson}": lessons look like ufli:45, ufli:35a or las:3.')


def find_step(lesson: str, classroom: Classroom | None = None) -> Step:
    sequence = find_sequence(lesson, classroom)
    wanted = lesson.strip().lower()
    for step in sequence.steps:
        if step.id == wanted:
            return step
    parts = [step.id for step in sequence.steps if step.id[:-1] == wanted and step.id[-1].isalpha()]
    known = f"it has the parts {', '.join(parts)}" if parts else f"they run from {sequence.steps[0].id} to {step.id}"
    raise StudioError(f'There is no lesson "{lesson}": {known}.')


def unknown_spellings(sequence: Sequence) -> list[str]:
    """The letter-sound pairs that a sequence teaches and no table has."""
    return [skill for skill in sequence.taught if skill not in skill_names() and re.match("[a-z]+(_e)?=", skill)]
