"""Sound, word and phrase practice, for lessons too early for a story."""

from random import Random

from models import tables
from models.phonics.check import PhonicsChecker
from models.writing.story_casting import strictly_readable

_ACROSS = 4


def practice(checker: PhonicsChecker, rng: Random) -> tuple[str, str]:
    """A title and rows to read across. A sound is written as it is stretched when blending: mmm."""
    steps = checker.decoder.sequence.steps[: checker.step.index + 1]
    readable = strictly_readable(checker)
    letters = [skill[0] for step in reversed(steps) for skill in step.teaches if skill[1:2] == "="]
    sounds = [letter * (3 if letter in "aeiouflmnrsvz" else 1) for letter in dict.fromkeys(letters)][:8]
    new = checker.practice_words()[:12]
    words = list(dict.fromkeys(new + sorted(word for word in checker.writable() if "'" not in word)))[:16]
    hearts = [word for step in reversed(steps) for word in step.heart_words][:8]
    phrases = list(filter(readable, tables.lines("phonics/practice-phrases.txt")))[-6:]
    rows = []
    for items in (sounds, [word for word in words if word not in hearts], hearts):
        drawn = [item for _ in range(-(-_ACROSS // (len(items) or 1))) for item in rng.sample(items, len(items))]
        rows += ["   ".join(drawn[at : at + _ACROSS]) for at in range(0, len(drawn), _ACROSS)]
    return next(iter(sounds + words), ""), "\n".join(rows + rng.sample(phrases, len(phrases)))
