"""Documents as sections, ready for either renderer."""

import locale
import os
import re
from collections.abc import Iterator, Sequence

from exporters.blocks import Section, printable
from exporters.dialogue_pages import DialoguePages
from exporters.story_pages import StoryPages
from exporters.typeset import typesetter
from exporters.worksheet import Worksheet, teacher_pages
from models.activities.dialogue_words import script_of
from models.activities.items import sheet_items
from models.activities.passage import Passage
from models.audience import checker_for
from models.documents.classroom import Classroom
from models.documents.iep import Iep
from models.documents.sheet import Paper
from models.documents.text import Dialogue, Story
from models.phonics.check import PhonicsChecker
from models.vocabulary.levels import find_level

Printable = Story | Dialogue | Iep
# Windows names the country in full.
_LETTER_COUNTRIES = re.compile(r"[_-](US|CA|MX|PH|PR|CL|CO|CR|VE|United States|Canada|Mexico|Philippines)\b")


def local_paper() -> Paper:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), None) or locale.getlocale()[0]
    return "Letter" if _LETTER_COUNTRIES.search(name or "") else "A4"


def worksheet(document: Story | Dialogue, classroom: Classroom | None) -> Worksheet:
    passage = Passage(document, checker_for(document, classroom))
    items, paper = sheet_items(passage, classroom), document.sheet.paper or local_paper()
    if isinstance(document, Dialogue):
        level = find_level(document.level)
        label = document.grade if document.grade in level.grades else level.label
        return Worksheet(passage, items, paper, label, "zh-CN" if script_of(document) == "simplified" else "zh-TW")
    assert isinstance(passage.checker, PhonicsChecker)
    return Worksheet(passage, items, paper, f"Lesson {passage.checker.step.label}")


def pupil_pages(sheet: Worksheet) -> list[Section]:
    document, checker = sheet.passage.document, sheet.passage.checker
    if isinstance(document, Dialogue):
        return DialoguePages(sheet, document).sections()
    assert isinstance(checker, PhonicsChecker)
    return StoryPages(sheet, checker).sections()


def sections(documents: Sequence[Printable], classroom: Classroom | None) -> Iterator[Section]:
    sheets = []
    for document in documents:
        if isinstance(document, Iep):
            from exporters.plan_pages import plan_pages

            yield from plan_pages(document)
        else:
            sheets.append(worksheet(document, classroom))
            yield from pupil_pages(sheets[-1])
    yield from teacher_pages(sheets)


def missing_characters(pages: Sequence[Section]) -> list[str]:
    """Those that no font on this PC can put in a PDF."""
    missing: list[str] = []
    for page in pages:
        words = [
            printable(page.header),
            *(text.label + "".join(run.text for run in text.runs) for text in page.texts()),
        ]
        missing += typesetter(page.face, page.language).missing("".join(words))
    return list(dict.fromkeys(missing))
