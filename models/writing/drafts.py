"""Finishing a draft: the last check, its scores, and what the teacher should know."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import TYPE_CHECKING, Literal

from models.audience import checker_for, story_checker
from models.checking import Checker
from models.documents.classroom import Classroom
from models.documents.text import Dialogue, Story
from models.errors import StudioError
from models.phonics.profile import SPACHE_FORMULA, profile
from models.tokens import plain, tokens
from models.vocabulary import grammar
from models.writing.casting import Readable
from models.writing.plots import dialogue_scripts
from models.writing.requests import MOST_DRAFTS, MOST_OWN_WORDS, DialogueRequest, Draft, Partial, Request
from models.writing.roles import Actor, named
from models.writing.safety import is_safe
from models.writing.topics import CLOSE_FIT, GOOD_FIT, Topic, keywords, read_topic

if TYPE_CHECKING:
    from models.language.runtime import Runtime

Origin = Literal["library", "free", "practice"]
Event = Partial | Draft
_FREE_ATTEMPTS = 2


@dataclass
class Brief:
    """A request, read and checked."""

    topic: Topic
    people: list[Actor]
    must_use: list[str]
    preteach: list[str]
    note: str
    seed: int

    def rng(self, purpose: object) -> Random:
        return Random(f"{self.seed} {purpose}")


def _has_script(topic: Topic) -> bool:
    """Donating blood has a word that the screen refuses, and is a fit topic all the same."""
    return any(set(keywords(h)) == set(topic.keywords) for script in dialogue_scripts() for h in script.topics)


def read_brief(runtime: "Runtime", request: Request, checker: Checker, readable: Readable) -> Brief:
    if not 1 <= request.count <= MOST_DRAFTS:
        raise StudioError(f"Ask for 1 to {MOST_DRAFTS} drafts at a time.")
    entries = [plain(" ".join(entry.split())) for entry in (*request.must_use, *request.names)]
    if len(entries) > MOST_OWN_WORDS or any(len(entry) > 40 for entry in entries):
        raise StudioError(f"Give at most {MOST_OWN_WORDS} names and must-use words, each of up to 40 letters.")
    must_use = list(dict.fromkeys(filter(None, entries[: len(request.must_use)])))
    people = [named(name) for name in request.names if name.strip()]
    for word in must_use:
        if not word.isascii() or not any(tokens(word)):
            raise StudioError(f'"{word}" is not an English word, so it cannot be a must-use word.')
    topic = read_topic(request.topic, runtime.encoder if runtime.chosen and request.topic.strip() else None)
    note = ""
    if not is_safe(topic.english) and not (isinstance(request, DialogueRequest) and _has_script(topic)):
        topic, note = Topic(), "That topic does not suit a text for children, so this one is about something else."
    preteach = [word for word in must_use if not (readable(word) and checker.allows(word))]
    return Brief(topic, people, must_use, preteach, note, request.seed)


def topic_note(
    topic: Topic, readable: Readable, fit: float, what: str, unlocking: Sequence[str] = ()
) -> tuple[str, list[str]]:
    """What to say where a draft is not about her topic, and the words that would help if taught first."""
    hard = list(unlocking) or topic.hard_words(readable)[:3]
    if not topic.english or fit >= CLOSE_FIT or (fit >= GOOD_FIT and not hard):
        return "", []
    if not hard:
        return f'The library has nothing on "{topic.english}" for this {what}, so this is the nearest topic.', []
    lost = "all of " * (fit >= GOOD_FIT and len(hard) < len(topic.keywords))
    said = f'This {what}\'s words cannot carry {lost}"{topic.english}", so this is the nearest topic.'
    return f"{said} Teach first: {', '.join(hard)}.", hard


def scored(
    document: Story | Dialogue, classroom: Classroom | None, origin: Origin, source: str = "", by_model: float = 0.0
) -> Draft:
    """`by_model` is the share of its words that the model wrote rather than the library."""
    report = checker_for(document, classroom).check(document.text)
    draft = Draft(document, origin, source, in_level=report.in_level, words=report.words)
    if isinstance(document, Story):
        figures = profile(story_checker(document, classroom), document.text)
        draft.target_words = len(figures.target_words)
        draft.details = {"Heart words": f"{figures.heart:.0%}", f"Grade, by {SPACHE_FORMULA}": f"{figures.spache:.1f}"}
    else:
        used = grammar.used(document.text)
        draft.details = {
            "Turns": str(len(document.turns)),
            "Words a turn": f"{report.words / (len(document.turns) or 1):.1f}",
            "Grammar": ", ".join(point.label for point in grammar.points() if point.key in used) or "Simple present",
        }
    draft.details["Written by the model"] = f"{by_model:.0%}"
    draft.by_model = by_model
    return draft


def _passes(draft: Draft, classroom: Classroom | None) -> bool:
    document = draft.document
    return checker_for(document, classroom).allows(f"{document.title}\n{document.text}")


def free_drafts(
    write: Callable[[Random], Generator[Partial, None, Draft | None]], brief: Brief, wanted: int
) -> Iterator[Event]:
    """What the model writes by itself, until it has failed too often in a row."""
    failures = 0
    for index in range(wanted * _FREE_ATTEMPTS):
        if failures == _FREE_ATTEMPTS:
            return
        draft = yield from write(brief.rng(("free", index)))
        failures = 0 if draft else failures + 1
        if draft:
            yield draft


def deliver(sources: Sequence[Iterator[Event]], plan: Sequence[int], request: Request) -> Iterator[Event]:
    """Take drafts from the sources in the order planned, then from any that has more. A marked one is never given."""
    given = 0
    spent: set[int] = set()
    for turn in count():
        left = [index for index in range(len(sources)) if index not in spent]
        if given == request.count or not left:
            return
        index = plan[turn] if turn < len(plan) and plan[turn] in left else left[0]
        for event in sources[index]:
            if isinstance(event, Partial):
                yield event
            elif _passes(event, request.classroom):
                given += 1
                yield event
                break
        else:
            spent.add(index)


def plan_for(request: Request, has_topic: bool, free_first: bool) -> list[int]:
    """0 is the library and 1 free writing. A topic gets both, the likelier to be usable first."""
    if request.free is not None:
        return [int(request.free)] * request.count
    if not has_topic or (request.avoid and not free_first):
        return []
    return [1, 0] if free_first else [0, 1]
