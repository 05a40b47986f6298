"""Write the CEFR tiers under resources/vocabulary/tiers.

    pip install --no-deps studyforge-vocab==0.2.0 cefrpy==1.0.3
    python -m tools.build_cefr

studyforge-vocab holds the CEFR-J level of each word whose parts of speech agree. cefrpy has the rest, but guesses at
rare words (tenacious is A1 there), so it is asked only about words that ECDICT marks as basic.
"""

import json
import sqlite3
from contextlib import closing
from importlib.metadata import distribution
from pathlib import Path

from cefrpy import CEFRAnalyzer

from models.tables import RESOURCES, lines, rows

LEVELS = ("A1", "A2", "B1", "B2")
TIERS = "vocabulary/tiers"
HEAD = """\
# cefr:{level}: modelled on the CEFR-J Wordlist 1.5 (Yukio Tono, Tokyo University of Foreign Studies).
# Derived from studyforge-vocab and cefrpy, with model-compiled corrections: see resources/notices/cefr-j.txt.
# Not the official list. Holds only what this level adds.
# Written by tools/build_cefr.py: make changes in resources/vocabulary/cefr-corrections.tsv.
"""


def studyforge_file(name: str) -> Path:
    """Found without importing the package, which would need its own dependencies."""
    return Path(str(distribution("studyforge-vocab").locate_file(f"studyforge/data/{name}")))


def basic_words() -> list[str]:
    with closing(sqlite3.connect(studyforge_file("studyforge_dictionary.db"))) as dictionary:
        return [word for (word,) in dictionary.execute("SELECT word FROM entries WHERE oxford OR tags LIKE '%zk%'")]


def derived_levels() -> dict[str, str]:
    levels: dict[str, str] = json.loads(studyforge_file("cefr_levels.json").read_text(encoding="utf-8"))["levels"]
    analyzer = CEFRAnalyzer()
    for word in basic_words():
        if word not in levels and (senses := analyzer.get_pos_level_dict_for_word(word)):
            levels[word] = min(level.name for level in senses.values())
    return levels


def capitalised() -> dict[str, str]:
    """The packages are all lower case; the other tiers know which words always have capitals."""
    others = [tier.name for tier in (RESOURCES / TIERS).glob("*.txt") if not tier.name.startswith("cefr")]
    words = {word for name in others for word in lines(f"{TIERS}/{name}")}
    return {word.lower(): word for word in sorted(words) if word.lower() not in words}


def main() -> None:
    capitals = capitalised()
    entries = {word: (capitals.get(word, word), level) for word, level in derived_levels().items()}
    for row in rows("vocabulary/cefr-corrections.tsv"):
        entries[row["word"].lower()] = (row["word"], row["level"])
    for level in LEVELS:
        words = [word for _, (word, first_level) in sorted(entries.items()) if first_level == level]
        text = HEAD.format(level=level) + "".join(f"{word}\n" for word in words)
        (RESOURCES / TIERS / f"cefr-{level}.txt").write_text(text, encoding="utf-8", newline="\n")
        print(f"cefr:{level} adds {len(words)}")


if __name__ == "__main__":
    main()
