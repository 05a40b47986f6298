"""The word lists of a story sheet: warm-up words, the word hunt, dictation and roll-and-read."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from models.activities.passage import Passage, out_of_order, shuffled, small_words, words_of
from models.documents.sheet import Item
from models.phonics.check import PhonicsChecker
from models.phonics.child_words import child_words
from models.tokens import tokens
from models.vocabulary.forms import lemmas

FEWEST_WARM_UP, MOST_WARM_UP, MOST_HUNTED, MOST_DICTATED, MOST_ROLLED = 4, 8, 6, 4, 30
MOST_HEART_WORDS = 12
POOL = 48
"""How many of the commonest practice words a sheet draws on."""
LETTER_GAP = "__"


def _story_words(passage: Passage) -> list[str]:
    """In order, once each, and with no capital that only begins a sentence."""
    found = (token.plain for line in passage.lines for token in tokens(line.text))
    return list(
        dict.fromkeys(word if word in passage.names or word[:2] in ("I", "I'") else word.lower() for word in found)
    )


def _is_plain(word: str) -> bool:
    return word.islower() and word.isalpha() and len(word) > 1


def _target_words(passage: Passage, checker: PhonicsChecker) -> list[str]:
    words = (word for word in _story_words(passage) if _is_plain(word))
    return [w for w in words if checker.allows(w) and checker.target_spans(w) and not checker.is_heart_word(w)]


def _practice_words(checker: PhonicsChecker) -> Iterator[str]:
    """The checker's practice words, found one at a time: sounding out every child word takes most of a second."""
    spellings = [re.match(r"-?([a-z_]+)=", target) for target in checker.step.targets]
    letters = re.compile("|".join(match[1].replace("_", ".+") if match else "" for match in spellings))
    words = (word for word in child_words() if _is_plain(word) and letters.search(word))
    return (word for word in words if checker.target_spans(word) and not checker.is_heart_word(word))


def heart_words(passage: Passage, checker: PhonicsChecker) -> list[str]:
    """Those of the story, the lesson's new ones first."""
    new = {word.lower() for word in checker.step.heart_words}
    used = [word for word in _story_words(passage) if checker.is_heart_word(word) and checker.allows(word)]
    return sorted(used, key=lambda word: word.lower() not in new)[:MOST_HEART_WORDS]


def warm_up(passage: Passage, checker: PhonicsChecker) -> list[Item]:
    if not passage.sentences:
        return []
    own = _target_words(passage, checker)[:MOST_WARM_UP]
    items = [Item(part="warm_up", source=word, prompt=word, about=word) for word in own]
    if len(own) < FEWEST_WARM_UP:
        more = islice((word for word in _practice_words(checker) if word not in own), FEWEST_WARM_UP - len(own))
        items += [Item(part="warm_up", source="", prompt=word, about=word) for word in more]
    return items


def _clue(word: str, spans: list[tuple[int, int]], others: set[str]) -> str | None:
    """The word's pattern, and as few more letters as tell it from every other word."""
    hidden = [index for index in range(len(word)) if not any(start <= index < end for start, end in spans)]
    hidden = hidden or list(range(1, len(word)))
    while hidden:
        shape = re.compile("".join("." if index in hidden else letter for index, letter in enumerate(word)))
        if not any(shape.fullmatch(other) for other in others if other != word):
            return " ".join(LETTER_GAP if index in hidden else letter for index, letter in enumerate(word))
        hidden.pop(0)
    return None


def hunt(passage: Passage, checker: PhonicsChecker, printed: set[str]) -> list[Item]:
    """`printed` has the warm-up words. Other words are preferred, and the order is not one to copy from there."""
    others = {*passage.words, *printed}
    others |= {word.replace("'", "") for word in others}
    words = [word for word in _target_words(passage, checker) if len(word) > 2]
    words.sort(key=printed.__contains__)
    clues = ((word, _clue(word, checker.target_spans(word), others)) for word in words)
    hunted = dict(islice(((word, clue) for word, clue in clues if clue), MOST_HUNTED))
    order = out_of_order(list(hunted)) if len(hunted) > 2 else list(hunted)[::-1]
    return [Item(part="hunt", source=word, prompt=hunted[word], answer=word, about=word) for word in order]


def dictation(passage: Passage, checker: PhonicsChecker, printed: set[str]) -> list[Item]:
    """Words that are printed nowhere on the pupil's pages, then a short sentence of the story."""
    seen = {lemma for word in (*passage.words, *printed) for lemma in (word, *lemmas(word))}
    words: list[str] = []
    for word in sorted(islice(_practice_words(checker), POOL), key=small_words().__contains__):
        if len(words) < MOST_DICTATED and seen.isdisjoint((word, *lemmas(word))):
            words.append(word)
            seen.update(lemmas(word))
    items = [Item(part="dictation", source="", answer=word, about=word) for word in words]
    short = [
        line
        for line in passage.sentences
        if re.fullmatch(r"(?:[A-Za-z]+ ){2,6}[A-Za-z]+\.", line.text) and passage.readable(line.text)
    ]
    if short:
        line = max(short, key=lambda line: sum(bool(checker.target_spans(word)) for word in words_of(line.text)))
        items.append(Item(part="dictation", source=line.text, place=line.place, answer=line.text))
    return items


def roll(passage: Passage, checker: PhonicsChecker, dictated: set[str]) -> list[Item]:
    hidden = {lemma for word in dictated for lemma in (word, *lemmas(word))}
    words = dict.fromkeys(chain(_target_words(passage, checker), islice(_practice_words(checker), POOL)))
    kept = islice((word for word in words if hidden.isdisjoint((word, *lemmas(word)))), MOST_ROLLED)
    return [Item(part="roll", source="", prompt=word, about=word) for word in shuffled(kept, "roll")]
