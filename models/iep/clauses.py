"""Cutting an interview into clauses, the units that the finder labels.

Neither who speaks nor where a caption ends reaches a clause, so every layout of an interview gives the same ones.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from models.iep.characters import fold
from models.iep.cues import domains_in
from models.iep.private_numbers import private_spans
from models.iep.transcripts import ROLE

Pauses = Callable[[str], list[float]]
"""For unpunctuated words, the chance of a pause before each character."""

ENDS = ("?", "。", "…", ":", ",", "、", "\n", " ")
"""How a clause can end, strongest first. A space stands for any pause whose punctuation is unknown."""

_WALL = "\x00"
_SAME_END = str.maketrans({"!": "。", ";": "。", ".": "。", "⋯": "…", "—": "…", "~": ",", "\t": "\n", "｡": "。"})
_BREAK = re.compile(r"(?:[\x00?!。;…⋯—,、\n\t]|(?<!\d)[.:~]|[.:~](?!\d))[\x00?!。;…⋯—,、\s.:~」』”)]*")
_LABEL = re.compile(r"^([^\n\t:,。?!、「」]{1,30}):(?!\d\d\b)", re.MULTILINE)
_LABEL_IN_LINE = re.compile(rf"(?<=[。?! ])(?:特教|资源班?|巡回|辅导|科任|物理|职能|语言)?{ROLE}:")
_ASIDE = re.compile(
    r"[(\[](?:笑|苦笑|大笑|叹气|哭|哽咽|停顿|沉默|点头|摇头|听不清楚?|杂音)[)\]]|^\(?\d{1,2}[.、)](?!\d)", re.MULTILINE
)
_RETRACTION = re.compile(
    r"(?<=[次遍题字钟时天秒块个算])[欸啊喔]*(?:不对|不是(?=[讲说记我是])|等一下|抱歉|更正|我?[讲说记]错了)"
)
_LONGEST_WRITTEN, _LONGEST_SPOKEN, _LONGEST = 30, 12, 40
_SHORTEST = 2


@dataclass(frozen=True)
class Clause:
    start: int
    end: int
    words: str
    """Folded, without spaces and punctuation."""
    ending: str
    walled: bool = False
    """A private number or another pupil comes before it, so no quote may run into it."""


def split_clauses(text: str, pauses: Pauses) -> list[Clause]:
    folded = _speech_only(text)
    punctuated = 40 * len(re.findall("[,。?!]", folded)) > sum(map(str.isalnum, folded))
    clauses: list[Clause] = []
    start, walled = 0, False
    for gap in _BREAK.finditer(folded + "\n"):
        marks = gap[0].replace("...", "…").translate(_SAME_END)
        ending = next((end for end in ENDS if end in marks), " ")
        places = [at for at in range(start, gap.start()) if folded[at].isalnum() or folded[at] in "%/."]
        words = "".join(folded[at] for at in places)
        spaced = [index for index in range(1, len(places)) if " " in folded[places[index - 1] : places[index]]]
        for first, last in pairwise(_cuts(words, spaced, pauses, punctuated)):
            begin, end = _with_brackets(folded, places[first], places[last - 1] + 1)
            clauses.append(Clause(begin, end, words[first:last], ending if last == len(words) else " ", walled))
            walled = False
        walled = walled or _WALL in marks
        start = gap.end()
    return clauses


def speaker_labels(folded: str) -> Iterator[re.Match[str]]:
    """The `speaker：` labels. In notes, 數學：只會加法 begins with a topic instead."""
    labels = list(_LABEL.finditer(folded))
    uses = Counter(label[1] for label in labels)
    for label in labels:
        name = label[1]
        is_speech = re.search("[说讲是]$|.问$|[我他你]", name) or (len(name) > 8 and not name.isascii())
        if re.search(rf"{ROLE}\W?$", name) or (not is_speech and not domains_in(name)) or uses[name] >= 3:
            yield label
    yield from _LABEL_IN_LINE.finditer(folded)


def _speech_only(text: str) -> str:
    folded = fold(text)
    characters = list(folded)
    for aside in _ASIDE.finditer(folded):
        characters[aside.start() : aside.end()] = " " * len(aside[0])
    for label in speaker_labels(folded):
        characters[label.start() : label.end()] = "\n" * len(label[0])
    for start, end in private_spans(text):
        characters[start:end] = _WALL * (end - start)
    return "".join(characters)


def _with_brackets(folded: str, start: int, end: int) -> tuple[int, int]:
    return start - (start > 0 and folded[start - 1] in "「『“("), end + (folded[end : end + 1] in tuple("」』”)"))


def _cuts(words: str, spaced: list[int], pauses: Pauses, punctuated: bool) -> list[int]:
    """Where the clauses of an unpunctuated run begin, and its end."""
    longest = _LONGEST_WRITTEN if punctuated else _LONGEST_SPOKEN
    if len(words) <= longest and not spaced:
        return [0, len(words)] if words else []
    chances = pauses(words)

    def inside_a_word(at: int) -> bool:
        return words[at - 1].isascii() or words[at].isascii()

    # A space is a pause, unless it sets off a number or a caption was wrapped in the middle of a phrase.
    doubt = 0.2 if punctuated else 0.01
    cuts = {0, len(words), *(at for at in spaced if chances[at] > (0.5 if inside_a_word(at) else doubt))}
    # A correction must be a clause of its own to be understood.
    cuts |= {at for retraction in _RETRACTION.finditer(words) for at in retraction.span()}
    # Where spaces already mark the pauses, a long stretch is only a long clause.
    if len(words) < _LONGEST_SPOKEN * 1.5 * (len(cuts) - 1) and len(cuts) > 2:
        longest = _LONGEST_WRITTEN
    for start, end in pairwise(sorted(cuts)):
        if end - start > longest:
            for at in sorted(range(start + 1, end), key=lambda at: -chances[at]):
                if chances[at] > 0.35 and cuts.isdisjoint(range(at - _SHORTEST, at + _SHORTEST + 1)):
                    cuts.add(at)
    for start, end in pairwise(sorted(cuts)):
        while end - start > _LONGEST:
            start = max(range(start + 5, start + _LONGEST - 4), key=chances.__getitem__)
            cuts.add(start)
    return sorted(cuts)
