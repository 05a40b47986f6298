"""Marks the words, and the grammar, that a class has not been taught."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Self

from models.checking import Checker, Flag, Report
from models.tokens import Token, plain, tokens
from models.vocabulary import grammar
from models.vocabulary.context import LineContext
from models.vocabulary.contractions import expand
from models.vocabulary.endings import stems
from models.vocabulary.forms import inflections, lemmas
from models.vocabulary.levels import Level, family_of, find_level, level_words
from models.vocabulary.lexicon import Lexicon
from models.vocabulary.names import label_end
from models.vocabulary.writable import word_forms

if TYPE_CHECKING:
    from models.documents.classroom import Classroom

_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+|(?<![\w.])[A-Za-z0-9._]+@[A-Za-z0-9.-]+")
_REMEMBERED_WORDS = 50_000


@cache
def _tier(level: Level) -> Lexicon:
    return Lexicon(level_words(level))


@dataclass(frozen=True, eq=False)
class VocabularyChecker(Checker):
    lexicon: Lexicon
    level: Level | None = None
    """None for a bare list, which says nothing of grammar."""
    grammar: frozenset[str] = frozenset()
    """The keys of the grammar that the class may use."""
    names: tuple[str, ...] = ()
    own_words: tuple[str, ...] = ()
    lists_only: bool = True
    later_units: dict[int, list[str]] = field(default_factory=dict)
    _known: set[str] = field(default_factory=set, init=False, repr=False)
    _reasons: dict[str, tuple[str, str | None]] = field(default_factory=dict, init=False, repr=False)

    def extended(self, names: Iterable[str] = (), words: Iterable[str] = ()) -> Self:
        words = tuple(words)
        lexicon = Lexicon((*self.lexicon.entries, *words)) if words else self.lexicon
        return replace(self, lexicon=lexicon, names=(*self.names, *names), own_words=(*self.own_words, *words))

    def writable(self) -> frozenset[str]:
        return self._writable

    @cached_property
    def _writable(self) -> frozenset[str]:
        every_point = frozenset(point.key for point in grammar.points())
        forms = word_forms(
            self.lexicon, self.grammar if self.level else every_point, bool(self.level and self.level.british)
        )
        # She chose these herself, so they stand whatever grammar they need.
        forms.update(word for word in map(plain, self.own_words) if word.isascii() and word.isalpha() and word != "i")
        passing = {form for form in forms if form.isalpha() and self.lexicon.knows(form)}
        passing.update(form for form in forms - passing if self.allows(f"1 {form}"))
        return frozenset(passing | {name + ending for name in self._names.values() for ending in ("", "'s")})

    @cached_property
    def _names(self) -> dict[str, str]:
        """Each word of the names, by its lower case. In "Shop assistant" only Shop is one."""
        found = {}
        for name in self.names:
            for index, token in enumerate(tokens(name)):
                if index == 0 or token.plain[0].isupper() or not lemmas(token.plain):
                    word = token.plain[: len(expand(token.plain.lower())[0])]
                    found[word.lower()] = word[0].upper() + word[1:]
        return found

    def check_line(self, line: str, offset: int, report: Report) -> None:
        start = label_end(line) if ":" in line or "：" in line else 0
        line, offset = line[start:], offset + start
        if "@" in line or "www." in line or "://" in line:
            line = _ADDRESS.sub(lambda match: "0" * len(match[0]), line)
        found = list(tokens(line))
        report.words += len(found)
        doubtful = [
            index for index, token in enumerate(found) if token.plain not in self._known and not self._knows(token)
        ]
        if doubtful:
            for first, last in LineContext(self.lexicon, line, found, frozenset(self._names)).unknown(doubtful):
                begin, end = found[first].start, found[last].end
                end += last > first and line[end : end + 1] == "." == line[found[first].end]
                report.words -= last - first
                report.flags.append(
                    Flag(line[begin:end], offset + begin, offset + end, *self._why(plain(line[begin:end])))
                )
        if self.level and len(self.grammar) < len(grammar.points()):
            for keys, begin, end in grammar.uses(line, found):
                if key := next((key for key in keys if key not in self.grammar), None):
                    why = _why_grammar(key, self.level)
                    report.grammar.append(Flag(line[begin:end], offset + begin, offset + end, *why))

    def _knows(self, token: Token) -> bool:
        known = self.lexicon.knows(token.plain)
        if known and len(self._known) < _REMEMBERED_WORDS:
            self._known.add(token.plain)
        return known

    def _why(self, word: str) -> tuple[str, str | None]:
        if len(self._reasons) > _REMEMBERED_WORDS:
            self._reasons.clear()
        if word not in self._reasons:
            family = family_of(self.level) if self.level and not self.lists_only else []
            later = family[family.index(self.level) + 1 :] if self.level in family else []
            first = next((level for level in later if _gives(_tier(level), word)), None)
            self._reasons[word] = self._reason(word, first), first.id if first else None
        return self._reasons[word]

    @cached_property
    def _units(self) -> list[tuple[int, Lexicon]]:
        return [(unit, Lexicon(words)) for unit, words in sorted(self.later_units.items())]

    def _reason(self, word: str, first: Level | None) -> str:
        lower = word.lower()
        if unit := next((unit for unit, lexicon in self._units if _gives(lexicon, word)), None):
            return f"{word} comes in unit {unit}"
        if not lemmas(lower):
            for stem in filter(self.lexicon.lists, stems(lower)):
                forms = inflections(stem).get({"s": "NNS", "d": "VBD"}.get(lower[-1], ""))
                return f"{word} is not a form of {stem}" + (f": use {forms[0]}" if forms else "")
        host, *endings = expand(lower)
        if endings and endings != ["'s"]:
            meaning = " ".join([host, *endings]).replace("'d", "would")
            word = f"{word} ({re.sub('^i ', 'I ', meaning)})"
        elif phrase := self.lexicon.phrase_with(lower):
            return f"{word} is known only in “{phrase}”"
        if first:
            return f"{word} is first taught at {first.label}"
        if self.level and not self.lists_only:
            return f"{word} is in no list up to {family_of(self.level)[-1].label}"
        return f"{word} is not in the word list"


def _gives(lexicon: Lexicon, word: str) -> bool:
    if "." in word or "-" in word:
        found = list(tokens(word))
        doubtful = [index for index, token in enumerate(found) if not lexicon.knows(token.plain)]
        return not LineContext(lexicon, word, found, frozenset()).unknown(doubtful)
    return lexicon.knows(word)


@cache
def _why_grammar(key: str, level: Level) -> tuple[str, str | None]:
    label = next(point.label for point in grammar.points() if point.key == key)
    first = next((later for later in family_of(level) if key in later.grammar), None)
    return (f"{label}: first taught at {first.label}", first.id) if first else (f"{label}: above this level", None)


def vocabulary_checker(level: str, classroom: "Classroom | None" = None) -> VocabularyChecker:
    """The checker for a level, with a class's own words up to its unit, its names and the grammar that she ticked."""
    found = find_level(level)
    if classroom is None:
        return VocabularyChecker(_tier(found), found, found.grammar, lists_only=False)
    own: list[str] = []
    later: dict[int, list[str]] = {}
    for listed in classroom.words:
        if classroom.up_to_unit is not None and listed.unit is not None and listed.unit > classroom.up_to_unit:
            later.setdefault(listed.unit, []).append(listed.word)
        else:
            own.append(listed.word)
    lexicon = Lexicon(own if classroom.lists_only else [*level_words(found), *own])
    taught = found.grammar | {point.key for point in grammar.points() if point.key in classroom.grammar}
    return VocabularyChecker(lexicon, found, taught, tuple(classroom.names), tuple(own), classroom.lists_only, later)


def list_checker(words: Iterable[str]) -> VocabularyChecker:
    """The checker for a bare list, which is the whole lexicon."""
    return VocabularyChecker(Lexicon(words))


def earliest_level(checker: VocabularyChecker, text: str) -> Level | None:
    """The first level of the checker's curriculum at which no word and no grammar is marked."""
    for level in family_of(checker.level) if checker.level else ():
        ticked = checker.grammar - checker.level.grammar if checker.level else frozenset()
        candidate = VocabularyChecker(_tier(level), level, level.grammar | ticked)
        report = candidate.extended(checker.names, checker.own_words).check(text)
        if not report.flags and not report.grammar:
            return level
    return None
