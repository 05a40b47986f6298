"""Writing one line under the gate: the first that the model meant, or else the most natural of several."""

from collections.abc import Callable, Generator, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from models.checking import Checker
from models.language.gate import Form, line_grammar
from models.writing.casting import Readable
from models.writing.prompts import Messages
from models.writing.requests import Partial
from models.writing.safety import is_safe
from models.writing.variety import grams, shared, words_of

if TYPE_CHECKING:
    from models.language.chat import ChatModel, Line

_CANDIDATES = 4
_ROUNDS = (1, 3, _CANDIDATES)
"""How many candidates each round has. Most lines need only the first."""
_HEAT = 0.25
_MOST_FORCED = 3.0
"""Past this, the gate made the model say something that it did not mean, and another round is worth its time."""
_safe_word = cache(is_safe)
STRONG = 2_500_000_000
"""A model with this many parameters is trusted to write before the library is."""


def repeats(line: str, before: Iterable[str]) -> bool:
    looping = max(grams(line, 4).values(), default=0) > 1
    return looping or any(words_of(line) == words_of(other) or shared(line, other) > 0.5 for other in before)


class Pen:
    def __init__(self, chat: "ChatModel", checker: Checker, readable: Readable, seed: int) -> None:
        self.chat, self.readable = chat, readable
        self._words = frozenset(filter(_safe_word, checker.writable()))
        self._example: Sequence[str] = ()
        self._rng = np.random.default_rng(seed % 2**64)

    def shown(self, messages: Messages, asked: Messages, answer: Sequence[str]) -> Messages:
        """The messages after an example, which keeps a small model's text sensible and must not be copied."""
        self._example = [line.rpartition(": ")[2] for line in answer]
        return [*asked, {"role": "assistant", "content": "\n".join([*answer, ""])}, *messages]

    def candidates(
        self,
        messages: Messages,
        opening: str,
        form: Form,
        count: int = _CANDIDATES,
        heat: float = _HEAT,
        favoured: Iterable[str] = (),
    ) -> Generator[str, None, list["Line"]]:
        """The model is nudged towards the `favoured` words."""
        grammar = line_grammar(self._words, form)
        lines = yield from self.chat.lines(messages, opening, grammar, self._rng, count, heat, favoured=favoured)
        return [line for line in lines if is_safe(line.text) and self.readable(line.text)]

    def line(
        self,
        messages: Messages,
        opening: str,
        form: Form,
        before: Sequence[str] = (),
        merit: Callable[[str], float] = lambda _: 0,
        favoured: Iterable[str] = (),
    ) -> Generator[str, None, str | None]:
        """Yields the line as it grows. Gives "" where the model ends its text, and None where nothing will do."""
        costs: dict[Line, float] = {}
        best = None
        for attempt, count in enumerate(_ROUNDS):
            lines = yield from self.candidates(messages, opening, form, count, _HEAT + 0.35 * attempt, favoured)
            for line in lines:
                if not repeats(line.text, [*before, *self._example]) and (worth := merit(line.text)) > -np.inf:
                    costs[line] = line.surprise + 0.5 * line.forced - worth
            best = min(costs, key=costs.__getitem__, default=None)
            if best and (best.forced < _MOST_FORCED or attempt):
                if best in lines:
                    self.chat.keep(best)
                break
        return best.text if best else None


Result = TypeVar("Result")


def finished(steps: Generator[object, None, Result]) -> Result:
    """The result of something that streams, where nobody is watching."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: Result = end.value
            return result


def streamed(
    steps: Generator[str, None, Result], title: str, lines: list[str], label: str = ""
) -> Generator[Partial, None, Result]:
    """Show a line as it grows under those before it."""
    shown = ""
    while True:
        try:
            growing = next(steps)
        except StopIteration as end:
            result: Result = end.value
            return result
        if growing != shown:
            yield Partial(title, "\n".join([*lines, label + (shown := growing)]))
