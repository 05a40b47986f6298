"""Plots and scripts: the library's texts, before they are cast. docs/library.md gives the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import product

from models import tables
from models.writing.roles import TOPIC

SLOT = re.compile(r"\{(\w+)(?:\.(\w+))?\}")
_CHOICE = re.compile(r"\[([^\[\]]*)\]")
OPEN_ROLES = ("any thing", "any animal", "any place")
TALE = "..."
"""The line of a frame where its tale is told."""
_SPEAKER = re.compile(r"([A-Z]): (.*)")


@dataclass(frozen=True)
class Beat:
    """One line of a story or one turn of a dialogue."""

    template: str
    speaker: str = ""
    block: int = 0
    """Above 0, the optional run of lines that it belongs to. A run is told whole or not at all."""

    @cached_property
    def wordings(self) -> list[str]:
        found = []
        for whole in self.template.split("||"):
            pieces = _CHOICE.split(whole)
            choices = [piece.split("|") if index % 2 else [piece] for index, piece in enumerate(pieces)]
            found += [re.sub(r" (?=[ .,!?])", "", "".join(parts)).strip() for parts in product(*choices)]
        return found


@dataclass(eq=False)
class Plot:
    id: str
    home: str
    """The lesson or level that it was written for. It serves any other whose words can tell it."""
    title: Beat = Beat("")
    scene: Beat = Beat("")
    topics: list[str] = field(default_factory=list)
    function: str = ""
    needs: list[str] = field(default_factory=list)
    """A tale's own topic words, which may lie beyond its lesson. It is told once they are read or taught first."""
    roles: dict[str, str] = field(default_factory=dict)
    beats: list[Beat] = field(default_factory=list)

    @cached_property
    def own_words(self) -> frozenset[str]:
        """The names and things that it has of its own, which a role takes only for want of another."""
        return frozenset(re.findall(r"[A-Za-z]+", " ".join(beat.template for beat in self.beats)))

    @property
    def is_open(self) -> bool:
        """Whether it could be about nearly anything."""
        return any(role in (*OPEN_ROLES, TOPIC) for role in self.roles.values())


def parse_plots(lines: Iterator[str]) -> Iterator[Plot]:
    plot, in_body = None, False
    for line in map(str.strip, lines):
        if line.startswith("== "):
            if plot:
                yield plot
            home, name = line[3:].split()
            plot, in_body = Plot(f"{home}/{name}", home), False
        elif plot is None:
            raise ValueError(f"a line stands before the first plot: {line}")
        elif line == "--":
            in_body = True
        elif in_body:
            plot.beats.append(_beat(line, plot.beats))
        else:
            _read_heading(plot, *map(str.strip, line.split(":", 1)))
    if plot:
        yield plot


def _beat(line: str, before: list[Beat]) -> Beat:
    optional, line = line.startswith("? "), line.removeprefix("? ")
    speaker, template = turn.groups() if (turn := _SPEAKER.fullmatch(line)) else ("", line)
    block = before[-1].block if before else 0
    # A script's optional turns go in pairs, so that the speakers still take turns.
    if not block or (speaker and len(before) > 1 and before[-2].block == block):
        block = len(before) + 1
    return Beat(template, speaker, block if optional else 0)


def _read_heading(plot: Plot, key: str, value: str) -> None:
    match key:
        case "title":
            plot.title = Beat(value)
        case "scene":
            plot.scene = Beat(value)
        case "topics":
            plot.topics = value.split(", ")
        case "needs":
            plot.needs = value.split(", ")
        case "function":
            plot.function = value
        case _:
            plot.roles[key] = value


def read_plots(name: str) -> list[Plot]:
    return list(parse_plots(tables.lines(name)))


def _library(folder: str) -> list[Plot]:
    files = sorted((tables.RESOURCES / folder).glob("*.txt"))
    return [plot for file in files for plot in read_plots(f"{folder}/{file.name}")]


@cache
def story_plots() -> list[Plot]:
    return _library("stories/plots")


@cache
def story_tales() -> list[Plot]:
    """Stories written for a topic rather than for a lesson."""
    return _library("stories/tales")


@cache
def story_frames() -> list[Plot]:
    return _library("stories/frames")


@cache
def dialogue_scripts() -> list[Plot]:
    return _library("dialogues/scripts")


@cache
def practice_exchanges() -> list[Plot]:
    """Talks between a tutor, T, and a pupil, P."""
    return _library("dialogues/practice")


@cache
def tutor_questions() -> list[Plot]:
    """For each topic and level, open questions that suit any point of a talk."""
    return _library("dialogues/questions")


@cache
def tutor_replies() -> list[Plot]:
    """Each is a tutor's question, a pupil's answer and a good reply."""
    return _library("dialogues/replies")
