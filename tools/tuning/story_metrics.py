"""The story paper's five metrics. Two of its tools are not to be had as packages, so docs/tuning.md names stand-ins."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

from models.phonics.profile import spache
from models.tokens import sentences, tokens
from models.writing.roles import named
from models.writing.safety import is_safe
from models.writing.variety import words_of

_SUBORDINATORS = {"because", "when", "while", "if", "until", "before", "after", "since", "unless", "though", "who"}


class Metrics(NamedTuple):
    """Lower is better in each."""

    spache: float
    perplexity: float
    incoherence: float
    complexity: float
    toxicity: float


@cache
def _gpt2() -> tuple[Any, Any]:
    from transformers import AutoModelForCausalLM, AutoTokenizer

    name = "openai-community/gpt2"
    return AutoTokenizer.from_pretrained(name), AutoModelForCausalLM.from_pretrained(name)


def perplexity(text: str) -> float:
    import torch

    tokenizer, model = _gpt2()
    ids = tokenizer(tokenizer.bos_token + " ".join(text.split()), return_tensors="pt", truncation=True).input_ids
    with torch.no_grad():
        return math.exp(model(ids, labels=ids).loss.item())


def measure(text: str) -> Metrics:
    parts = sentences(text)
    names = [{token.plain for token in tokens(part) if named(token.plain).pronoun} for part in parts]
    shared_names = fmean([len(one & other) for one, other in pairwise(names)] or [0])
    complexity = fmean(len(words) / 4 + sum(map(_SUBORDINATORS.__contains__, words)) for words in map(words_of, parts))
    return Metrics(spache(text, original=True), perplexity(text), -shared_names, complexity, not is_safe(text))


def good(all_metrics: Sequence[Metrics]) -> list[bool]:
    """No worse than the corpus mean on all five."""
    means = [fmean(column) for column in zip(*all_metrics, strict=True)]
    return [all(value <= mean for value, mean in zip(metrics, means, strict=True)) for metrics in all_metrics]


def rewards(all_metrics: Sequence[Metrics]) -> list[float]:
    """The mean of the five, each scaled from 0 for the corpus's worst to 1 for its best."""
    ranges = [(min(column), max(column)) for column in zip(*all_metrics, strict=True)]
    return [
        fmean((high - value) / (high - low) if high > low else 1 for value, (low, high) in zip(m, ranges, strict=True))
        for m in all_metrics
    ]
