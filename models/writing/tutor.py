"""The practice partner: a reaction and an open question, in level."""

import re
from collections.abc import Generator, Iterator
from random import Random
from typing import TYPE_CHECKING

from models.documents.classroom import Classroom
from models.documents.text import Dialogue, Turn
from models.errors import StudioError
from models.language.gate import Form
from models.tokens import sentences
from models.vocabulary.check import vocabulary_checker
from models.vocabulary.levels import Level, find_level, levels
from models.writing import prompts
from models.writing.dialogue_casting import as_lines, in_level, spelled_for
from models.writing.drafts import Event, scored
from models.writing.pen import STRONG, Pen, repeats, streamed
from models.writing.plots import Plot, practice_exchanges, tutor_questions
from models.writing.reactions import ANSWERS, STRAYS, comments_on, situation_of, stock_reactions
from models.writing.requests import LONGEST_TOPIC, Partial
from models.writing.safety import is_safe
from models.writing.topics import GOOD_FIT, Topic, keywords, read_topic
from models.writing.variety import words_of

if TYPE_CHECKING:
    from models.language.runtime import Runtime

TUTOR, PUPIL = "Tutor", "Pupil"
_REMEMBERED_TURNS, _LONGEST_TURN = 8, 300
_LOOKED_AT = 12
_SAME, _STRAYING = 0.8, 0.15
"""By the encoder: two questions nearer than the first are one, and a line further off than the second is no answer."""
_WORD_COST = 2.5
_OPEN = re.compile(r"\b(what|why|how|where|when|who|which|whose|tell)\b", re.IGNORECASE)


def is_open_question(turn: str) -> bool:
    """Whether a turn ends in a question that yes or no cannot answer."""
    return turn.endswith("?") and bool(_OPEN.search(" ".join(sentences(turn)[-1].split()[:5])))


def exchange_turns(exchange: Plot) -> list[Turn]:
    return [Turn(speaker=TUTOR if beat.speaker == "T" else PUPIL, text=beat.wordings[0]) for beat in exchange.beats]


def _for_level(library: list[Plot], level: Level, topic: Topic) -> list[tuple[Plot, float]]:
    """The entries nearest the topic with their fits, from the level's own stage or, failing that, those below."""
    below = {each.id: prompts.stage(level) - prompts.stage(each) for each in levels()}
    entries = [entry for entry in library if below[entry.home] >= 0]
    near = topic.nearest(entries, _LOOKED_AT) or [entry for entry in entries if not below[entry.home]]
    return sorted(zip(near, topic.fits(near), strict=True), key=lambda pair: 0.1 * below[pair[0].home] - pair[1])


