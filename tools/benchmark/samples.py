"""What the benchmark asks for, and the texts that it works on."""

import subprocess
import sys
from pathlib import Path
from random import Random
from typing import NamedTuple

from models.vocabulary.levels import find_level, level_words

ROOT = Path(__file__).resolve().parents[2]
TRANSCRIPTS = sorted((ROOT / "tests" / "cases" / "iep").glob("*.txt"))


class Order(NamedTuple):
    kind: str
    audience: str
    topic: str
    readers: str
    """The lesson or level as she would put it to a chat app."""

    @property
    def options(self) -> list[str]:
        return ["--lesson" if self.kind == "story" else "--level", self.audience]

    def prompt(self, words: int) -> str:
        return f"Write a {self.kind} of at least {words} words about {self.topic}. It is for {self.readers}."


FROM_THE_LIBRARY = [
    Order("story", "ufli:45", "a fish", "children who can read only short vowels and sh"),
    Order("story", "ufli:84", "a rainy day", "children who are learning to read ai and ay"),
    Order("dialogue", "cn:L2", "buying fruit", "grade 5 pupils in China, with only the words that they know"),
    Order("dialogue", "tw:1200", "seeing a doctor", "pupils in Taiwan who know 1,200 English words"),
]
ON_NEW_TOPICS = [
    Order("story", "ufli:68", "a robot that bakes", "children who can read short vowels, digraphs and silent e"),
    Order("dialogue", "cefr:A2", "a lost umbrella at the museum", "learners at CEFR level A2, with only A2 words"),
]


def vocabulary() -> list[str]:
    return sorted(word for word in level_words(find_level("cefr:B1")) if word.isalpha())


def random_text(dice: Random, words: int, words_a_line: int = 40) -> str:
    """Words of every level in no order: far more different words, and far more marks, than a real text has."""
    known = vocabulary()
    lines = (dice.choices(known, k=words_a_line) for _ in range(words // words_a_line))
    return "\n".join("Amy: " + " ".join(line) + "." for line in lines)


def command(*arguments: object) -> str:
    """Run lesson-studio to its end, with Python's start and every import, and give what it printed."""
    words = [sys.executable, "-m", "studio", *map(str, arguments)]
    result = subprocess.run(words, capture_output=True, encoding="utf-8", check=False, cwd=ROOT, timeout=60)
    if result.returncode not in (0, 1) or "Traceback" in result.stderr:
        raise RuntimeError(result.stderr.strip().splitlines()[-1])
    return result.stdout
