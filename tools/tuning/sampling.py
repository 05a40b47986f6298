"""Sampling from a model under training, with the app's gate or without it."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import torch
from llguidance.hf import from_tokenizer

from models.language.gate import Gate


@cache
def _gate_tokenizer(tokenizer: Any) -> Any:
    return from_tokenizer(tokenizer, slices=[])


@cache
def _gate(tokenizer: Any, grammar: str) -> Gate:
    return Gate.of(_gate_tokenizer(tokenizer), grammar)


class _Gates:
    """A logits processor. Each row has a grammar for its first line, and one for every later line."""

    def __init__(self, tokenizer: Any, grammars: Sequence[tuple[str, str]]) -> None:
        self._tokenizer, self._later = tokenizer, [later for _, later in grammars]
        self._gates = [_gate(tokenizer, first).copy() for first, _ in grammars]
        self._started = False

    def __call__(self, ids: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        allowed = np.zeros(scores.shape, dtype=bool)
        for row, token in enumerate(ids[:, -1].tolist()):
            if self._started and token not in self._tokenizer.all_special_ids:
                self._gates[row].take(token)
                if self._gates[row].finished:
                    self._gates[row] = _gate(self._tokenizer, self._later[row]).copy()
            allowed[row, self._gates[row].allowed()] = True
        self._started = True
        return scores.masked_fill(~torch.from_numpy(allowed).to(scores.device), -torch.inf)


def sample(
    model: Any,
    tokenizer: Any,
    prompts: Sequence[list[int]],
    most: int,
    temperature: float,
    one_line: bool = False,
    grammars: Sequence[tuple[str, str]] | None = None,
) -> list[list[int]]:
    """What follows each prompt, with the token that ends it."""
    ends = [tokenizer.eos_token_id, *(tokenizer("\n", add_special_tokens=False).input_ids if one_line else [])]
    batch = tokenizer.pad({"input_ids": prompts}, padding_side="left", return_tensors="pt").to(model.device)
    model.eval()
    written = model.generate(
        **batch,
        max_new_tokens=most,
        do_sample=True,
        temperature=temperature,
        top_k=0,
        eos_token_id=ends,
        pad_token_id=tokenizer.eos_token_id,
        logits_processor=[_Gates(tokenizer, grammars)] if grammars else None,
    )[:, batch.input_ids.shape[1] :].tolist()
    return [row[: next((at + 1 for at, token in enumerate(row) if token in ends), None)] for row in written]
