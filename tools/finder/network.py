"""Fitting the networks that models.iep.head runs."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from models.iep.characters import fold
from models.iep.features import PAUSE_SLOTS, grams, pause_slots, signs
from models.iep.head import DOMAINS, GRU_PARTS, KINDS
from tools.finder.augment import unpunctuated
from tools.finder.passages import Labelled, Passage

GRAM_SIZE, SHARED_SIZE, STATE_SIZE = 24, 96, 48
EPOCHS, RATE, DECAY = 28, 4e-3, 0.2
GRAM_DROP, SIGN_DROP, DROP, VECTOR_SCALE = 0.65, 0.1, 0.4, 12.0
SWAP = 0.6
_SWAPPED = ("need", "strength", "family", "service")
_ROW, _ROWS = 32, 16


def fit_pauses(passages: Sequence[Passage]) -> dict[str, np.ndarray]:
    """Logistic regression for where punctuation stood."""
    slots, stood = [], []
    # Lines are run together, as they are in a transcript that has no speakers.
    for text in (passage.text for passage in passages if "，" in passage.text):
        clauses = re.findall(r"[^\W_]+", re.sub(r"(?m)^.{1,4}:|[「」]", "", fold(text)))
        slots.append(pause_slots("".join(clauses)))
        stood += [float(at == 0) for clause in clauses for at in range(len(clause))]
    rows, wanted = np.concatenate(slots), np.array(stood)
    weights, squares, bias = np.zeros(PAUSE_SLOTS), np.full(PAUSE_SLOTS, 1.0), np.log(wanted.mean())
    for batch in np.array_split(np.random.default_rng(0).permutation(4 * len(rows)) % len(rows), len(rows) // 500 + 1):
        errors = 1 / (1 + np.exp(-weights[rows[batch]].sum(axis=1) - bias)) - wanted[batch]
        slope = np.bincount(rows[batch].ravel(), errors.repeat(rows.shape[1]), PAUSE_SLOTS)
        squares += slope**2
        weights -= 0.25 * slope / np.sqrt(squares)
    return {**_in_bytes("pauses", weights), "pause_bias": np.array(bias, dtype=np.float32)}


class Forms(NamedTuple):
    """One passage."""

    written: list[Labelled]
    heard: list[Labelled]
    """As speech recognition gives it, cut where the pause model would cut it."""


class Examples:
    def __init__(self, forms: list[Forms]) -> None:
        self.forms = forms
        distinct = {clause for passage in forms for clause in passage.written}
        self.grams = _common(Counter(gram for words in {c.words for c in distinct} for gram in grams(words)), 3)
        counts = Counter(
            sign for forms in self.forms for form in forms for c in form for sign in signs(c.words, c.ending)
        )
        self.signs = _common(counts, 8)
        self.words = sorted({clause.words for forms in self.forms for form in forms for clause in form})
        self.rows = cache(self._rows)
        self._by_label: dict[tuple[str, str], list[list[Labelled]]] = defaultdict(list)
        for run in dict.fromkeys(tuple(run) for passage in forms for run in _runs(passage.written)):
            # A bare answer means nothing away from its question.
            if run[0].kind in _SWAPPED and len(run[0].words) > 3:
                self._by_label[run[0].kind, run[0].detail].append(list(run))

    def _rows(self, words: str, ending: str) -> tuple[list[int], list[int]]:
        gram_rows = [self.grams[gram] for gram in grams(words) if gram in self.grams]
        return gram_rows, [self.signs[sign] for sign in signs(words, ending) if sign in self.signs]

    def epoch(self, chance: random.Random) -> list[Labelled]:
        """Every passage once, in a new order and a random form, as one long interview."""
        clauses: list[Labelled] = []
        for clean, heard in chance.sample(self.forms, len(self.forms)):
            draw = chance.random()
            clean = [clause for run in _runs(clean) for clause in self._swapped(run, chance)]
            clauses += heard if draw < 0.25 else unpunctuated(clean, chance) if draw < 0.45 else clean
        return clauses

    def _swapped(self, run: list[Labelled], chance: random.Random) -> list[Labelled]:
        """Sometimes another finding with the same label, so that no interview can be learnt by heart."""
        others = self._by_label.get((run[0].kind, run[0].detail))
        if not others or len(run[0].words) <= 3 or chance.random() > SWAP:
            return run
        *first, last = chance.choice(others)
        return [*first, last._replace(ending=run[-1].ending)]


def _runs(clauses: list[Labelled]) -> list[list[Labelled]]:
    starts = [at for at, clause in enumerate(clauses) if clause.begins or at == 0]
    return [clauses[start:end] for start, end in pairwise([*starts, len(clauses)])]


def _common(counts: Counter[str], least: int) -> dict[str, int]:
    return {name: row for row, name in enumerate(sorted(name for name, count in counts.items() if count >= least))}


class _Network(nn.Module):
    def __init__(self, examples: Examples, vector_size: int) -> None:
        super().__init__()
        self.grams = nn.EmbeddingBag(len(examples.grams), GRAM_SIZE, mode="sum")
        self.signs = nn.EmbeddingBag(len(examples.signs), SHARED_SIZE, mode="sum")
        nn.init.normal_(self.grams.weight, std=0.01)
        nn.init.normal_(self.signs.weight, std=0.05)
        self.vectors = nn.Linear(vector_size, SHARED_SIZE, bias=False)
        self.reader = nn.GRU(GRAM_SIZE + SHARED_SIZE, STATE_SIZE, batch_first=True, bidirectional=True)
        self.out = nn.Linear(GRAM_SIZE + SHARED_SIZE + 2 * STATE_SIZE, len(KINDS) + 1 + len(DOMAINS))

    def forward(self, rows: list[tuple[list[int], list[int]]], vectors: torch.Tensor) -> torch.Tensor:
        own = _bag(self.grams, [row[0] for row in rows], GRAM_DROP, power=-0.5)
        # Some rows go without vectors, so that the head also works with no encoder.
        kept = (torch.rand(_ROWS) > 0.15).repeat_interleave(_ROW)[:, None]
        shared = _bag(self.signs, [row[1] for row in rows], SIGN_DROP, power=0)
        shared = shared + self.vectors(functional.dropout(vectors * kept * VECTOR_SCALE, 0.2))
        clause = functional.dropout(torch.cat([own, shared.relu()], dim=1), DROP)
        context = self.reader(clause.view(_ROWS, _ROW, -1))[0].flatten(0, 1)
        return self.out(torch.cat([clause, functional.dropout(context, DROP)], dim=1))

    def arrays(self) -> dict[str, np.ndarray]:
        tensors = {
            "grams": self.grams.weight,
            "signs": self.signs.weight,
            "vectors": self.vectors.weight * VECTOR_SCALE,
        }
        tensors |= {"out": self.out.weight, "out_bias": self.out.bias}
        tensors |= {f"forwards_{part}": getattr(self.reader, f"{part}_l0") for part in GRU_PARTS}
        tensors |= {f"backwards_{part}": getattr(self.reader, f"{part}_l0_reverse") for part in GRU_PARTS}
        return {name: tensor.detach().numpy() for name, tensor in tensors.items()}


def _bag(table: nn.EmbeddingBag, rows: list[list[int]], drop: float, power: float) -> torch.Tensor:
    sizes = torch.tensor([len(row) for row in rows])
    weights = functional.dropout((sizes.clamp(min=1) ** float(power)).repeat_interleave(sizes), drop)
    return table(torch.tensor([at for row in rows for at in row]), sizes.cumsum(0) - sizes, weights)


def fit_head(examples: Examples, vectors: dict[str, np.ndarray], members: int) -> dict[str, np.ndarray]:
    fitted = [_fit_member(examples, vectors, seed) for seed in range(members)]
    stacked = {name: np.stack([member[name] for member in fitted]) for name in fitted[0]}
    arrays = {name: array.astype(np.float16) for name, array in stacked.items()} | _in_bytes("grams", stacked["grams"])
    return arrays | {"gram_names": np.array(list(examples.grams)), "sign_names": np.array(list(examples.signs))}


def _fit_member(examples: Examples, vectors: dict[str, np.ndarray], seed: int) -> dict[str, np.ndarray]:
    torch.manual_seed(seed)
    chance = random.Random(seed)
    clauses = [clause for _ in range(EPOCHS) for clause in examples.epoch(chance)]
    steps = len(clauses) // (_ROW * _ROWS)
    network = _Network(examples, len(vectors[clauses[0].words]))
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=steps, pct_start=0.1)
    for step in range(steps):
        batch = clauses[step * _ROW * _ROWS : (step + 1) * _ROW * _ROWS]
        scores = network(
            [examples.rows(c.words, c.ending) for c in batch],
            torch.from_numpy(np.stack([vectors[c.words] for c in batch])),
        )
        optimiser.zero_grad()
        _loss(scores, batch).backward()
        optimiser.step()
        schedule.step()
    return network.arrays()


def _loss(scores: torch.Tensor, batch: list[Labelled]) -> torch.Tensor:
    kinds, begins, domains = scores.split([len(KINDS), 1, len(DOMAINS)], dim=1)
    right_kinds = torch.tensor([KINDS.index(clause.kind) if clause.kind in KINDS else -100 for clause in batch])
    right_domains = torch.tensor([DOMAINS.index(c.detail) if c.detail in DOMAINS else -100 for c in batch])
    right_begins = torch.tensor([float(clause.begins) for clause in batch])
    labelled = right_kinds > 0
    # A finding's domain is the sum of its clauses' votes, as it is in the app.
    findings = right_begins.long().cumsum(0)
    votes = torch.zeros(len(batch) + 1, len(DOMAINS)).index_add(0, findings, domains)
    right_votes = torch.full((len(batch) + 1,), -100).index_put((findings,), right_domains)
    return (
        0.5 * functional.cross_entropy(votes, right_votes, label_smoothing=0.05)
        + functional.cross_entropy(kinds, right_kinds, label_smoothing=0.03)
        + 0.7 * functional.binary_cross_entropy_with_logits(begins[labelled, 0], right_begins[labelled])
        + 0.35 * functional.cross_entropy(domains, right_domains, label_smoothing=0.05)
    )


def _in_bytes(name: str, weights: np.ndarray) -> dict[str, np.ndarray]:
    step = np.abs(weights).max() / 127
    return {name: np.round(weights / step).astype(np.int8), f"{name}_step": np.array(step, dtype=np.float32)}
