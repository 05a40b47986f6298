"""A story or dialogue as the makers of items see it."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from hashlib import blake2s
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeVar

from models import tables
from models.checking import Checker
from models.documents.text import Dialogue, Story
from models.phonics.check import PhonicsChecker
from models.tokens import sentences, tokens
from models.vocabulary.forms import tags

T = TypeVar("T")
SAYING = ("said", "says", "asks", "asked", "yells", "calls")
_CAPITAL_WITHIN = re.compile(r"(?<=[a-z]),? ([A-Z][a-z]+)")
TITLE = r"(?:Miss|Mrs?\.?|Ms\.?|Dr\.?|Aunt|Uncle|Coach) "
_TITLED = re.compile(rf"\b{TITLE}([A-Z][a-z]+)")


class Line(NamedTuple):
    text: str
    place: int
    speaker: str = ""

    @property
    def labelled(self) -> str:
        return self.said(self.text)

    def said(self, words: str) -> str:
        return f"{self.speaker}: {words}" if self.speaker else words


def words_of(text: str) -> list[str]:
    return [token.plain.lower() for token in tokens(text)]


@cache
def small_words() -> frozenset[str]:
    return frozenset(tables.words("activities/small-words.txt"))


def shuffled(things: Iterable[T], seed: str) -> list[T]:
    """The same order on every PC and at every export, so that a key printed later still fits."""
    return sorted(things, key=lambda thing: blake2s(f"{seed}|{thing}".encode(errors="replace")).digest())


def out_of_order(things: list[str]) -> list[str]:
    """Shuffled so that neither reading down nor reading up gives the answer."""
    if len(things) < 3:
        return shuffled(things, "")
    orders = (shuffled(things, str(attempt)) for attempt in range(50))
    return next((order for order in orders if things not in (order, order[::-1])), things)


def spread(things: list[T], count: int) -> list[T]:
    """At most so many, from first to last."""
    if len(things) <= count:
        return things
    return [things[round(index * (len(things) - 1) / (count - 1))] for index in range(count)]


class Passage:
    def __init__(self, document: Story | Dialogue, checker: Checker) -> None:
        self.document = document
        self.checker = checker
        # The makers try many ways to share the lines out, and ask the same of each line every time.
        self.times, self.readable = cache(self._times), cache(self._readable)
        self.turns: list[Line] = []
        if isinstance(document, Story):
            spoken = [("", document.text)]
        else:
            spoken = [(turn.speaker, turn.text) for turn in document.turns]
            self.turns = [Line(text, place, speaker) for place, (speaker, text) in enumerate(spoken)]
        said = [(speaker, sentence) for speaker, text in spoken for sentence in sentences(text)]
        self.lines = [Line(sentence, place, speaker) for place, (speaker, sentence) in enumerate(said)]
        self.speakers = list(dict.fromkeys(speaker for speaker, _ in spoken if speaker))

    @cached_property
    def sentences(self) -> list[Line]:
        """The lines that are sentences, which word practice is not."""
        return [line for line in self.lines if line.text.rstrip("\"”’' ").endswith((".", "!", "?", "！", "？"))]

    @cached_property
    def paragraph_starts(self) -> list[int]:
        """The places of the lines that follow an empty line."""
        paragraphs = re.split(r"\n\s*\n", self.document.text.strip())
        return list(accumulate(len(sentences(paragraph)) for paragraph in paragraphs[:-1]))

    @cached_property
    def tale(self) -> range:
        """The places of the story within a story: the middle paragraph of three, if it is most of the text."""
        middle = range(*self.paragraph_starts) if len(self.paragraph_starts) == 2 else range(0)
        around = max(middle.start, len(self.lines) - middle.stop)
        return middle if len(middle) > around else range(len(self.lines))

    def others_than(self, name: str, line: Line) -> list[str]:
        """The other people who could have done or said this. Those of a frame are not in its tale."""
        if self.speakers:
            return [speaker for speaker in self.speakers if speaker != name]
        near = self._words_by_part[line.place in self.tale]
        return [self._titled.get(doer, doer) for doer in self.doers if doer != name.split()[-1] and doer in near]

    @cached_property
    def _words_by_part(self) -> dict[bool, set[str]]:
        """The words of the tale, under True, and those of its frame."""
        words: dict[bool, set[str]] = {True: set(), False: set()}
        for line in self.lines:
            words[line.place in self.tale].update(token.text for token in tokens(line.text))
        return words

    @cached_property
    def _titled(self) -> dict[str, str]:
        """Names with their titles, such as Miss Hill."""
        return {match[1]: match[0] for match in _TITLED.finditer(self.document.text)}

    @cached_property
    def _running(self) -> str:
        return "".join(f" {word} " for line in self.lines for word in words_of(line.text))

    def _times(self, *pieces: str) -> int:
        """How often these words stand in the text, whatever the case and punctuation. Any one word parts two pieces."""
        runs = ("".join(f" {re.escape(word)} " for word in words_of(piece)) for piece in pieces)
        if len(pieces) == 1:  # Compiling a pattern for each line of a long text would cost more than the search.
            return self._running.count("".join(f" {word} " for word in words_of(pieces[0])))
        return len(re.findall(r" \S+ ".join(runs), self._running))

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word of the text, its title and its scene."""
        scene = self.document.scene if isinstance(self.document, Dialogue) else ""
        return frozenset(words_of(" ".join([self.document.title, scene, *self.speakers, self._running])))

    @cached_property
    def names(self) -> list[str]:
        """The people of the text, in the order in which it brings them in."""
        known = {*self.document.names, *self.speakers}
        if isinstance(self.document, Story):
            # A story lists only the names that its lesson cannot decode.
            text = self.document.text
            people = {row["name"] for row in tables.rows("stories/people.tsv")}
            known |= people - {token.plain.capitalize() for token in tokens(text) if token.plain.islower()}
            known |= {word for word in _CAPITAL_WITHIN.findall(text) if word.lower() not in small_words()}
        found = (token.text for line in self.lines for token in tokens(line.labelled))
        return list(dict.fromkeys(word for word in found if word in known))

    @cached_property
    def doers(self) -> list[str]:
        """The names that speak or act, which those of a month or a planet do not."""
        pairs = [pair for line in self.lines for pair in pairwise(line.text.split())]
        acting = {name for name, verb in pairs if verb not in small_words() and tags(verb) & {"VBZ", "VBD"}}
        for one, other in ((a.strip(".,"), b.strip(".,")) for a, b in pairs):
            if one in SAYING or other in SAYING:
                acting |= {one, other}
        return [name for name in self.names if name in acting]

    def _readable(self, text: str) -> bool:
        report = self.checker.check(text)
        return not report.flags and not report.grammar

    def may_add(self, word: str) -> bool:
        """Whether we may print a word that the text lacks. Phonics is stricter with our words than with hers."""
        if isinstance(self.checker, PhonicsChecker):
            return word.isalpha() and self.checker.may_write(word)
        return self.checker.allows(word)

    def holds(self, source: str) -> bool:
        """Whether an item's source is still a word, sentence or turn of the text."""
        return source in self._sources or source.lower() in self.words

    @cached_property
    def _sources(self) -> frozenset[str]:
        return frozenset(line.labelled for line in (*self.lines, *self.turns))
