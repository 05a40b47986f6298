"""Gap-fill. Grammar alone lets each word of the bank into one gap only, and the text confirms it."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from models import tables
from models.activities.kinds import kind_of
from models.activities.passage import Line, Passage, shuffled, small_words, words_of
from models.activities.questions import DETERMINERS, QUESTION_WORDS
from models.documents.sheet import GAP, Item
from models.phonics.check import PhonicsChecker
from models.tokens import Token, tokens
from models.vocabulary.forms import main_part, tags

MOST_CANDIDATES, TRIES = 80, 20
LONGEST_SENTENCE = 18
PREPOSITIONS = ("in", "on", "at", "under", "with", "for", "from", "into")
ASKING_VERBS = ("do", "does", "did", "is", "are", "was", "were", "can", "will", "would", "may", "shall")
JOINING_WORDS = ("but", "because")
_SUBJECTS = ("i", "you", "he", "she", "it", "we", "they", "this", "that", "there")
_SLOTS = {
    word: (frozenset(row["word"].split()), frozenset(row["admits"].split()))
    for row in tables.rows("activities/slots.tsv")
    for word in row["after"].split()
}


class Gap(NamedTuple):
    line: Line
    token: Token
    admits: frozenset[str]
    """The tags of any word that could stand in it."""

    @property
    def word(self) -> str:
        return self.token.plain

    def filled(self, word: str) -> str:
        return self.line.text[: self.token.start] + word + self.line.text[self.token.end :]

    def clashes(self, other: "Gap") -> bool:
        return (
            bool(_tags(other.word) & self.admits)
            or other.word.lower() in words_of(self.line.text)
            or self.line == other.line
        )


def _tags(word: str) -> frozenset[str]:
    if word[0].isupper():
        lower = word.lower()
        return frozenset({"WH" if lower in QUESTION_WORDS else "ASK" if lower in ASKING_VERBS else "NAME"})
    if word in JOINING_WORDS:
        return frozenset({"CC"})
    if word in PREPOSITIONS:
        return frozenset({"IN"})
    return frozenset({"CD"}) if kind_of(word) in ("number", "tens") else tags(word, False)


def _admitted(found: list[Token], index: int, line: Line, passage: Passage) -> frozenset[str]:
    """The tags that could stand where this word does. Empty where the word is no good as a gap."""
    token, words = found[index], [each.plain.lower() for each in found]
    word = words[index]
    following = words[index + 1] if line.text[token.end : token.end + 1] == " " and token != found[-1] else ""
    if index == 0:
        if word in QUESTION_WORDS and line.text.endswith("?"):
            return frozenset({"WH"})
        if word in ASKING_VERBS and following in _SUBJECTS and line.text.endswith("?"):
            return frozenset({"ASK"})
        is_name = token.text in passage.names and _tags(token.text) == {"NAME"}  # Will and May could open a question.
        is_subject = is_name and tags(following, False) & {"VBZ", "VBD"} and len(passage.names) > 1
        return frozenset({"NAME", "WH"} if is_subject else ())
    if token.text in JOINING_WORDS and following in _SUBJECTS:
        return frozenset({"CC"})
    if not token.text.islower() or line.text[found[index - 1].end : token.start] != " ":
        return frozenset()
    if word in PREPOSITIONS:
        return frozenset({"IN", "VBG"} if following in DETERMINERS and index > 1 else ())
    before = "NAME" if found[index - 1].text in passage.names else words[index - 1]
    if index > 1 and before not in _SLOTS and words[index - 2] in DETERMINERS:
        before = "ADJECTIVE" if main_part(before) == "JJ" else "NOUN" if index == 2 else before
    own, admits = _SLOTS.get(before, (frozenset(), frozenset()))
    if "NN" in admits and following not in small_words() and main_part(following) == "NN":
        # Before another noun, only an adjective is taken: a noun there is half of a compound.
        own = frozenset({"JJ"} if main_part(word) == "JJ" else ())
        admits |= {"JJ", "JJR", "JJS", "VBG", "VBN"}
    elif "NN" in admits and main_part(word) == "JJ":
        own = frozenset()
    return admits if own & _tags(word) and word not in small_words() else frozenset()


def _gaps_in(line: Line, passage: Passage) -> Iterator[Gap]:
    found = list(tokens(line.text))
    words = [token.plain.lower() for token in found]
    if not 3 <= len(words) <= LONGEST_SENTENCE or not passage.readable(line.labelled):
        return
    for index, token in enumerate(found):
        is_whole = (
            token.text.isalpha() and line.text[token.end : token.end + 1] != "-" and words.count(words[index]) == 1
        )
        admits = _admitted(found, index, line, passage) if is_whole else None
        if admits and passage.times(" ".join(words[:index]), " ".join(words[index + 1 :])) == 1:
            yield Gap(line, token, admits)


def gaps(passage: Passage, free: list[Line], most: int) -> list[Item]:
    candidates = islice((gap for line in free for gap in _gaps_in(line, passage)), MOST_CANDIDATES)
    by_name = {f"{gap.word}|{gap.line.text}": gap for gap in candidates}

    clash = cache(lambda one, other: by_name[one].clashes(by_name[other]) or by_name[other].clashes(by_name[one]))

    def attempt(seed: int) -> list[Gap]:
        chosen: list[str] = []
        for name in shuffled(by_name, str(seed)):
            if len(chosen) < most and not any(clash(name, other) for other in chosen):
                chosen.append(name)
        return [by_name[name] for name in chosen]

    hers = {word.lower() for word in passage.document.must_use}

    def worth(chosen: list[Gap]) -> tuple[int, ...]:
        checker = passage.checker
        if isinstance(checker, PhonicsChecker):
            return len(chosen), sum(bool(checker.target_spans(gap.word)) for gap in chosen)
        return len(chosen), sum(gap.word in hers for gap in chosen), sum(len(gap.word) for gap in chosen)

    attempts = [attempt(seed) for seed in range(TRIES)]
    best = max(attempts, key=worth)
    best.sort(key=lambda gap: gap.line.place)
    return [
        Item(
            part="gaps",
            source=gap.line.labelled,
            place=gap.line.place,
            prompt=gap.line.said(gap.filled(GAP)),
            answer=gap.token.text,
            about=gap.word.lower(),
        )
        for gap in (best if len(best) > 1 else [])
    ]
