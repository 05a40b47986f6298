"""The gate: a token mask that lets a model write only the checker's words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from llguidance import LLMatcher, LLParserLimits, LLTokenizer

from models.errors import StudioError

Shape = Literal["title", "story", "turn", "statement", "question"]
_SHAPES: dict[Shape, str] = {
    "title": 'CAPITAL (" " (WORD | CAPITAL)){0,6} /[!?]/?',
    "story": 'TOLD (" " TOLD)*',
    "turn": '" " SENTENCE (" " SENTENCE)*',
    "statement": '(" " PHRASE /[.!]/)+ & ~(/.*/ ASKING /[ \'].*/)',
    "question": '" " (PHRASE /[.!] /)+ OPEN REST "?"',
}
_QUESTION_WORDS = ("what", "why", "where", "when", "who", "which", "how")
_LEAD_INS = ("Now ", "Now, ", "But ", "But, ", "So ", "So, ")
_SENTENCES = r"""
REST: (","? " " WORD)*
PHRASE: CAPITAL REST
SENTENCE: PHRASE /[.!?]/
ASKING: /What|How|Why|Where|Who|Which|(But|So|And),? (what|how|why)|(Do|Did|Are|Can|Will|Would|Have) you/
SPEECH: "\"" (SENTENCE " ")* PHRASE
TOLD: SENTENCE | (PHRASE ", ")? SPEECH /[.!?]/ "\"" | SPEECH /[,!?]/ "\" " WORD REST "."
"""


def _any_of(words: Iterable[str]) -> str:
    return (
        "/"
        + "|".join(re.sub(r"[^\w' ]", lambda mark: f"\\x{{{ord(mark[0]):x}}}", word) for word in sorted(words))
        + "/"
    )


@dataclass(frozen=True)
class Form:
    """What one line must be like."""

    shape: Shape
    may_end: bool = False
    """The model may end its text instead."""
    using: str = ""
    """A word that must come among the first few, or the model would put it off for ever."""
    unlike: str = ""
    """A line that it must differ from."""


def line_grammar(words: frozenset[str], form: Form) -> str:
    """One line of the words, with its line break."""
    if not words:
        raise StudioError("The class has no words to write with yet.")
    capitals, rules = {word[0].upper() + word[1:] for word in words}, [f"({_SHAPES[form.shape]})"]
    asking = words.intersection(_QUESTION_WORDS)
    openings = [lead + word for lead in _LEAD_INS if lead.strip(", ").lower() in words for word in asking]
    openings += [word.capitalize() for word in asking] or capitals
    if using := form.using:
        rules.append(f'(/ ?([^ ]+ ){{0,6}}"?/ {_any_of([using, using[0].upper() + using[1:]])} /[ ,.!?].*/)')
    if form.unlike:
        rules.append(f"~{_any_of([form.unlike])}")
    return (
        f'start: LINE{"?" * form.may_end}\nLINE: ({" & ".join(rules)}) "\\n"\n'
        f"{_SENTENCES}\nWORD: {_any_of(words)}\nCAPITAL: {_any_of(capitals)}\nOPEN: {_any_of(openings)}\n"
    )


class Gate:
    """Where one line stands in its grammar."""

    def __init__(self, matcher: LLMatcher) -> None:
        if matcher.is_error():
            raise StudioError("The word list cannot be used for writing: it is too large or has an odd entry.")
        self._matcher = matcher

    @classmethod
    def of(cls, tokenizer: LLTokenizer, grammar: str) -> "Gate":
        # With the default fuel, a gate of 20,000 words ends every line after its first token.
        return cls(LLMatcher(tokenizer, grammar, log_level=0, limits=LLParserLimits(step_lexer_fuel=20_000_000)))

    def copy(self) -> "Gate":
        return Gate(self._matcher.deep_copy())

    def allowed(self) -> np.ndarray:
        """The ids of the tokens that may come next."""
        bits = np.frombuffer(self._matcher.compute_bitmask(), dtype=np.uint8)
        return np.unpackbits(bits, bitorder="little").view(bool).nonzero()[0]

    def take(self, token: int) -> None:
        if not self._matcher.consume_token(token):
            raise StudioError("The word list cannot be used for writing: it is too large or has an odd entry.")

    @property
    def finished(self) -> bool:
        return self._matcher.is_stopped()
