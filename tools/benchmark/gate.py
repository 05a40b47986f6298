"""Tokens a second under the gate, with no gate, and under llama-cpp-python's own grammar."""

import json
import time
from collections.abc import Iterator
from itertools import groupby, islice
from typing import Any

import numpy as np
from llama_cpp import Llama, LlamaGrammar

from models import tables
from models.language import search
from models.language.gate import Form, Gate, line_grammar
from models.language.runtime import Runtime
from models.vocabulary.forms import inflections
from tools.benchmark.bench import Bench
from tools.benchmark.table import Against

_SIZES, _TOKENS, _LINES, _PATIENCE = (200, 2_000, 20_000), 32, 6, 5
_ASKED: Any = [{"role": "user", "content": "Write a long story about a farm, in one paragraph."}]


def commonest_words() -> list[str]:
    """The forms of the dictionary's headwords, those of the commonest first."""
    rows = (line.split("\t") for line in tables.lines("phonics/pronunciations.tsv"))
    ranked = sorted((int(row[2]), row[0]) for row in rows if len(row) > 2)
    forms = (form for _, word in ranked for form in (word, *(each[0] for each in inflections(word).values())))
    return [form for form in dict.fromkeys(["a", *forms]) if form.isalpha()]


def prefix_tree(words: list[str]) -> str:
    """A GBNF expression for exactly these sorted words."""
    branches = [
        f"{json.dumps(letter)} {prefix_tree([word[1:] for word in group])}".strip()
        for letter, group in groupby(filter(None, words), key=lambda word: word[0])
    ]
    if "" in words:
        return f"({' | '.join(branches)})?" if branches else ""
    return branches[0] if len(branches) == 1 else f"({' | '.join(branches)})"


def _gaps(tokens: Iterator[object]) -> Iterator[float]:
    """The time of each token after the first, which includes reading the prompt."""
    next(tokens)
    while True:
        started = time.perf_counter()
        if next(tokens, None) is None:
            return
        yield time.perf_counter() - started


def _ours(runtime: Runtime, gate: Gate | None) -> Iterator[float]:
    """One line at a time, through the loop that writes drafts."""
    chat, rng = runtime.chat, np.random.default_rng(1)
    assert chat
    for _ in range(_LINES):
        context, prompt = chat._context, chat.prompt(_ASKED)
        yield from _gaps(search.sample(context, prompt, gate, chat._ends, count=1, most=99, rng=rng, temperature=0.7))


def _theirs(llama: Llama, words: list[str]) -> Iterator[float]:
    capitals = sorted(word.capitalize() for word in words)
    rules = [
        'root ::= sentence (" " sentence)*',
        'sentence ::= capital (","? " " word)* [.!?]',
        f"word ::= {prefix_tree(sorted(words))}",
        f"capital ::= {prefix_tree(capitals)}",
    ]
    grammar = LlamaGrammar.from_string("\n".join(rules), verbose=False)
    for _ in range(_LINES):
        chunks: Any = llama.create_chat_completion(_ASKED, max_tokens=_TOKENS + 2, grammar=grammar, stream=True)
        yield from _gaps(chunk for chunk in chunks if chunk["choices"][0]["delta"].get("content"))


def _rate(gaps: Iterator[float]) -> float:
    deadline, times = time.perf_counter() + _PATIENCE, []
    for gap in islice(gaps, _TOKENS):
        times.append(gap)
        if time.perf_counter() > deadline:
            break
    return len(times) / sum(times)


def gate(bench: Bench) -> Iterator[str]:
    runtime, commonest = Runtime(bench.chat.parent, str(bench.chat)), commonest_words()
    assert runtime.chat
    _rate(islice(_ours(runtime, None), 4))
    for size in _SIZES:
        words, what = commonest[:size], f"Under the gate, {size:,} word forms"
        ungated = _rate(_ours(runtime, None))
        gated = _rate(_ours(runtime, runtime.chat.gate(line_grammar(frozenset(words), Form("story")))))
        yield Against("no gate", 0.95, "tokens/s").line(what, gated, ungated)
        grammar = _rate(_theirs(bench.plain.llama, words))
        yield Against("llama-cpp-python's grammar", 2, "tokens/s").line(what, gated, grammar)
