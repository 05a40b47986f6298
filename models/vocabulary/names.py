"""Telling a name, which no class needs to be taught, from a capitalised word, which it does."""

import re
from collections.abc import Sequence

from models.tokens import Token, tokens
from models.vocabulary.contractions import expand
from models.vocabulary.endings import stems
from models.vocabulary.forms import kind, lemmas, main_part, tags
from models.vocabulary.runs import HYPHENS

_SYLLABLE = (
    "(?:[zcs]h|hs|ts|[bpmfdtnlgkhjqxrzcsyw])"
    "(?:iang|iong|uang|ang|eng|ing|ong|ung|iao|ian|ien|uai|uan|ai|ei|ao|ou|an|en|in|un|ia|ie|iu|ih|ua|uo|ui|ue|[aeiou])"
)
_PINYIN = re.compile(f"(?:{_SYLLABLE}|an|ai|ao|er|ou){{1,3}}")
_LABEL = re.compile(
    r"[\W\d_]{0,8}?([^\W\d_][^:：!?,;\"“”(（]{0,30}?)\s*(?:[(（][^()（）]{0,30}[)）]\s*)?[*\]】]*[:：](?!//)"
)
_ENDS_SENTENCE = re.compile(r"[.!?:。！？：…\"“‘「(（\t]|^\s+'|[^\W\d_]|\s[-–—•*]\s")
_ENDS_CLAUSE = re.compile(r"\s*(?:[,.!?:，。！？：]|$)")
_MONTHS = frozenset({"april", "may", "june", "august"})
_BEFORE_MONTH = frozenset(
    {"in", "on", "of", "last", "next", "this", "until", "since", "early", "late", "every", "during"}
)
_INTRODUCES = frozenset({"named", "called"})
_COLOURS = frozenset({"green", "brown", "white", "black"})
_PRESENTS = frozenset({("i", "am"), ("call", "me"), ("this", "is")})
_GREETS = frozenset({"hi", "hello", "hey", "dear", "bye", "goodbye"})
_HELPING = frozenset({"can", "will", "could", "would", "must", "should", "and", "cannot"})


def label_end(line: str) -> int:
    """Where a speaker's label ("Amy:", "Shop assistant:") ends, or 0 if the line has none."""
    match = _LABEL.match(line)
    if not match or (match[1][-1].isdigit() and line[match.end() : match.end() + 1].isdigit()):
        return 0
    words = [token.plain for token in tokens(match[1])]
    if len(words) == 1:
        lower = words[0].lower()
        command = main_part(lower) == "VB" and "NN" not in tags(lower, False) and lower not in kind("word-name")
        return 0 if command or lower in ("look", "listen") else match.end()
    sentence = words and (expand(words[0].lower())[0] in kind("subject") or "." in re.sub(r"\b\w{1,3}\.", "", match[1]))
    roles = all(word[0].isupper() or _is_role(word) for word in words[1:])
    return match.end() if len(words) <= 4 and roles and not sentence else 0


def _is_role(word: str) -> bool:
    return word in ("and", "of") or not lemmas(word) or "NN" in map(main_part, lemmas(word))


def is_pinyin(word: str) -> bool:
    return len(word) <= 18 and bool(_PINYIN.fullmatch(word.replace("'", "")))


