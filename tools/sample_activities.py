"""Print items of each type as a pupil sees them, and their key to another file, for a blind reader to solve.

    python -m tools.sample_activities pupil.txt key.txt --count 50

The texts are library drafts, taken in turn from lessons and levels across the range, with none picked or left out.
An item is one question, gap, hunted word or missing turn, or one whole set of lines to order.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from exporters.blocks import Section
from exporters.pages import pupil_pages, worksheet
from models.documents.sheet import Part, Sheet
from models.documents.text import Dialogue, Story
from models.phonics.sequence import shipped_sequences
from studio.writing import browse

LESSONS = [step.id for step in shipped_sequences()[0].steps[11::7]]
LEVELS = ["cn:L1", "cn:L2", "cn:L3", "cn:L4", "tw:300", "tw:1200", "cefr:A1", "cefr:A2"]
TYPES: dict[str, tuple[list[str], tuple[Part, ...]]] = {
    "story": (LESSONS, ("hunt", "gaps", "ordering", "questions")),
    "dialogue": (LEVELS, ("questions", "gaps", "ordering", "completion")),
}


def page_lines(section: Section) -> list[str]:
    lines = (f"{text.label} {''.join(run.text for run in text.runs)}".strip() for text in section.texts())
    return [line for line in lines if line and not line.startswith("Name ")]


def texts(library: list[list[Story | Dialogue]], seed: str) -> Iterator[Story | Dialogue]:
    shuffled = [random.Random(f"{seed}{n}").sample(drafts, len(drafts)) for n, drafts in enumerate(library)]
    return (text for row in zip_longest(*shuffled) for text in row if text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pupil", type=Path)
    parser.add_argument("key", type=Path)
    parser.add_argument("--count", type=int, default=50, help="at least so many items of each type")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    pupil, key = [], []
    for kind, (audiences, parts) in TYPES.items():
        library = [[draft.document for draft in browse(audience, None)] for audience in audiences]
        for part in parts:
            items = sheets = tried = 0
            for document in texts(library, f"{asked.seed}{part}"):
                if items >= asked.count:
                    break
                tried += 1
                sheet = worksheet(document.model_copy(update={"sheet": Sheet(activities=[part])}), None)
                if exercise := sheet.exercises.get(part):
                    sheets += 1
                    items += 1 if part == "ordering" else len(exercise.tasks)
                    name = f"{kind}-{part}-{sheets}"
                    pupil.append(f"===== {name}")
                    pupil += ["\n".join(page_lines(section)) + "\n" for section in pupil_pages(sheet)]
                    key.append(f"{name}\t{' | '.join(task.answer for task in exercise.tasks)}")
            print(f"{kind} {part}: {items} items on {sheets} sheets, from {tried} texts")
    asked.pupil.write_text("\n".join(pupil), encoding="utf-8")
    asked.key.write_text("\n".join(key) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
