"""Measure how many of a programme's own words pass at their lesson.

python -m tools.measure_phonics WORDS.tsv      (columns: lesson, word)
"""

import csv
import sys
from pathlib import Path

from models.phonics.check import phonics_checker


def main(path: Path) -> None:
    rows = list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"))
    marked = 0
    for row in rows:
        for flag in phonics_checker(f"ufli:{row['lesson']}").check(row["word"]).flags[:1]:
            marked += 1
            print(f"{row['lesson']}\t{row['word']}\t{flag.reason}")
    print(f"{len(rows) - marked} of {len(rows)} pass ({1 - marked / len(rows):.1%})")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
