"""Reading the labelled interviews and passages under corpus/.

An item begins `== id | stage | note`. Its lines carry labels such as [[need:math|words]], [[strength:social|words]],
[[family|words]], [[service|words]] and [[trap:resolved|words]]. Unlabelled words are chat.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from models.iep.clauses import Pauses, split_clauses

CORPUS = Path(__file__).parent / "corpus"
TRAPS = ("other_person", "answered_no", "resolved", "speculation", "declined", "negation")
_LABEL = re.compile(r"\[\[(\w+)(?::(\w+))?\|(.*?)\]\]")


class Span(NamedTuple):
    kind: str
    detail: str
    """The domain of a need or strength, or the kind of a trap."""
    start: int
    end: int


@dataclass(frozen=True)
class Passage:
    name: str
    text: str
    spans: tuple[Span, ...]


class Labelled(NamedTuple):
    """A clause with its right answer."""

    words: str
    ending: str
    kind: str = "chat"
    detail: str = ""
    begins: bool = True


def read_passages(pattern: str) -> list[Passage]:
    return [passage for path in sorted(CORPUS.glob(pattern)) for passage in passages_in(path)]


def passages_in(path: Path) -> Iterator[Passage]:
    for item in re.split(r"^== *", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
        heading, _, body = item.partition("\n")
        lines = [line for line in body.splitlines() if line.strip() and not line.startswith("#")]
        yield parse_passage(heading.split("|")[0].strip(), "\n".join(lines))


def parse_passage(name: str, marked: str) -> Passage:
    text, spans, done = "", [], 0
    for label in _LABEL.finditer(marked):
        text += marked[done : label.start()]
        spans.append(Span(label[1], label[2] or "", len(text), len(text) + len(label[3])))
        text += label[3]
        done = label.end()
    return Passage(name, text + marked[done:], tuple(spans))


FORMS: dict[str, Callable[[str], str]] = {
    "as typed": lambda text: text,
    "spaces for punctuation": lambda text: re.sub(r"[^\w\n./%-]", " ", _without_speakers(text)),
    "no punctuation": lambda text: re.sub(r"[^\w\n./%-]", "\x01", _without_speakers(text)),
}
"""Each keeps the length of the text; U+0001 stands for a character that is to be removed."""


def _without_speakers(text: str) -> str:
    return re.sub(r"(?m)^[^，。\n]{1,6}：", lambda label: " " * len(label[0]), text)


def in_form(case: Passage, form: str) -> Passage:
    text = FORMS[form](case.text)
    spans = (
        span._replace(
            start=span.start - text.count("\x01", 0, span.start), end=span.end - text.count("\x01", 0, span.end)
        )
        for span in case.spans
    )
    return Passage(case.name, text.replace("\x01", ""), tuple(spans))


def labelled_clauses(passage: Passage, pauses: Pauses) -> list[Labelled]:
    """Each clause takes the label that covers most of it, as labels need not begin where clauses do."""
    labelled, previous = [], None
    for clause in split_clauses(passage.text, pauses):
        shared = {span: min(span.end, clause.end) - max(span.start, clause.start) for span in passage.spans}
        span = max(shared, key=shared.__getitem__, default=None)
        if span and shared[span] >= min(0.4 * (clause.end - clause.start), 0.6 * (span.end - span.start)):
            labelled.append(Labelled(clause.words, clause.ending, span.kind, span.detail, span != previous))
            previous = span
        else:
            labelled.append(Labelled(clause.words, clause.ending))
    return labelled