class Tutor:
    def __init__(self, runtime: "Runtime", dialogue: Dialogue, classroom: Classroom | None, seed: int) -> None:
        self._dialogue, self._classroom, self._rng = dialogue, classroom, Random(seed)
        self._checker = vocabulary_checker(dialogue.level, classroom).extended(dialogue.names, dialogue.preteach)
        self._readable, self._level = in_level(self._checker), find_level(dialogue.level)
        self._encoder = runtime.encoder if runtime.chosen else None
        self._own = [turn.text for turn in dialogue.turns if turn.speaker == TUTOR and turn.text.strip()]
        self._asked = [sentences(text)[-1] for text in self._own]
        self._recent = [
            Turn(speaker=TUTOR if turn.speaker == TUTOR else PUPIL, text=" ".join(turn.text[:_LONGEST_TURN].split()))
            for turn in dialogue.turns[-_REMEMBERED_TURNS:]
        ]
        self._said = next((turn.text for turn in self._recent[-1:] if turn.speaker == PUPIL), "")
        topic = read_topic(dialogue.topic, self._encoder)
        if not topic.english or not is_safe(topic.english):
            # With no topic set, the talk is about what the pupil last spoke of.
            spoken = " ".join(keywords(self._said)[:8]) if is_safe(self._said) else ""
            topic = read_topic(spoken[:LONGEST_TOPIC], self._encoder)
        self._topic = topic
        self._pen = Pen(runtime.chat, self._checker, self._readable, seed) if runtime.chat else None
        self._messages = prompts.tutor(self._level, topic.english)
        self._opening = "\n".join([*as_lines(self._recent), f"{TUTOR}:"])

    def _nearness(self, text: str, others: list[str]) -> list[float]:
        vector = self._encoder.embed([text])[0] if self._encoder else None
        return [float(near) for near in Topic(text, vector, self._encoder).nearness(others)]

    def _questions(self) -> tuple[list[str], float]:
        """Written questions that are new to this talk, and how near the topic they are."""
        for entry, fit in _for_level(tutor_questions(), self._level, self._topic):
            found = [beat.wordings[0] for beat in entry.beats if self._readable(f"OK! {beat.wordings[0]}")]
            for asked in self._asked[-_REMEMBERED_TURNS:]:
                found = [q for q, near in zip(found, self._nearness(asked, found), strict=True) if near < _SAME]
            if found := [question for question in found if question not in self._asked]:
                return found, fit
        return [], 0

    def _strays(self) -> bool:
        """Only the encoder can tell, and a word or two says too little."""
        if not (self._encoder and self._asked and len(words_of(self._said)) > 2):
            return False
        return max(self._nearness(self._said, [self._asked[-1], self._topic.english])) < _STRAYING

    def _reactions(self, questions: list[str]) -> list[str]:
        """Those that leave room for a question, the best first as far as that can be told without a model."""

        def usable(reactions: list[str]) -> list[str]:
            fitting = [r for r in reactions if any(self._readable(f"{r} {question}") for question in questions)]
            return [r for r in fitting if not any(text.startswith(r) for text in self._own[-3:])] or fitting[-1:]

        situation = situation_of(self._said)
        situation = STRAYS if situation == ANSWERS and self._strays() else situation
        if situation != ANSWERS:
            return usable(stock_reactions(situation))[:1] or usable(stock_reactions(ANSWERS))[-1:]
        named = comments_on(self._said, " ".join(self._asked[-1:]))
        comments = [comment for wordings in named for comment in usable(wordings)[:1]]
        return comments[:3] or usable(stock_reactions(ANSWERS))

    def _likeliest(self, opening: str, options: list[str]) -> str:
        if not self._pen or len(options) == 1:
            return options[0]
        scores = self._pen.chat.scores(self._messages, [f"{opening} {option}" for option in options])
        # Each word costs a fair share, so that the shortest does not always win.
        merits = [score + _WORD_COST * len(words_of(option)) for score, option in zip(scores, options, strict=True)]
        return options[merits.index(max(merits))]

    def _written(self, pen: Pen) -> Generator[Partial, None, str | None]:
        """The model's own turn, after an exchange on a nearby topic."""
        example, _ = _for_level(practice_exchanges(), self._level, self._topic)[0]
        asked = prompts.tutor(self._level, example.topics[0])
        messages = pen.shown(self._messages, asked, as_lines(exchange_turns(example)))

        def merit(text: str) -> float:
            is_new = not repeats(sentences(text)[-1], self._asked) and not repeats(text, [self._said])
            return 0 if is_new and is_open_question(text) and text.count("?") == 1 else -float("inf")

        return (yield from streamed(pen.line(messages, self._opening, Form("question"), merit=merit), "", []))

    def _from_library(self, questions: list[str]) -> Generator[Partial, None, str]:
        if not (reactions := self._reactions(questions)):
            raise StudioError(
                "The tutor has nothing to say in this class's words: add words, or choose a level beneath them."
            )
        reaction = self._likeliest(self._opening, reactions)
        yield Partial("", reaction)
        questions = [question for question in questions if self._readable(f"{reaction} {question}")]
        questions = self._rng.sample(questions, len(questions))
        return f"{reaction} {self._likeliest(f'{self._opening} {reaction}', questions)}"

    def turn(self) -> Iterator[Event]:
        questions, fit = self._questions()
        pen, written = self._pen, None
        if pen and (fit < GOOD_FIT or pen.chat.parameters >= STRONG):
            written = yield from self._written(pen)
        text = written or (yield from self._from_library(questions))
        turns = [*self._dialogue.turns, Turn(speaker=TUTOR, text=spelled_for(self._checker, text))]
        answered = self._dialogue.model_copy(update={"turns": turns, "model": pen.chat.name if pen else None})
        yield scored(answered, self._classroom, "free" if written else "library", by_model=bool(written))
