"""A chat model: prompts in its own template, lines under the gate, and free replies."""

import json
import re
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import llama_cpp
import numpy as np
from jinja2 import TemplateError
from llama_cpp.llama_chat_format import Jinja2ChatFormatter
from llguidance import LLMatcher, LLTokenizer
from llguidance.llamacpp import lltokenizer_from_vocab

from models.errors import StudioError
from models.language import search
from models.language.catalogue import InstalledModel, adapter_scales, shipped_adapter
from models.language.context import SIZE, Context
from models.language.gate import Gate

Messages = Sequence[dict[str, str]]
_PLAIN_TEMPLATE = "{% for m in messages %}{{ m.role | title }}: {{ m.content }}\n\n{% endfor %}Assistant:\n"
_PLACE = "\ue000{}\ue001"
_THINKING = re.compile(r"\A.*(</think>|<channel\|>|<\|channel\|>final<\|message\|>)", re.DOTALL)
_STILL_THINKING = re.compile(r"<think>|<\|channel")
_CHINESE_SAMPLE = "學生能在一次口語提示下，說出自己的感受或要求休息。"


@dataclass(frozen=True)
class Reply:
    text: str
    complete: bool
    """False where it was cut off."""


@dataclass(frozen=True, eq=False)
class Line:
    text: str
    """Empty where the model ended its text."""
    surprise: float
    """Per token, by the model with no gate."""
    forced: float
    branch: search.Branch


class ChatModel:
    def __init__(
        self, name: str, model: InstalledModel, adapter: Path | None, raise_if_stopped: Callable[[], None]
    ) -> None:
        self.name = name
        self.parameters = model.header.parameters
        self.tuned = adapter is not None
        """Whether an adapter has taught it the app's own prompts, so that it needs no example to reword a line."""
        self._context = Context(model.path, raise_if_stopped)
        self._scales = adapter_scales(model, adapter)
        is_shipped = adapter == shipped_adapter(model.header.fingerprint)
        self._published = adapter_scales(model, None) if is_shipped else self._scales
        self._context.adapt(self._scales)
        self._model = self._context.model
        self._template = model.header.fields.get("tokenizer.chat_template")
        special = (self._model.token_eos(), self._model.token_bos())
        eos, bos = (self._model.token_get_text(token) if token >= 0 else "" for token in special)
        try:
            self._formatter = Jinja2ChatFormatter(self._template or _PLAIN_TEMPLATE, eos, bos)
            self.prompt([{"role": "user", "content": ""}])
        except (TemplateError, ValueError) as error:
            raise StudioError(f"The chat template of {name} cannot be used.") from error
        self.gate = lru_cache(maxsize=4)(lambda grammar: Gate.of(self._tokenizer, grammar))

    @cached_property
    def writes_chinese(self) -> bool:
        """A model that learned little Chinese spells it byte by byte, and a tiny one writes it badly anyway."""
        whole_characters = len(self._tokens(_CHINESE_SAMPLE)) < 1.25 * len(_CHINESE_SAMPLE)
        return whole_characters and bool(self._template) and self.parameters > 900_000_000

    @cached_property
    def _ends(self) -> frozenset[int]:
        vocabulary = self._model.vocab
        return frozenset(t for t in range(self._model.n_vocab()) if llama_cpp.llama_vocab_is_eog(vocabulary, t))

    @cached_property
    def _tokenizer(self) -> LLTokenizer:
        return lltokenizer_from_vocab(self._model.vocab, eos_token=sorted(self._ends), slices=[])

    def _tokens(self, text: str, special: bool = False) -> list[int]:
        return self._model.tokenize(text.encode(errors="replace"), add_bos=False, special=special) if text else []

    def _text(self, tokens: Sequence[int]) -> str:
        return self._tokenizer.decode_bytes([t for t in tokens if t not in self._ends]).decode(errors="ignore")

    def prompt(self, messages: Messages, opening: str = "") -> list[int]:
        """The template's own words may be control tokens; the messages' words never are."""
        places: Any = [message | {"content": _PLACE.format(index)} for index, message in enumerate(messages)]
        frame = self._formatter(messages=places, enable_thinking=False).prompt
        frame += "\n</think>\n\n" * frame.rstrip().endswith("<think>")
        tokens = []
        for index, piece in enumerate(re.split(_PLACE.format(r"(\d+)"), frame)):
            tokens += self._tokens(messages[int(piece)]["content"]) if index % 2 else self._tokens(piece, special=True)
        if self._model.add_bos_token() and tokens[0] != self._model.token_bos():
            tokens.insert(0, self._model.token_bos())
        return tokens + self._tokens(opening)

    @contextmanager
    def as_published(self) -> Iterator[None]:
        """Without the project's own tuning, which makes a model keep to its habits rather than follow examples."""
        self._context.adapt(self._published)
        try:
            yield
        finally:
            self._context.adapt(self._scales)

    def read(self, messages: Messages) -> None:
        """Read a prompt ahead of need."""
        self._context.read(self.prompt(messages))

    def lines(
        self,
        messages: Messages,
        opening: str,
        grammar: str,
        rng: np.random.Generator,
        count: int = 1,
        temperature: float = 0.7,
        most: int = 48,
        favoured: Iterable[str] = (),
    ) -> Generator[str, None, list[Line]]:
        """Candidates for the line that follows the opening of the reply. Yields the likeliest so far as it grows."""
        branches: list[search.Branch] = []
        steps = search.sample(
            self._context,
            self.prompt(messages, opening),
            self.gate(grammar),
            self._ends,
            count=count,
            most=most,
            rng=rng,
            temperature=temperature,
            most_forced=2.5,
            favoured=[self._tokens(f" {word}")[0] for word in favoured],
        )
        for branches in steps:
            leader = min(branches, key=lambda branch: branch.forced)
            # Half a word may not be a word that the class can read.
            yield self._text(leader.tokens).rpartition(" ")[0].strip()
        return [
            Line(self._text(branch.tokens).strip(), -branch.log_probability / len(branch.tokens), branch.forced, branch)
            for branch in branches
            if branch.finished
        ]

    def keep(self, line: Line) -> None:
        """Go on from one of the latest lines without reading it again."""
        self._context.keep(line.branch.sequence, line.branch.tokens[:-1])

    def scores(self, messages: Messages, replies: Sequence[str]) -> list[float]:
        """How likely the model is to begin its reply with each of these, as logarithms to compare."""
        return search.score(self._context, [self.prompt(messages, reply) for reply in replies])

    def reply(self, messages: Messages, max_tokens: int, seed: int = 0, schema: dict[str, Any] | None = None) -> Reply:
        """With no gate, unless a JSON schema is given. Any thinking aloud is left out."""
        prompt = self.prompt(messages)
        gate = self.gate(LLMatcher.grammar_from_json_schema(json.dumps(schema))) if schema else None
        if (most := min(max_tokens, SIZE - len(prompt) - 1)) < 1:
            return Reply("", complete=False)
        rng = np.random.default_rng(seed % 2**64)
        *_, (branch,) = search.sample(
            self._context, prompt, gate, self._ends, count=1, most=most, rng=rng, temperature=0.6
        )
        text = without_thinking(self._text(branch.tokens))
        return Reply(text, branch.finished and bool(text))


def without_thinking(text: str) -> str:
    text = _THINKING.sub("", text)
    return "" if _STILL_THINKING.search(text) else text.strip()
