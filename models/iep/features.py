"""What the head sees of a clause besides its vector. Training and the app share this, so they cannot drift apart."""

import re
from itertools import combinations

import numpy as np

from models.iep.clauses import ENDS
from models.iep.cues import cues_in

PAUSE_SLOTS = 1 << 17
# Runs of characters around a gap, as offsets from the character after it.
_PAUSE_RUNS = (
    (-1, 0),
    (-2, 0),
    (-3, 0),
    (0, 1),
    (0, 2),
    (0, 3),
    (-1, 1),
    (-2, 1),
    (-1, 2),
    (-2, -1),
    (1, 2),
    (-3, -1),
    (1, 3),
)
_NUMBER = re.compile(r"[\d二两三四五六七八九十百千][\d一二两三四五六七八九十百千零]*")
# All numbers look alike to the n-grams, yet nine right out of ten is a strength and three is a need.
_HIGH_SCORE = re.compile(
    r"(?<![二三四五六七八九])(?:十|10)[题个次句].{0,5}(?:对|会|成功|认得)了?[八九89]|(?:五|5)[题个次句].{0,5}对[四五45]"
    r"|(?:[对率懂]|答对).{0,3}[八九89]成|(?:考|都).{0,2}(?:[八九]十|[89]\d|一百|100)|(?:[八九]十.?|[89]\d|一百|100)分(?![钟贝])"
)


def grams(words: str) -> list[str]:
    """Runs of one to three characters, in which all numbers look alike."""
    marked = f"^{_NUMBER.sub('0', words)}$"
    runs = (marked[at : at + size] for size in (1, 2, 3) for at in range(len(marked) - size + 1))
    return [run for run in dict.fromkeys(runs) if run not in ("^", "$")]


def signs(words: str, ending: str) -> list[str]:
    """Cues and shape. The order of two cues matters: 不會 before a problem denies it, and before a skill is one."""
    cues = cues_in(words)
    roles = [f"own {cue.role}" if cue.domain else cue.role for cue in cues]
    found = [f"ends {ENDS.index(ending)}", f"length {min(len(words) // 3, 7)}", *roles]
    found += [sign for cue in cues if cue.domain for sign in (cue.domain, f"{cue.domain} {cue.role}")]
    found += [f"{first}>{second}" for at in range(len(roles)) for first, second in combinations(roles[at : at + 3], 2)]
    found += [f"first {role}" for role in roles[:1]] + [f"last {role}" for role in roles[-1:]]
    found += ["high score"] * bool(_HIGH_SCORE.search(words))
    found += ["number"] * bool(_NUMBER.search(words))
    return list(dict.fromkeys(found))


def pause_slots(words: str) -> np.ndarray:
    """For the gap before each character, the hashed runs around it."""
    codes = np.array([0, 0, 0, *map(ord, words), 0, 0, 0], dtype=np.int64)
    slots = np.zeros((len(words), len(_PAUSE_RUNS)), dtype=np.int64)
    for column, (first, last) in enumerate(_PAUSE_RUNS):
        hashed = np.full(len(words), column + 1, dtype=np.int64)
        for offset in range(first, last):
            hashed = (hashed * 1_000_003 + codes[3 + offset : 3 + offset + len(words)]) % 2_147_483_647
        slots[:, column] = hashed % PAUSE_SLOTS
    return slots
