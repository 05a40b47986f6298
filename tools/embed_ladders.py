"""Embed the goal bank, so that drafting spends no encoder time on it: python -m tools.embed_ladders ENCODER.gguf"""

from pathlib import Path

import numpy as np
import typer

from models.iep.bank import shipped_ladders
from models.iep.matching import VECTORS, fingerprint, ladder_vector
from models.language.encoder import Encoder


def main(encoder_file: Path) -> None:
    encoder = Encoder(encoder_file)
    ladders = shipped_ladders()
    vectors = np.array([ladder_vector(ladder, encoder) for ladder in ladders])
    # Only a vector's direction matters, so each is scaled to fill a byte.
    small = np.round(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
    np.savez_compressed(VECTORS, fingerprints=[fingerprint(ladder) for ladder in ladders], vectors=small)
    print(f"{len(ladders)} ladders embedded")


if __name__ == "__main__":
    typer.run(main)
