"""Rebuilds resources/iep/finder/head.npz from corpus/.

python -m tools.finder.train ENCODER.gguf
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import platformdirs
import torch

from models.iep.head import PROBE, WEIGHTS, pause_model
from models.language.encoder import Encoder, thread_count
from tools.finder import seeds
from tools.finder.augment import bank_phrases, filled_frames, misheard
from tools.finder.network import Examples, Forms, fit_head, fit_pauses
from tools.finder.passages import Passage, in_form, labelled_clauses, read_passages

FRAMES = 1400
MEMBERS = 5
_FOLDS = 4
_INTERVIEW = 300
"""Characters."""


def selected_passages() -> list[Passage]:
    candidates = read_passages("seeds-*.txt")
    chosen = [seed for seed in candidates if seeds.score(seed) >= seeds.THRESHOLD]
    profile = seeds.profile_of(chosen)
    print(f"Seeds: {len(chosen)} of {len(candidates)} score {seeds.THRESHOLD} or more.\n{profile}")
    written = read_passages("passages-*.txt")
    valid: dict[str, Passage] = {}
    for passage in written:
        if fault := "a repeat" if passage.text in valid else seeds.fault(passage, profile):
            print(f"Left out {passage.name}: {fault}.")
        else:
            valid[passage.text] = passage
    print(f"Passages: {len(valid)} of {len(written)} are valid.\n{seeds.profile_of(list(valid.values()))}")
    return [*chosen, *valid.values()]


def cached_vectors(texts: Sequence[str], encoder: Encoder, cache: Path) -> dict[str, np.ndarray]:
    known: dict[str, np.ndarray] = {}
    if cache.exists():
        with np.load(cache) as saved:
            known = dict(zip(saved["texts"].tolist(), saved["vectors"], strict=True))
    if PROBE not in known or known[PROBE] @ encoder.embed([PROBE])[0] < 0.999:
        known = {}
    if new := [text for text in (PROBE, *texts) if text not in known]:
        known |= zip(new, encoder.embed(new), strict=True)
        cache.parent.mkdir(parents=True, exist_ok=True)
        np.savez(cache, texts=np.array(list(known)), vectors=np.stack(list(known.values())))
    return known


def fit(passages: list[Passage], encoder: Encoder, cache: Path, members: int = MEMBERS) -> dict[str, np.ndarray]:
    torch.set_num_threads(thread_count())
    pause_arrays = fit_pauses(passages)
    pauses = pause_model(pause_arrays)
    # A passage is cut by a pause model that has not seen it, so that the head learns from real mistakes.
    unseen = [
        pause_model(fit_pauses([p for at, p in enumerate(passages) if at % _FOLDS != fold])) for fold in range(_FOLDS)
    ]
    forms: list[Forms] = []
    for at, passage in enumerate([*passages, *filled_frames(passages, FRAMES, random.Random(0))]):
        restored = labelled_clauses(in_form(passage, "no punctuation"), unseen[at % _FOLDS])
        # Whole interviews count three times: only they hold as much chat as a real one.
        repeats = 3 if len(passage.text) > _INTERVIEW else 1
        forms += [Forms(labelled_clauses(passage, pauses), misheard(restored, random.Random(at)))] * repeats
    for phrase in bank_phrases():
        forms.append(Forms(*[labelled_clauses(phrase, pauses)] * 2))
    examples = Examples(forms)
    vectors = cached_vectors(examples.words, encoder, cache)
    return pause_arrays | fit_head(examples, vectors, members) | {"probe": vectors[PROBE]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encoder", type=Path)
    parser.add_argument(
        "--cache", type=Path, default=platformdirs.user_cache_path("lesson-studio-tools") / "clauses.npz"
    )
    arguments = parser.parse_args()
    arrays = fit(selected_passages(), Encoder(arguments.encoder), arguments.cache)
    np.savez_compressed(WEIGHTS, allow_pickle=False, **arrays)
    print(f"Wrote {WEIGHTS.name}: {WEIGHTS.stat().st_size:,} bytes.")


if __name__ == "__main__":
    main()
