"""Words that are not known on their own may pass by what stands around them: in a phrase, a compound or a name."""

import re
from collections.abc import Sequence

from models.tokens import Token
from models.vocabulary.forms import kind
from models.vocabulary.lexicon import Lexicon
from models.vocabulary.names import NameFinder
from models.vocabulary.runs import HYPHENS, runs

_ROMAN_NUMERAL = re.compile("X{0,3}(?:IX|IV|V?I{0,3})")
_TONE_MARKS = frozenset("āǎēěīǐōǒūǔǖǘǚǜ")


class LineContext:
    def __init__(self, lexicon: Lexicon, line: str, found: Sequence[Token], names: frozenset[str]) -> None:
        self._lexicon, self._line, self._tokens = lexicon, line, found
        self._names = NameFinder(line, found, names)

    def unknown(self, doubtful: list[int]) -> list[tuple[int, int]]:
        """The first and last token of each thing to mark."""
        in_phrases = set()
        possible = any(self._lexicon.may_be_in_phrase(self._tokens[index].plain.lower()) for index in doubtful)
        for run in runs(self._line, self._tokens) if possible else ():
            covered = self._lexicon.phrase_positions(run.words)
            if covered:
                left = (at for at, word in enumerate(run.words) if at not in covered and not self._part_known(word))
                in_phrases |= {run.tokens[at] for at in covered} - {run.tokens[at] for at in left}
        waiting = {index for index in doubtful if self._tokens[index] not in in_phrases}
        spans: list[tuple[int, int]] = []
        done = -1
        for index in sorted(waiting):
            if index > done:
                first, done = self._abbreviation(index, done) or self._compound(index, done)
                spans += self._settle(first, done, waiting)
        return spans

    def _part_known(self, word: str) -> bool:
        return word == "'s" or self._lexicon.knows("would" if word == "'d" else word)

    def _gap(self, index: int) -> str:
        if 0 < index < len(self._tokens):
            return self._line[self._tokens[index - 1].end : self._tokens[index].start]
        return ""

    def _abbreviation(self, index: int, done: int) -> tuple[int, int] | None:
        def dotted(at: int) -> bool:
            return self._gap(at) == "." and len(self._tokens[at].plain) == len(self._tokens[at - 1].plain) == 1

        first = last = index
        while first > done + 1 and dotted(first):
            first -= 1
        while dotted(last + 1):
            last += 1
        return (first, last) if last > first else None

    def _compound(self, index: int, done: int) -> tuple[int, int]:
        first = last = index
        while first > done + 1 and self._gap(first) in HYPHENS:
            first -= 1
        while self._gap(last + 1) in HYPHENS:
            last += 1
        return first, last

    def _settle(self, first: int, last: int, waiting: set[int]) -> list[tuple[int, int]]:
        parts = [token.plain for token in self._tokens[first : last + 1]]
        joined = "".join(parts)
        if last > first and self._gap(last) == ".":
            initials = joined.isupper() and last + 1 < len(self._tokens) and self._names.is_name(last + 1)
            return [] if initials or self._lexicon.knows_abbreviation(joined.lower()) else [(first, last)]
        if last > first and (self._lexicon.knows(joined) or len(joined) == len(parts)):
            return []  # e-mail for email, or a word spelled out: c-a-t.
        marked = [at for at in range(first, last + 1) if at in waiting and not self._is_exempt(at, last > first)]
        if marked and (len(marked) == len(parts) or any(len(self._tokens[at].plain) == 1 for at in marked)):
            return [(first, last)]
        return [(at, at) for at in marked]

    def _is_exempt(self, index: int, in_compound: bool) -> bool:
        token = self._tokens[index]
        word = token.plain.lower()
        if len(word) > 2 and word == token.text and word.isalpha() and not in_compound:
            return False
        following = self._tokens[index + 1].plain.lower() if index + 1 < len(self._tokens) else ""
        if following in kind("between") and index + 2 < len(self._tokens):
            following = self._tokens[index + 2].plain.lower()
        if "'" in word and self._lexicon.knows(token.plain, following):
            return True
        if len(word) == 1:
            lone = self._line[token.end : token.end + 1] in (".", ")", "）", "、", ",") and token.plain == "A"
            return not in_compound and (lone or word not in "ai")
        if _ROMAN_NUMERAL.fullmatch(token.plain):
            return True
        if word in ("am", "pm") and self._line[max(token.start - 2, 0) : token.start].strip()[-1:].isdigit():
            return self._lexicon.knows_abbreviation(word)
        if (token.plain.isupper() and self._lexicon.lists(".".join(word) + ".")) or not _TONE_MARKS.isdisjoint(
            token.text
        ):
            return True
        return self._names.is_name(index) and self._lexicon.knows_endings(word, following)
