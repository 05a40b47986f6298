"""The practice partner: a reaction and an open question, in level."""

import re
from collections.abc import Generator, Iterator, Sequence
from itertools import islice
from random import Random
from typing import TYPE_CHECKING

from models.documents.classroom import Classroom
from models.documents.text import Dialogue, Turn
from models.errors import StudioError
from models.tokens import sentences, tokens
from models.vocabulary.check import vocabulary_checker
from models.vocabulary.levels import Level, find_level, levels
from models.writing import prompts
from models.writing.dialogue_casting import in_level, spelled_for
from models.writing.drafts import Event, scored
from models.writing.pen import Pen, repeats, streamed
from models.writing.plots import Plot, tutor_questions
from models.writing.reactions import ANSWERS, comments_on, in_english, meanings, situation_of, stock_reactions
from models.writing.replies import Exchange, Replier
from models.writing.requests import LONGEST_TOPIC
from models.writing.safety import is_safe
from models.writing.topics import Topic, keywords, read_topic
from models.writing.variety import words_of

if TYPE_CHECKING:
    from models.language.runtime import Runtime

TUTOR, PUPIL = "Tutor", "Pupil"
_REMEMBERED_TURNS, _LONGEST_TURN = 8, 300
_LOOKED_AT, _FOLLOW_UPS = 12, 3
_STOCK_ONLY = ("leaving", "missed", "lost", "unsure", "unkind", "delicate")
_SAME = 0.75
"""Two questions nearer than this are one."""
_STRAYING = 0.3
"""A line that is this far from both the topic and the question has left them."""
_SHORT_ANSWER = 7
"""In words."""
_OPEN = re.compile(r"\b(what|why|how|where|when|who|which|whose|tell)\b", re.IGNORECASE)


def is_open_question(turn: str) -> bool:
    """Whether a turn ends in a question that yes or no cannot answer."""
    clauses = sentences(turn)[-1].split(",") if turn.endswith("?") else []
    return any(_OPEN.search(" ".join(clause.split()[:4])) for clause in clauses)


def _question_sets(level: Level, topic: Topic) -> list[Plot]:
    """Those nearest the topic, from the level's own stage or, failing that, those below."""
    below = {each.id: prompts.stage(level) - prompts.stage(each) for each in levels()}
    entries = [entry for entry in tutor_questions() if below[entry.home] >= 0]
    near = topic.nearest(entries, _LOOKED_AT)
    fits = dict(zip(near, topic.fits(near), strict=True))
    return sorted(entries, key=lambda entry: 0.1 * below[entry.home] - fits.get(entry, 0))


