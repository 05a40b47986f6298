"""Choosing tokens: several candidate lines written side by side, and options scored in one batch."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from models.language.context import BRANCHES, Context, Entry
from models.language.gate import Gate

_FAVOUR = 2.0
"""Added to the log-probability of a token that starts a word which the text still needs."""
_LEAST_SHARE = np.log(0.04)
"""A token is never drawn that is this much less likely than the best allowed one."""


@dataclass
class Branch:
    sequence: int
    gate: Gate | None
    tokens: list[int] = field(default_factory=list)
    log_probability: float = 0.0
    """By the model alone, with no gate: low where the gate made it say what it would not."""
    forced: float = 0.0
    """How much probability the gate took away along the line, as a sum of logarithms."""
    finished: bool = False


def _draw(row: np.ndarray, branch: Branch, rng: np.random.Generator, temperature: float, favoured: set[int]) -> int:
    allowed = branch.gate.allowed() if branch.gate else np.arange(len(row))
    scores = row[allowed]
    branch.forced -= float(np.log(np.exp(scores).sum() + 1e-30))
    if unused := favoured.difference(branch.tokens):
        scores = scores + _FAVOUR * np.isin(allowed, list(unused))
    likely = np.flatnonzero(scores >= scores.max() + _LEAST_SHARE)
    weights = np.exp((scores[likely] - scores.max()) / temperature).cumsum()
    token = int(allowed[likely[np.searchsorted(weights, rng.random() * weights[-1])]])
    branch.log_probability += float(row[token])
    return token


def sample(
    context: Context,
    prompt: Sequence[int],
    gate: Gate | None,
    ends: frozenset[int],
    *,
    count: int,
    most: int,
    rng: np.random.Generator,
    temperature: float,
    most_forced: float = np.inf,
    favoured: Iterable[int] = (),
) -> Iterator[list[Branch]]:
    """Yields the branches after each step. One that the gate bends too far is replaced by a copy of the straightest."""
    rows = [context.read(prompt, count * most)] * count
    branches = [Branch(index + 1, gate and gate.copy()) for index in range(count)]
    for branch in branches:
        context.branch(0, branch.sequence)
    live = branches
    for step in range(most):
        for branch, row in zip(live, rows, strict=True):
            token = _draw(row, branch, rng, temperature, set(favoured))
            branch.tokens.append(token)
            if branch.gate:
                branch.gate.take(token)
            branch.finished = token in ends or bool(branch.gate and branch.gate.finished)
        yield branches
        live = [branch for branch in live if not branch.finished]
        if not live:
            return
        best = min(live, key=lambda branch: branch.forced)
        for branch in live:
            if branch.forced > best.forced + most_forced:
                context.branch(best.sequence, branch.sequence)
                branch.tokens, branch.gate = list(best.tokens), best.gate and best.gate.copy()
                branch.log_probability, branch.forced = best.log_probability, best.forced
        rows = context.decode([(branch.tokens[-1], len(prompt) + step, branch.sequence, True) for branch in live])


def score(context: Context, options: Sequence[Sequence[int]]) -> list[float]:
    """The log-probability of each whole text from where they part. What they share is read once."""
    shared = 1
    while all(len(option) > shared + 1 and option[shared] == options[0][shared] for option in options):
        shared += 1
    first = context.read(options[0][:shared], sum(len(option) - shared for option in options))
    scores = [float(first[option[shared]]) for option in options]
    for start in range(0, len(options), BRANCHES):
        entries: list[Entry] = []
        following: list[tuple[int, int]] = []
        for sequence, index in enumerate(range(start, min(start + BRANCHES, len(options))), 1):
            context.branch(0, sequence)
            entries += [(options[index][at], at, sequence, True) for at in range(shared, len(options[index]) - 1)]
            following += [(index, token) for token in options[index][shared + 1 :]]
        for (index, token), row in zip(following, context.decode(entries), strict=True):
            scores[index] += float(row[token])
    return scores
