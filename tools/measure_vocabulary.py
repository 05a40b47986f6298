"""Time the vocabulary check, and score it on tables of traps.

python -m tools.measure_vocabulary [TRAPS.tsv ...]
"""

import random
import sys
import time
from pathlib import Path

from models import tables
from models.vocabulary.check import list_checker, vocabulary_checker
from models.vocabulary.levels import find_level, level_words

WORDS = 10_000


def sample_text() -> str:
    """Labelled turns of ten words: grammar examples, and words drawn from a level above the one that is checked."""
    chance = random.Random(0)
    examples = [row["example"] for row in tables.rows("vocabulary/grammar.tsv")]
    words = [word for word in level_words(find_level("cn:L3")) if word.isalpha()]
    weights = [1 / (rank + 30) for rank in range(len(words))]
    lines = []
    for _ in range(WORDS // 10):
        example = chance.choice(examples)
        more = chance.choices(words, weights, k=10 - len(example.split()))
        lines.append(f"Amy: {example} {' '.join(more).capitalize()}.")
    return "\n".join(lines)


def main() -> None:
    text = sample_text()
    for label, level in (("first use", "cn:L2"), ("change of level", "cn:L1"), ("change of level", "tw:2000")):
        start = time.process_time()
        checker = vocabulary_checker(level)
        built = time.process_time()
        report = checker.check(text)
        print(
            f"{label}, {level}: built in {1000 * (built - start):.0f} ms, {report.words} words checked in "
            f"{1000 * (time.process_time() - built):.0f} ms, {len(report.flags)} marked"
        )
    for path in map(Path, sys.argv[1:]):
        lines = [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")][1:]
        right = 0
        for known, trap, flagged, _ in (line.split("\t") for line in lines):
            flags = list_checker(known.split(",")).check(trap.replace("\\n", "\n")).flags
            right += ",".join(flag.text for flag in flags) == flagged
        print(f"{path.name}: {right} of {len(lines)} right")


if __name__ == "__main__":
    main()
