"""Finding the grammar that a line uses. A doubtful case is let through: a false mark costs more than a missed one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from models import tables
from models.tokens import Token, tokens
from models.vocabulary.contractions import TAKES_IS
from models.vocabulary.forms import kind, lemmas, main_part, readings, tags
from models.vocabulary.names import label_end
from models.vocabulary.runs import Run, runs

_BE = frozenset({"am", "is", "are", "was", "were", "be", "been", "being", "'s"})
_HAVE = frozenset({"have", "has", "had", "'d", "'s"})
_MODALS = frozenset({"will", "shall", "would", "could", "should", "might", "must", "may", "can", "'d"})
_DO = frozenset({"do", "does", "did"})
_ASKING = frozenset({"what", "where", "when", "why", "how", "who", "which", "long", "and", "but", "so"})
_RELATIVE = frozenset({"who", "which", "whose", "whom", "that"})
_POLITE = frozenset({"like", "love", "mind", "please", "rather", "better", "prefer"})
_OFTEN_NOUNS = frozenset({"rose", "ground", "bit", "shot"})
_CUES = _BE | _HAVE | _MODALS | _RELATIVE | {"did", "if", "wish", "wishes", "more", "most", "less", "as"}


@dataclass(frozen=True)
class Point:
    key: str
    label: str
    example: str


class Use(NamedTuple):
    keys: tuple[str, ...]
    """The points that a stretch of text needs, hardest first: "was built" needs the passive and the past."""
    start: int
    end: int


Found = tuple[tuple[str, ...], int]
"""The keys, and the position of the last word that belongs to them."""


@cache
def points() -> list[Point]:
    return [Point(**row) for row in tables.rows("vocabulary/grammar.tsv")]


def used(text: str) -> set[str]:
    """The keys of all the grammar in a text."""
    bodies = (line[label_end(line) :] for line in text.splitlines())
    return {key for line in bodies for use in uses(line, list(tokens(line))) for key in use.keys}


def uses(line: str, found: Sequence[Token]) -> Iterator[Use]:
    for run in runs(line, found):
        clause, done = _Clause(run), -1
        for index, word in enumerate(run.words):
            if index > done and _is_cue(word) and (match := clause.at(index)):
                keys, done = match
                if keys:
                    yield Use(keys, run.tokens[index].start, run.tokens[done].end)


@lru_cache(maxsize=65536)
def _is_cue(word: str) -> bool:
    return word in _CUES or not tags(word).isdisjoint(("VBD", "JJR", "JJS"))


def _mostly(word: str, part: str) -> bool:
    found = lemmas(word)
    return bool(found) and main_part(found[0]) == part


class _Clause:
    def __init__(self, run: Run) -> None:
        self._words, self._tokens = run
        self._in_past = False

    def __getitem__(self, index: int) -> str:
        return self._words[index] if 0 <= index < len(self._words) else ""

    def at(self, index: int) -> Found | None:
        word = self[index]
        if word == "'s" and self[index - 1] not in TAKES_IS:
            return (("present-perfect",), index + 1) if self[index + 1] == "been" else None
        match = (
            (self._perfect(index) if word in _HAVE else None)
            or (self._be(index) if word in _BE else None)
            or (self._modal(index) if word in _MODALS else None)
            or self._joining(index)
            or self._past(index)
            or self._comparison(index)
        )
        self._in_past |= match is not None and "past" in match[0]
        return match

    def _is_name(self, index: int) -> bool:
        if not self[index] or self[index] == "i" or not self._tokens[index].plain[0].isupper():
            return False
        word = self[index]
        return index > 0 or not lemmas(word) or word in kind("given-name") or word in kind("word-name")

    def _next(self, index: int, step: int = 1) -> int:
        """The neighbouring word, past any adverb such as not or never."""
        index += step
        for _ in range(3):
            index += step * (self[index] in kind("between"))
        return index

    def _verb_after(self, index: int) -> int:
        """Where the verb would stand after a helping verb. In a question the subject comes between them."""
        after = self._next(index)
        if index == 0 or self[index - 1] in _ASKING or self[0] in ("what", "how", "which"):
            if self[after] in kind("subject") or self._is_name(after):
                return self._next(after)
            question = self[index] in _BE or self[index] == "has"
            if question and self[after] in kind("determiner") and _mostly(self[after + 1], "NN"):
                return self._next(after + 1)
        return after

    def _is_participle(self, index: int) -> bool:
        return "VBN" in tags(self[index], False) and not self._is_name(index)

    def _perfect(self, index: int) -> Found | None:
        word, verb = self[index], self._verb_after(index)
        participle, following = self[verb], self[verb + 1]
        if word == "had" and participle == "better":
            return (), verb
        before = self[self._next(index, -1)]
        if not self._is_participle(verb) or before in _DO or before == "to" or self[index - 2] in _DO:
            return None
        if participle == "got" and following != "to" and word != "had":
            return (), verb
        describes = participle in kind("describing") or "NN" in tags(participle, False)
        if describes and _mostly(following, "NN") and following not in ("home", "school", "today", "work"):
            return None
        has_object = following in kind("determiner") or following in kind("object")
        timed = self[verb - 1] in ("never", "ever", "already", "just")
        if word == "'s" and not (
            participle == "been" or timed or (has_object and participle not in ("called", "named"))
        ):
            return None
        if word == "'d" and "VB" in tags(participle):
            return None
        if participle == "got":
            return (), verb
        keys = ("past-perfect",) if word in ("had", "'d") else ("present-perfect",)
        if participle == "been" and (inner := self._be(verb)):
            return keys + inner[0], inner[1]
        return keys, verb

    def _be(self, index: int) -> Found | None:
        word, verb = self[index], self._verb_after(index)
        past = ("past",) if word in ("was", "were") else ()
        if word == "were" and self[index - 1] in ("i", "he", "she", "it") and self[index - 2] in ("if", "wish"):
            return ("subjunctive",), index
        verb += self[verb] == "being" and self._is_participle(verb + 1)
        main, following = self[verb], self[verb + 1]
        if main == "going" and following == "to" and self._is_planned(verb + 2):
            return ("future", *past), verb + 2
        plain_word = main in kind("describing") or _mostly(main, "JJ") or (_mostly(main, "NN") and main in lemmas(main))
        agent = following == "by" and main not in ("tired", "bored", "gone", "done", "finished")
        if self._is_participle(verb) and (agent or not (plain_word or ("VB" in tags(main) and main != "found"))):
            attribute = _mostly(following, "NN") and self[index - 1] in ("there", "these", "those", "they", "it")
            if not attribute:
                return ("passive", *past), verb
        if "VBG" in tags(main, False) and main not in kind("describing") and word not in ("be", "been", "being"):
            pastime = self[index - 1] in ("hobby", "hobbies", "sport", "job", "there")
            if not pastime and not self._is_name(verb):
                return ("past-continuous", *past) if past else ("present-continuous",), verb
        if past:
            return past, index
        # The participle of "are you tired" must not be read again as a past tense.
        return ((), verb) if self._is_participle(verb) else None

    def _is_planned(self, index: int) -> bool:
        word = self[index]
        if "VB" not in tags(word, False) or self._is_name(index):
            return False
        return word not in kind("place") or self[index + 1] in kind("determiner") - {"this", "every"}

    def _modal(self, index: int) -> Found | None:
        word, verb = self[index], self._verb_after(index)
        asks = self[self._next(index)] in kind("subject")
        if self[index - 1] in kind("determiner") - {"this", "that"} or (
            index and self._is_name(index) and word == "will"
        ):
            return None
        if self[verb] == "have" and self._is_participle(verb + 1) and not _mostly(self[verb + 2], "NN"):
            return ("past-perfect" if word in ("will", "shall") else "subjunctive",), verb + 1
        if word == "will" or (word == "shall" and not asks):
            opens_question = self[1] in kind("subject") or self[1] in kind("determiner") or self._is_name(1)
            named = index == 0 and not (opens_question or self[1] == "not" or "VB" in tags(self[1], False))
            return None if named else (("future",), index)
        if word in ("would", "'d", "could") and not (asks or self[verb] in _POLITE):
            return ("past",), index
        return None

    def _joining(self, index: int) -> Found | None:
        word, following = self[index], self[index + 1]
        if word in ("wish", "wishes") and following in kind("subject") - {"you"}:
            unreal = self[index + 2] in ("could", "would") or "VBD" in tags(self[index + 2])
            return (("subjunctive",), index + 2) if unreal else None
        if word == "if" and following:
            unreal = following in ("i", "he", "she", "it") and self[index + 2] == "were"
            return (("subjunctive", "conditional"), index + 2) if unreal else (("conditional",), index)
        if word in _RELATIVE and following and (_mostly(self[index - 1], "NN") and not self._is_name(index - 1)):
            verb = _mostly(following, "VB") or following in _MODALS or following in _BE - {"'s"}
            verb |= word != "that" and not tags(following, False).isdisjoint(("VBZ", "VBD", "VB"))
            if index > 1 and (verb or following in kind("subject") or word == "whose"):
                return ("relative-clause",), index
        return None

    def _past(self, index: int) -> Found | None:
        word, following = self[index], self[index + 1]
        if "VBD" not in tags(word, False) or (index and self._is_name(index)):
            return None
        if word == "did":
            return ("past",), index
        at = self._next(index, -1)
        before = self[at]
        if any(lemma == word and tag == "VBD" for lemma, tag in readings(word)):
            # Put, read and let look the same in the present, except after he or she.
            return (("past",), index) if at == 0 and before in ("he", "she") else None
        if word == "lay" or (word == "got" and following == "it") or self[at - 1] in _MODALS | _DO:
            return None
        has_object = following in kind("determiner") or following in kind("object")
        doubtful = word in kind("describing") or word in lemmas(word)
        if not before:  # "Hello," said Tom.
            subject = not doubtful and self._is_name(index + 1)
        elif before in ("you", "it"):
            subject = at == 0 or has_object or not (doubtful or (_mostly(self[at - 1], "VB") and "VBN" in tags(word)))
        elif before == "and":
            subject = self._in_past and (has_object or not doubtful)
        elif self._is_name(at):
            subject = before != "'s" and (word not in ("called", "named") or has_object)
        else:
            noun = (_mostly(before, "NN") and "VBD" not in tags(before)) or before in (
                "everyone",
                "everybody",
                "someone",
                "nobody",
                "what",
                "that",
            )
            opens = at == 1 and self[0] in kind("determiner") and _mostly(following, "NN")
            sure = has_object or (word not in _OFTEN_NOUNS and (opens or word not in kind("describing")))
            subject = before in kind("subject") or (noun and sure and word not in ("called", "named"))
        return (("past",), index) if subject else None

    def _comparison(self, index: int) -> Found | None:
        word, before, following = self[index], self[index - 1], self[index + 1]
        key = ("comparative",)
        quality = (_mostly(following, "JJ") or _mostly(following, "RB")) and following not in _POLITE
        if word == "as":
            fixed = following in ("well", "soon", "long", "far")
            return (key, index + 2) if quality and self[index + 2] == "as" and not fixed else None
        if word in ("more", "less", "most") and quality:
            counted = _mostly(self[index + 2], "NN") and before not in ("a", "the")
            return None if counted else (key, index + 1)
        found = tags(word, False)
        if found.isdisjoint(("JJR", "JJS")) or (index and self._is_name(index)):
            return None
        if following == "than":
            return key, index + 1
        if word == "best":
            return (key, index) if before == "the" and self[index - 2] != "all" else None
        family = following in ("brother", "sister", "brothers", "sisters")
        thing = "NN" in found and before not in _BE and before != "much"
        return None if word in kind("comparison-word") or family or thing or before == "'d" else (key, index)
