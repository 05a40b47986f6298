"""The figures shown under a story."""

from dataclasses import dataclass
from functools import cache

from models import tables
from models.phonics.check import PhonicsChecker
from models.phonics.decoding import NEVER
from models.phonics.sequence import Step
from models.tokens import sentences, tokens

SPACHE_FORMULA = "revised Spache (1974)"


@dataclass(frozen=True)
class Profile:
    words: int
    decodable: float
    """The share of words that the class can read, from 0 to 1, heart words included."""
    heart: float
    """The share of words that it reads by heart."""
    target_words: list[str]
    """Every use of a word with the lesson's pattern."""
    spache: float


def profile(checker: PhonicsChecker, text: str) -> Profile:
    words = [token.plain for token in tokens(text)]
    different = set(words)
    marked = {word for word in different if checker.first_index(word) > checker.step.index}
    hearts = set(filter(checker.is_heart_word, different))
    targets = set(filter(checker.target_spans, different))
    return Profile(
        len(words),
        1 - sum(word in marked for word in words) / (len(words) or 1),
        sum(word in hearts for word in words) / (len(words) or 1),
        [word for word in words if word in targets],
        spache(text),
    )


def earliest_lesson(checker: PhonicsChecker, text: str) -> Step | None:
    """The first lesson of the checker's sequence at which nothing is marked, if there is one."""
    first = max(map(checker.first_index, {token.plain for token in tokens(text)}), default=0)
    return checker.decoder.sequence.steps[first] if first < NEVER else None


@cache
def _familiar() -> frozenset[str]:
    """The list's words, and their regular plurals, possessives, -ing and -ed forms, which Spache counts as familiar."""
    listed = [word.lower() for word in tables.words("phonics/spache.txt")]
    return frozenset(
        form
        for word in listed
        for stem in (word, word.removesuffix("e"), word + word[-1])
        for form in (word, word + "s", word + "es", word + "'s", stem + "ing", stem + "ed")
    )


def spache(text: str, original: bool = False) -> float:
    """The revised grade, which counts each unfamiliar word once, or the 1953 one, which counts every use."""
    words = [token.plain.lower() for token in tokens(text)]
    if not words:
        return 0.0
    unfamiliar = [word for word in words if word not in _familiar()]
    length = len(words) / len(sentences(text))
    if original:
        return 0.141 * length + 0.086 * 100 * len(unfamiliar) / len(words) + 0.839
    return 0.121 * length + 0.082 * 100 * len(set(unfamiliar)) / len(words) + 0.659
