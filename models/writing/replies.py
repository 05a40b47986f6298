"""The model's turn as the practice partner, made after the library's replies to the most similar answers."""

import re
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from models.language.gate import Form
from models.tokens import sentences
from models.vocabulary.levels import Level, levels
from models.writing import prompts
from models.writing.pen import Pen
from models.writing.plots import Plot, tutor_replies
from models.writing.topics import Nearness, keywords
from models.writing.variety import words_of

_SHOWN, _LOOKED_AT = 4, 12
_ROUNDS = ((1, 0.05), (3, 0.7))
"""How many candidates, and how hot. A pupil reads the turn unedited, so the likeliest is tried first."""
_MOST_SURPRISE, _MOST_FORCED = 1.2, 3.5
"""A model that is less sure than this, or was bent this far by the gate, has often said something odd."""
_ABOUT_ITSELF = re.compile(r"\b(I(?!'m (so )?(sorry|glad|sure)| am (sorry|glad)| see| understand)|[Mm]y)\b")
_SAME = 0.9
_WRITTEN_MERIT = 0.9
"""A written question is sound by itself, so it may be this much less likely, a word, than the model's own."""


class Exchange(NamedTuple):
    topic: str
    question: str
    answer: str

    @classmethod
    def of(cls, reply: Plot) -> "Exchange":
        return cls(reply.topics[0], *(beat.wordings[0] for beat in reply.beats[:2]))

    @property
    def gist(self) -> str:
        return f"{self.topic}: {self.question} {self.answer}"


@dataclass
class Replier:
    pen: Pen
    exchange: Exchange
    level: Level
    nearness: Nearness

    @cached_property
    def _similar(self) -> list[tuple[Exchange, str]]:
        """With their replies, the nearest first."""
        homes = {each.id for each in levels() if prompts.stage(each) == prompts.stage(self.level)}
        found = [(Exchange.of(reply), reply.beats[2].wordings[0]) for reply in tutor_replies() if reply.home in homes]
        near = dict(zip(found, self.nearness(self.exchange.gist, [other.gist for other, _ in found]), strict=True))
        return sorted(found, key=lambda pair: -near[pair])[:_LOOKED_AT]

    @cached_property
    def _prompt(self) -> tuple[prompts.Messages, str]:
        """The nearest goes last, where the model heeds it most."""
        shown = [(*other, reply) for other, reply in reversed(self._similar[:_SHOWN])]
        return prompts.reply([*shown, (*self.exchange, "")])

    def own(self) -> Generator[str, None, tuple[str, str]]:
        """The model's reaction and question, yielded as they grow. Empty where it is sure of none."""
        for count, heat in _ROUNDS:
            lines = yield from self.pen.candidates(*self._prompt, Form("question"), count, heat)
            for line in sorted(lines, key=lambda line: line.surprise):
                *reaction, question = sentences(line.text)
                is_modest = "?" in self.exchange.answer or not _ABOUT_ITSELF.search(line.text)
                if is_modest and line.surprise < _MOST_SURPRISE and line.forced < _MOST_FORCED:
                    return " ".join(reaction), question
        return "", ""

    def follow_ups(self, same_question: bool) -> Iterator[str]:
        """The questions of the similar replies, but none about what only their own pupils said."""
        ours = set(keywords(self.exchange.gist))
        alike = self.nearness(self.exchange.question, [other.question for other, _ in self._similar])
        for (other, reply), near in zip(self._similar, alike, strict=True):
            question = sentences(reply)[-1]
            if set(keywords(question)) & set(keywords(other.gist)) <= ours and (near > _SAME or not same_question):
                yield question

    def likeliest(self, reaction: str, own: str, written: Sequence[str]) -> str:
        """The question that follows best from the reaction."""
        questions = list(dict.fromkeys(filter(None, [*written, own])))
        if len(questions) == 1:
            return questions[0]
        messages, opening = self._prompt
        scores = self.pen.chat.scores(messages, [f"{opening} {reaction} {question}" for question in questions])
        merits = [
            score / len(words_of(question)) + _WRITTEN_MERIT * (question in written)
            for score, question in zip(scores, questions, strict=True)
        ]
        return questions[merits.index(max(merits))]