class NameFinder:
    """Judges the words of one line from left to right, since a name often follows another."""

    def __init__(self, line: str, found: Sequence[Token], given: frozenset[str]) -> None:
        self._line, self._tokens, self._given = line, found, given
        self._judged: dict[int, bool] = {}

    def is_name(self, index: int) -> bool:
        if index not in self._judged:
            # A name has few parts, so a long row of capitals need not be followed back to its start.
            for earlier in range(max(index - 3, 0), index + 1):
                if earlier not in self._judged:
                    self._judged[earlier] = self._judge(earlier)
        return self._judged[index]

    def _word(self, index: int) -> str:
        return expand(self._tokens[index].plain.lower())[0] if 0 <= index < len(self._tokens) else ""

    def _gap(self, index: int) -> str:
        """What stands between a word and the one before it."""
        start = self._tokens[index - 1].end if index > 0 else 0
        return self._line[start : self._tokens[index].start if index < len(self._tokens) else None]

    def _judge(self, index: int) -> bool:
        typed, word, gap = self._tokens[index].plain, self._word(index), self._gap(index)
        after_name = self._judged.get(index - 1, False)
        if not typed[0].isupper():
            return after_name and gap in HYPHENS and is_pinyin(word)
        if word in self._given:
            return True
        previous = self._word(index - 1)
        if previous in kind("title") and gap.strip() in ("", ".") and self._follows_title(index):
            return True
        if word in kind("given-name"):
            return not (lemmas(word) and gap == " " and previous in ("a", "an", "the"))
        if typed[: len(word)].isupper() or word in kind("title") or (word in kind("bare") and word != "he"):
            return False
        if word in kind("proper") or word.removesuffix("s") in kind("proper"):
            return word in _MONTHS and self._month_is_name(index)
        opens = index == 0 or bool(_ENDS_SENTENCE.search(gap))
        if not lemmas(word):
            return not opens or is_pinyin(word) or (not any(map(lemmas, stems(word))) and self._acts(index))
        if opens:
            surname = is_pinyin(word) and word != "can" and self._pinyin_follows(index)
            return surname or (word in kind("word-name") and self._acts(index))
        if word in kind("word-name"):
            return previous not in kind("determiner") and not self._in_heading(index)
        family = previous == "the" and word.endswith("s") and (word[:-1] in kind("given-name") or word[:-1] in _COLOURS)
        in_longer_name = (after_name and gap == " ") or self._name_follows(index)
        return family or (in_longer_name and not self._in_heading(index)) or self._is_introduced(index)

    def _name_follows(self, index: int) -> bool:
        """New York, Mount Fuji."""
        word = self._word(index + 1)
        if not word or self._gap(index + 1) != " " or not self._tokens[index + 1].plain.istitle():
            return False
        return not lemmas(word) and word not in kind("proper") and word not in kind("given-name")

    def _follows_title(self, index: int) -> bool:
        title, word = self._tokens[index - 1].plain, self._word(index)
        if "." in self._gap(index) and title.lower() not in ("mr", "mrs", "ms", "dr"):
            return False
        return title[0].isupper() and (word not in kind("bare") or word in ("he", "ho", "ye", "an"))

    def _in_heading(self, index: int) -> bool:
        """Whether a neighbour is a capitalised common word too, as in Summer Holiday or Tom Goes Home."""
        return any(
            self._gap(max(index, other)) == " "
            and self._tokens[other].plain.istitle()
            and bool(lemmas(word := self._word(other)))
            and not (word in kind("word-name") or word in kind("given-name") or word == "i")
            for other in (index - 1, index + 1)
            if 0 < other < len(self._tokens) and not (other < index and _ENDS_SENTENCE.search(self._gap(other)))
        )

    def _pinyin_follows(self, index: int) -> bool:
        word, gap = self._word(index + 1), self._gap(index + 1)
        if not (word and is_pinyin(word)):
            return False
        if gap in HYPHENS:
            return not lemmas(word) or word in kind("given-name")
        surname = self._word(index) in kind("word-name") or self._word(index) == "he"
        return surname and gap == " " and self._tokens[index + 1].plain.istitle()

    def _acts(self, index: int) -> bool:
        """Whether the first word of a sentence is used as a person is: called to, owning something, or a subject."""
        gap, following = self._gap(index + 1), self._word(index + 1)
        word = self._word(index)
        if word != self._tokens[index].plain.lower() or gap.lstrip()[:1] in (",", "，"):
            return True
        thing = word in kind("thing-name")
        colour = main_part(word) == "JJ" and word not in ("frank", "sandy")
        if _ENDS_CLAUSE.match(gap) and (gap.strip() or not following):
            return not (thing or colour)
        if not lemmas(word) and (gap in HYPHENS or "RB" in tags(following) or following == "from"):
            return True
        if following and self._tokens[index + 1].plain.istitle() and following != "i":
            return word not in ("will", "may") and (not lemmas(following) or following in kind("word-name"))
        if (thing or colour) and following in ("is", "was", "and", "comes"):
            return False
        after_adverb = self._word(index + 2) if following in kind("between") else following
        found = tags(after_adverb, False)
        verb = "VBD" in found or ("VBZ" in found and ("NNS" not in found or not (thing or colour)))
        return verb or after_adverb in _HELPING

    def _month_is_name(self, index: int) -> bool:
        previous, gap, after = self._word(index - 1), self._gap(index), self._gap(index + 1)
        if previous in _BEFORE_MONTH or after.lstrip()[:1].isdigit() or re.search(r"\d\w*\s*$", gap[-8:]):
            return False
        near = [self._word(index + step) for step in (-2, -1, 1, 2, 3, 4)]
        if any(word in ("month", "birthday", "today", "first") or word in kind("proper") for word in near):
            return False
        if index == 0 or _ENDS_SENTENCE.search(gap):
            return self._acts(index)
        return "it" not in near[:2]

    def _is_introduced(self, index: int) -> bool:
        """My name is Fluffy; a dog called Tiger; Hello, Biscuit!"""
        before = [self._word(index - step) for step in (2, 1)]
        if before[1] in _INTRODUCES or before == ["name", "is"] or self._tokens[index - 1].plain.lower() == "name's":
            return True
        after = self._gap(index + 1)
        ends = _ENDS_CLAUSE.match(after) and (after.strip() or not self._word(index + 1))
        if not ends or self._word(index) in kind("relative") or self._in_heading(index):
            return False
        called_to = self._gap(index).strip() in (",", "，") and after.lstrip()[:1] in ("!", "！", "?", "？")
        presented = tuple(before) in _PRESENTS or self._tokens[index - 1].plain == "I'm"
        return called_to or presented or before[1] in _GREETS
