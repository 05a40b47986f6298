"""The practice partner: a reaction and an open question, in level."""

import re
from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from models.documents.classroom import Classroom
from models.documents.text import Dialogue, Turn
from models.errors import StudioError
from models.tokens import sentences
from models.vocabulary.check import vocabulary_checker
from models.vocabulary.levels import find_level
from models.writing import prompts
from models.writing.casting import Readable
from models.writing.dialogue_casting import as_lines, in_level, spelled_for
from models.writing.drafts import Event, scored
from models.writing.pen import Pen, repeats, streamed
from models.writing.plots import Plot, practice_exchanges
from models.writing.safety import is_safe
from models.writing.topics import Topic, read_topic

if TYPE_CHECKING:
    from models.language.runtime import Runtime

TUTOR, PUPIL = "Tutor", "Pupil"
_REMEMBERED_TURNS, _LONGEST_TURN = 8, 300
_HEAT = 0.35
"""A pupil reads the turn unedited, so sense matters more than variety."""
_OPEN = re.compile(r"\b(what|why|how|where|when|who|which|whose|tell)\b", re.IGNORECASE)


def is_open_question(turn: str) -> bool:
    """Whether a turn ends in a question that yes or no cannot answer."""
    return turn.endswith("?") and bool(_OPEN.search(" ".join(sentences(turn)[-1].split()[:5])))


def exchange_turns(exchange: Plot) -> list[Turn]:
    return [Turn(speaker=TUTOR if beat.speaker == "T" else PUPIL, text=beat.wordings[0]) for beat in exchange.beats]


def _nearest_exchanges(topic: Topic, level: str) -> list[Plot]:
    own = prompts.stage(find_level(level))
    exchanges = [e for e in practice_exchanges() if 0 <= own - prompts.stage(find_level(e.home)) <= 1]
    fits = dict(zip(exchanges, topic.fits(exchanges), strict=True))
    return sorted(exchanges, key=lambda exchange: -fits[exchange])


def _stock_turn(exchanges: list[Plot], asked: list[str], readable: Readable, rng: Random) -> str:
    """With no model, the opening question of the nearest exchange that has not been asked."""
    reaction = rng.choice(["I see.", "OK!", "Thank you!"]) if asked else "Hello!"
    for exchange in exchanges:
        question = sentences(exchange.beats[0].wordings[0])[-1]
        if readable(f"{reaction} {question}") and not repeats(question, asked):
            return f"{reaction} {question}"
    raise StudioError("The tutor has nothing to say in this class's words: add words, or choose a level beneath them.")


def tutor_turn(runtime: "Runtime", dialogue: Dialogue, classroom: Classroom | None, seed: int) -> Iterator[Event]:
    checker = vocabulary_checker(dialogue.level, classroom).extended(dialogue.names, dialogue.preteach)
    readable, level = in_level(checker), find_level(dialogue.level)
    topic = read_topic(dialogue.topic, runtime.encoder if runtime.chosen else None)
    topic = topic if is_safe(topic.english) else Topic()
    asked = [sentences(turn.text)[-1] for turn in dialogue.turns if turn.speaker == TUTOR and turn.text.strip()]
    line = None
    if chat := runtime.chat:
        pen, example = Pen(chat, checker, readable, seed), _nearest_exchanges(Topic("food"), level.id)[0]
        shown = prompts.tutor(level, example.topics[0]), as_lines(exchange_turns(example))
        messages = pen.shown(prompts.tutor(level, topic.english), *shown)
        recent = [
            Turn(speaker=TUTOR if turn.speaker == TUTOR else PUPIL, text=" ".join(turn.text[:_LONGEST_TURN].split()))
            for turn in dialogue.turns[-_REMEMBERED_TURNS:]
        ]

        def merit(text: str) -> float:
            if repeats(sentences(text)[-1], asked):
                return -float("inf")
            return 1.5 * is_open_question(text) - (text.count("?") > 1)

        steps = pen.line(messages, "\n".join([*as_lines(recent), f"{TUTOR}:"]), "question", merit=merit, heat=_HEAT)
        line = yield from streamed(steps, dialogue.title, [])
    text = line or _stock_turn(_nearest_exchanges(topic, level.id), asked, readable, Random(seed))
    turns = [*dialogue.turns, Turn(speaker=TUTOR, text=spelled_for(checker, text))]
    model = chat.name if chat and line else dialogue.model
    answered = dialogue.model_copy(update={"turns": turns, "model": model})
    yield scored(answered, classroom, "free" if line else "library", by_model=bool(line))
