"""Gap-fill. Grammar alone lets each word of the bank into one gap only, and the text confirms it."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from models import tables
from models.activities.passage import Line, Passage, shuffled, small_words, words_of
from models.activities.questions import kind_of
from models.documents.sheet import GAP, Item
from models.phonics.check import PhonicsChecker
from models.tokens import Token, tokens
from models.vocabulary.forms import main_part, readings, tags

MOST_GAPS, MOST_CANDIDATES, TRIES = 5, 60, 12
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
            bool(_tags(other.word) & self.admits) or other.word in words_of(self.line.text) or self.line == other.line
        )


def _tags(word: str) -> frozenset[str]:
    return frozenset({"CD", "JJ"}) if kind_of(word) in ("number", "tens") else tags(word, False)


def _usual_tags(word: str) -> set[str]:
    return {tag for lemma, tag in readings(word) if tag[:2] == main_part(lemma)}


def _gaps_in(line: Line, passage: Passage) -> Iterator[Gap]:
    found = list(tokens(line.text))
    words = [token.plain.lower() for token in found]
    if not 3 <= len(words) <= 16 or not passage.readable(line.labelled):
        return
    for index in range(1, len(found)):
        token, word = found[index], words[index]
        if not token.text.islower() or not token.text.isalpha() or word in small_words() or words.count(word) > 1:
            continue
        if line.text[found[index - 1].end : token.start] != " " or line.text[token.end : token.end + 1] == "-":
            continue
        before = "NAME" if found[index - 1].text in passage.names else words[index - 1]
        if index > 1 and before not in _SLOTS and words[index - 2] in ("a", "an", "the", "my", "his", "her"):
            before = "ADJECTIVE" if main_part(before) == "JJ" else "NOUN" if index == 2 else before
        own, admits = _SLOTS.get(before, (frozenset(), frozenset()))
        following = words[index + 1] if line.text[token.end : token.end + 1] == " " and word != words[-1] else ""
        if following not in small_words() and {"NN", "NNS"} & tags(following) and "NN" in admits:
            # Before another noun it may be an adjective or half of a compound.
            own, admits = frozenset({"JJ"} & _usual_tags(word)), admits | {"JJ", "JJR", "JJS", "VBG", "VBN"}
        if own & _tags(word) and passage.times(" ".join(words[:index]), " ".join(words[index + 1 :])) == 1:
            yield Gap(line, token, admits)


def gaps(passage: Passage, is_free: Callable[[Line], bool], asked: set[str]) -> list[Item]:
    found = (gap for line in passage.sentences if is_free(line) for gap in _gaps_in(line, passage))
    candidates = list(islice((gap for gap in found if gap.word not in asked), MOST_CANDIDATES))
    by_name = {f"{gap.word}|{gap.line.text}": gap for gap in candidates}

    def attempt(seed: int) -> list[Gap]:
        chosen: list[Gap] = []
        for gap in map(by_name.__getitem__, shuffled(by_name, str(seed))):
            if not any(gap.clashes(other) or other.clashes(gap) for other in chosen):
                chosen.append(gap)
        return chosen[:MOST_GAPS]

    def worth(chosen: list[Gap]) -> tuple[int, int]:
        checker = passage.checker
        if isinstance(checker, PhonicsChecker):
            return len(chosen), sum(bool(checker.target_spans(gap.word)) for gap in chosen)
        return len(chosen), sum(len(gap.word) for gap in chosen)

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
            about=gap.word,
        )
        for gap in (best if len(best) > 1 else [])
    ]