class Tutor:
    def __init__(self, runtime: "Runtime", dialogue: Dialogue, classroom: Classroom | None, seed: int) -> None:
        self._dialogue, self._classroom, self._rng = dialogue, classroom, Random(seed)
        self._checker = vocabulary_checker(dialogue.level, classroom).extended(dialogue.names, dialogue.preteach)
        self._readable, self._level = in_level(self._checker), find_level(dialogue.level)
        self._encoder = runtime.encoder if runtime.chosen else None
        self._own = [turn.text for turn in dialogue.turns if turn.speaker == TUTOR and turn.text.strip()]
        self._asked = [sentences(text)[-1] for text in self._own]
        last = dialogue.turns[-1:]
        self._said = next((" ".join(turn.text[:_LONGEST_TURN].split()) for turn in last if turn.speaker != TUTOR), "")
        self._situation = situation_of(self._said)
        topic = read_topic(dialogue.topic, self._encoder)
        if not is_safe(topic.english) or not topic.english:
            # With no topic set, the talk is about what the pupil last spoke of.
            spoken = " ".join(keywords(self._said)[:8]) if is_safe(self._said) else ""
            topic = read_topic(spoken[:LONGEST_TOPIC], self._encoder)
        self._topic = topic
        # The model may say a name that the pupil used, where the check lets it pass as one.
        names = [token.plain for token in tokens(self._said) if token.start and token.plain.istitle()]
        self._pen = Pen(runtime.chat, self._checker.extended(names), self._readable, seed) if runtime.chat else None

    def _nearness(self, text: str, others: Sequence[str]) -> list[float]:
        vector = self._encoder.embed([text])[0] if self._encoder else None
        return [float(near) for near in Topic(text, vector, self._encoder).nearness(others)]

    def _questions(self) -> list[str]:
        """Written questions that are new to this talk, the best first."""
        for entry in _question_sets(self._level, self._topic):
            found = [beat.wordings[0] for beat in entry.beats if self._readable(f"OK! {beat.wordings[0]}")]
            found = [question for question in found if question not in self._asked]
            repeated = [0.0] * len(found)
            for asked in self._asked[-_REMEMBERED_TURNS:]:
                repeated = list(map(max, repeated, self._nearness(asked, found)))
            # It should name the topic and follow from the answer, yet not ask what has been answered.
            nearness = zip(found, self._topic.nearness(found), self._nearness(self._said, found), repeated, strict=True)
            merits = {
                question: topic + 0.5 * answer - 1.5 * again + self._rng.gauss(0, 0.03)
                for question, topic, answer, again in nearness
                if again < _SAME
            }
            if merits:
                return sorted(merits, key=lambda question: -merits[question])
        return []

    def _reactions(self) -> list[str]:
        """The best first."""
        specific = meanings(self._said, self._level.id) if self._situation == "lost" else []
        # In a longer answer, a word seldom says what the answer is about.
        if self._situation == ANSWERS and len(words_of(self._said)) <= _SHORT_ANSWER:
            specific = [comment for each in comments_on(self._said, " ".join(self._asked[-1:])) for comment in each]
        reactions = [*specific, *stock_reactions(self._situation)]
        fresh = [reaction for reaction in reactions if not any(reaction in text for text in self._own[-2:])]
        return [*fresh, *reactions, *stock_reactions(ANSWERS)]

    def _from_library(self) -> str:
        reactions = self._reactions()
        again = filter(is_open_question, self._asked[-1:] * (self._situation == "missed"))
        questions = self._questions()
        if self._situation in ("lost", "unsure"):
            questions.sort(key=len)
        for choice in (list(again), questions[:3], questions):
            turns = (f"{reaction} {question}" for reaction in reactions for question in choice)
            if turn := next(filter(self._readable, turns), None):
                return turn
        raise StudioError(
            "The tutor has nothing to say in this class's words: add words, or choose a level beneath them."
        )

    def _is_new(self, question: str) -> bool:
        nearest = max(self._nearness(question, self._asked[-_REMEMBERED_TURNS:]), default=0)
        return is_open_question(question) and not repeats(question, self._asked) and nearest < _SAME + 0.1

    def _strays(self, text: str) -> bool:
        return max(self._nearness(text, [self._topic.english, *self._asked[-1:]])) < _STRAYING

    def _with_model(self, pen: Pen) -> Generator[str, None, tuple[str, list[str]] | None]:
        """Its reaction, and the question that follows best. With the turn come the parts that it wrote itself."""
        asked = " ".join(self._asked[-1:])[:_LONGEST_TURN] or "Hello!"
        exchange = Exchange(self._topic.english, asked, in_english(self._said))
        replier, strayed = Replier(pen, exchange, self._level, self._nearness), self._strays(exchange.answer)
        with pen.chat.as_published():
            wrote = yield from replier.own()
            reaction = wrote[0] or next(filter(self._readable, self._reactions()), "")

            def fits(question: str) -> bool:
                follows_astray = strayed and self._strays(question)
                return self._readable(f"{reaction} {question}") and self._is_new(question) and not follows_astray

            own = wrote[1] if wrote[1] and fits(wrote[1]) else ""
            written = list(islice(filter(fits, replier.follow_ups(same_question=bool(own))), _FOLLOW_UPS))
            written += [] if own else islice(filter(fits, self._questions()), 1)
            if not own and not written:
                return None
            question = replier.likeliest(reaction, own, written)
        return f"{reaction} {question}".strip(), [part for part in (reaction, question) if part in wrote]

    def turn(self) -> Iterator[Event]:
        pen, made = self._pen, None
        if pen and self._said and self._situation not in _STOCK_ONLY:
            made = yield from streamed(self._with_model(pen), "", [])
        text, by_model = made or (self._from_library(), [])
        turn = Turn(speaker=TUTOR, text=spelled_for(self._checker, text))
        model = pen.chat.name if pen and made else self._dialogue.model
        answered = self._dialogue.model_copy(update={"turns": [*self._dialogue.turns, turn], "model": model})
        share = len(words_of(" ".join(by_model))) / len(words_of(text))
        yield scored(answered, self._classroom, "free" if by_model else "library", by_model=share)
