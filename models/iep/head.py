"""The small trained network that labels clauses. tools/finder/train.py fits it; this runs it, with numpy alone."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, get_args

import numpy as np

from models.documents.finding import Domain
from models.iep.clauses import Clause, Pauses
from models.iep.features import grams, pause_slots, signs
from models.tables import RESOURCES

if TYPE_CHECKING:
    from models.language.encoder import Encoder

KINDS = ("chat", "need", "strength", "family", "service", "trap")
DOMAINS: tuple[Domain, ...] = get_args(Domain)
WEIGHTS = RESOURCES / "iep" / "finder" / "head.npz"
PROBE = "他上课坐不住"
"""Its vector is saved with the weights, to tell the encoder that they were fitted on from any other."""


class Labels(NamedTuple):
    """Chances, one row a clause."""

    kinds: np.ndarray
    begins: np.ndarray
    """That the clause begins a finding, and does not carry on the one before."""
    domains: np.ndarray


class Head:
    """A few networks whose answers are averaged. Each reads the clauses forwards and backwards with a GRU."""

    def __init__(self, arrays: dict[str, np.ndarray]) -> None:
        self._grams = {gram: row for row, gram in enumerate(arrays["gram_names"].tolist())}
        self._signs = {sign: row for row, sign in enumerate(arrays["sign_names"].tolist())}
        self._weights = {
            name: array * arrays[f"{name}_step"] if array.dtype == np.int8 else array.astype(np.float32)
            for name, array in arrays.items()
            if not name.endswith("_names") and not name.startswith("pause")
        }
        self.pauses = pause_model(arrays)

    def knows(self, folded: str) -> bool:
        """Whether these few characters are everyday speech: they came up again and again in training."""
        return folded in self._grams

    def label(self, clauses: Sequence[Clause], encoder: "Encoder | None") -> Labels:
        vectors = self._vectors([clause.words for clause in clauses], encoder)
        gram_rows = [[self._grams[gram] for gram in grams(c.words) if gram in self._grams] for c in clauses]
        sign_rows = [[self._signs[sign] for sign in signs(c.words, c.ending) if sign in self._signs] for c in clauses]
        members = range(len(self._weights["grams"]))
        scores = np.mean([self._scores(member, gram_rows, sign_rows, vectors) for member in members], axis=0)
        kinds, begins, domains = np.split(scores, [len(KINDS), len(KINDS) + 1], axis=1)
        return Labels(_softmax(kinds), _sigmoid(begins[:, 0]), _softmax(domains))

    def _vectors(self, words: list[str], encoder: "Encoder | None") -> np.ndarray:
        """Zeros without the right encoder: the head was also trained with its vectors left out."""
        probe = self._weights["probe"]
        if encoder is None or encoder.size != len(probe) or encoder.embed([PROBE])[0] @ probe < 0.97:
            return np.zeros((len(words), len(probe)), dtype=np.float32)
        rows = {text: row for row, text in enumerate(dict.fromkeys(words))}
        return encoder.embed(list(rows))[[rows[text] for text in words]]

    def _scores(
        self, member: int, gram_rows: list[list[int]], sign_rows: list[list[int]], vectors: np.ndarray
    ) -> np.ndarray:
        def weight(name: str) -> np.ndarray:
            return self._weights[name][member]

        of_grams, of_signs = weight("grams"), weight("signs")
        own = np.array([of_grams[rows].sum(axis=0) / np.sqrt(len(rows) or 1) for rows in gram_rows], dtype=np.float32)
        shared = np.array([of_signs[rows].sum(axis=0) for rows in sign_rows]) + vectors @ weight("vectors").T
        clause = np.hstack([own, np.maximum(shared, 0)])
        forwards = _gru(clause, *(weight(f"forwards_{part}") for part in GRU_PARTS))
        backwards = _gru(clause[::-1], *(weight(f"backwards_{part}") for part in GRU_PARTS))[::-1]
        return np.hstack([clause, forwards, backwards]) @ weight("out").T + weight("out_bias")


GRU_PARTS = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")


def pause_model(arrays: dict[str, np.ndarray]) -> Pauses:
    weights, step, bias = arrays["pauses"], arrays["pauses_step"], arrays["pause_bias"]
    return lambda words: _sigmoid(weights[pause_slots(words)].sum(axis=1) * step + bias).tolist()


@cache
def shipped_head() -> Head:
    with np.load(WEIGHTS) as arrays:
        return Head(dict(arrays))


def _gru(
    inputs: np.ndarray, entry: np.ndarray, carry: np.ndarray, entry_bias: np.ndarray, carry_bias: np.ndarray
) -> np.ndarray:
    size = carry.shape[1]
    states = np.zeros((len(inputs) + 1, size), dtype=np.float32)
    for at, entered in enumerate(inputs @ entry.T + entry_bias):
        carried = carry @ states[at] + carry_bias
        gates = _sigmoid(entered[: 2 * size] + carried[: 2 * size])
        fresh = np.tanh(entered[2 * size :] + gates[:size] * carried[2 * size :])
        states[at + 1] = fresh + gates[size:] * (states[at] - fresh)
    return states[1:]


def _sigmoid(scores: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * scores)


def _softmax(scores: np.ndarray) -> np.ndarray:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return raised / raised.sum(axis=1, keepdims=True)
