"""Derive resources/vocabulary/plainer-words.tsv: for each harder word, the everyday words that WordNet puts nearest.

    apt install wordnet-base
    python -m tools.build_plainer_words

Only a word's commonest sense is used, and only everyday words whose own commonest sense is that one or a broader one.
"""

import argparse
from pathlib import Path

from models import tables
from models.vocabulary.forms import inflections, lemmas, main_part
from models.vocabulary.levels import find_level, level_words

PARTS = {"noun": "NN", "verb": "VB", "adj": "JJ", "adv": "RB"}
EVERYDAY_LEVELS = ("cn:L3", "tw:1200", "cefr:A2")
# How far up to look in WordNet's files of animals, made things, the body, food and plants. An idea has no plain kind.
STEPS = {"05": 4, "06": 2, "08": 1, "13": 2, "20": 3}
TOO_BROAD = {"be", "change", "move", "act", "make", "get", "have", "thing", "object", "part", "piece", "area", "stuff"}
TOO_BROAD |= {"material", "system", "structure", "covering", "somebody", "someone", "addition", "pleasing", "creature"}
MOST = 3


def records(path: Path) -> list[list[str]]:
    return [line.partition("|")[0].split() for line in path.read_text().splitlines() if not line.startswith(" ")]


def plainer(folder: Path, name: str, everyday: set[str]) -> dict[str, list[str]]:
    part = PARTS[name]
    first_sense = {fields[0]: fields[-int(fields[2])] for fields in records(folder / f"index.{name}")}
    members: dict[str, list[str]] = {}
    for word in sorted(everyday - TOO_BROAD):
        if word in first_sense and main_part(word) == part:
            members.setdefault(first_sense[word], []).append(word)
    broader, steps = {}, {}
    for fields in records(folder / f"data.{name}"):
        # An adjective has no broader word, but a satellite points to the head of its cluster.
        pointer = "&" if fields[2] == "s" else "@"
        broader[fields[0]] = fields[fields.index(pointer) + 1] if pointer in fields else ""
        steps[fields[0]] = {"NN": STEPS.get(fields[1], 0), "JJ": 1}.get(part, 0)
    found = {}
    for word, sense in first_sense.items():
        if word in lemmas(word) and part in inflections(word, False):
            words = list(members.get(sense, ()))
            for _ in range(steps[sense]):
                sense = broader.get(sense, "")
                words += members.get(sense, ())
            if words := [other for other in words if other != word][:MOST]:
                found[word] = words
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    folder = parser.parse_args().wordnet
    everyday = {word for level in EVERYDAY_LEVELS for word in level_words(find_level(level)) if word.islower()}
    rows = sorted(
        f"{word}\t{part}\t{' '.join(words)}\n"
        for name, part in PARTS.items()
        for word, words in plainer(folder, name, everyday).items()
    )
    note = "# Derived by tools/build_plainer_words.py from WordNet (see resources/notices). Do not edit.\n"
    text = note + "word\tpart\twords\n" + "".join(rows)
    (tables.RESOURCES / "vocabulary/plainer-words.tsv").write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
