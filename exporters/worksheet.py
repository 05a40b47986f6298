"""What story and dialogue sheets share: exercises as blocks, and the teacher's page."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache

from exporters.blocks import Block, Cell, Language, Run, Section, Style, Table, Text, text
from models import tables
from models.activities.exercises import Exercise, exercise
from models.activities.items import parts
from models.activities.passage import Passage
from models.documents.sheet import Item, Paper, Part

WORD_HEADROOM = 1.1
"""Word's fonts are up to this much wider than the PDF's, and a line must fit in both."""
SLACK = 14
"""Left at the foot of a page that is filled by measure, since Word sets it a little differently."""
NAME = Style("Name Line", 12, spacing=1.8, after=6)
HEADING = Style("Heading 2", 13, spacing=1.4, bold=True, before=12, after=4, keep=True)
KEY_TITLE = Style("Heading 1", 14, spacing=1.5, bold=True, before=6, after=2, keep=True)
KEY_HEADING = Style("Heading 3", 11, spacing=1.5, bold=True, before=6, keep=True)
KEY_NOTE = Style("Teacher Note", 9.5, spacing=1.4, after=2, keep=True)
KEY_ANSWER = Style("Answer", 11, spacing=1.45, hang=22)
STALE = "  (made from an earlier text: check it)"


@dataclass
class Worksheet:
    """A text with its items, on the paper that it will be printed on."""

    passage: Passage
    items: list[Item]
    paper: Paper
    label: str
    """Its lesson or level."""
    language: Language = "zh-TW"
    exercises: dict[Part, Exercise] = field(init=False)
    """Those that have something to print."""

    def __post_init__(self) -> None:
        made = (exercise(part, self.items, self.passage.turns) for part in parts(self.passage.document))
        self.exercises = {each.part: each for each in made if each.tasks or each.part in ("cards", "booklet")}

    def wording(self, part: Part) -> dict[str, str]:
        return _wording()[self.passage.document.kind, part]

    def heading(self, part: Part) -> Text:
        row = self.wording(part)
        chinese = row["traditional" if self.language == "zh-TW" else "simplified"]
        return text([Run(row["heading"]), Run(f"　{chinese}")] if chinese else row["heading"], HEADING)


@cache
def _wording() -> dict[tuple[str, str], dict[str, str]]:
    return {(row["kind"], row["part"]): row for row in tables.rows("activities/wording.tsv")}


def together(blocks: list[Block]) -> list[Block]:
    """The blocks, made to stay on one page where they fit on one."""

    def kept(block: Block) -> Block:
        if isinstance(block, Text):
            return replace(block, style=replace(block.style, keep=True))
        return replace(block, keep=True) if isinstance(block, Table) else block

    return [*map(kept, blocks[:-1]), *blocks[-1:]]


def grid(cells: list[Cell], across: int) -> list[list[Cell]]:
    padded = cells + [Cell()] * (-len(cells) % across)
    return [padded[start : start + across] for start in range(0, len(padded), across)]


def exercise_blocks(made: Exercise, size: float, fits: Callable[[str, float], bool]) -> list[Block]:
    """Gap-fill, ordering or questions. `fits` says whether words fit in a share of the page's width."""
    line = Style("Exercise", size, spacing=1.55, after=size / 4, hang=size * 1.7)
    blocks: list[Block] = []
    if made.bank:
        word = Style("Word Bank", size, spacing=1.4, align="center")
        blocks.append(Table([[Cell([text("　　".join(made.bank), word)])]], [1]))
    for number, task in enumerate(made.tasks, 1):
        if made.part == "ordering":
            blocks.append(text(task.prompt, replace(line, name="Line to Order", hang=size * 3.2), label="____"))
            continue
        blocks.append(text(task.prompt, line, label=f"{number}."))
        if not task.choices and "__" not in task.prompt:
            blocks.append(text("_" * 30, line))
        elif len(task.choices) <= 3 and all(fits(choice, 0.28) for choice in task.choices) and task.choices:
            choice = Style("Choice", size, spacing=1.4)
            cells = [Cell(), *grid([Cell([text(words, choice)]) for words in task.choices], 3)[0]]
            blocks.append(Table([cells], [size * 1.7, 158, 158, 158], border="none", pad=0, after=size / 2))
        else:
            blocks += [text(words, line) for words in task.choices]
    return blocks


def _answers(made: Exercise) -> list[Block]:
    if made.part == "ordering":
        labelled = [(task.answer, task.prompt, task.stale) for task in made.tasks]
    else:
        labelled = [(f"{number}.", task.answer, task.stale) for number, task in enumerate(made.tasks, 1)]
    return [text(words + STALE * stale, KEY_ANSWER, label) for label, words, stale in labelled]


def teacher_blocks(sheet: Worksheet) -> list[Block]:
    """The key and the directions. A sheet with no activity has none."""
    activities = [made for made in sheet.exercises.values() if made.part in sheet.passage.document.sheet.activities]
    if not activities:
        return []
    document = sheet.passage.document
    blocks: list[Block] = [
        text(f"Teacher's page: {document.title}" if document.title else "Teacher's page", KEY_TITLE),
        text(f"{sheet.label}. Answer key and directions; not for pupils.", KEY_NOTE),
    ]
    for made in activities:
        row = sheet.wording(made.part)
        answers = [] if made.part == "roll" else _answers(made)
        note = text(row["direction"], replace(KEY_NOTE, keep=False))
        blocks += together([text(row["heading"] or "Booklet", KEY_HEADING), note, *answers])
    return blocks


def teacher_pages(sheets: list[Worksheet]) -> list[Section]:
    """The keys of a whole file come last and share pages, so that the pupils' pages can be copied in one go."""
    blocks = [block for sheet in sheets for block in teacher_blocks(sheet)]
    return [Section(blocks, sheets[0].paper, "plain", sheets[0].language, footer="Teacher's page")] if blocks else []
