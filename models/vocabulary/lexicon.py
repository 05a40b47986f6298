"""A set of headwords and phrases, and the word forms that it gives."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from models.tokens import plain
from models.vocabulary.contractions import TAKES_IS, expand
from models.vocabulary.endings import stems
from models.vocabulary.forms import inflections, kind, lemmas, readings, spellings, tags

GAP = "…"
"""In a phrase, any few words: take sb. to, do one's best, as ... as."""
LONGEST_GAP, LONGEST_PHRASE = 3, 12
_PLACEHOLDERS = frozenset({"sb", "sth", "sb's", "one's", "oneself", "somebody's", "someone's", "doing", "..."})
_PARTICLES = frozenset({"up", "down", "on", "off", "out", "away", "back", "over", "in"})
_PIECE = re.compile(r"\.\.\.|[^\W\d_]+(?:'[^\W\d_]+)*")
_DOTTED = re.compile(r"(?:[a-z]\.)+[a-z]\.?")
_CAPITAL_ONLY = frozenset({"miss", "us", "it", "who", "aids", "god"})


@lru_cache(maxsize=65536)
def sources(word: str) -> frozenset[str]:
    """The headwords that would each let a class read this lower-case word."""
    found = set()
    for spelling in spellings(word):
        found |= {spelling, *lemmas(spelling)}
        if spelling not in lemmas(spelling):  # A word of its own, such as need, is no form of a made-up stem.
            found |= {
                stem for stem in stems(spelling) if any(spelling in forms for forms in inflections(stem).values())
            }
        # Textbooks list "noodles" and "shoes", which teach the singular too.
        found |= set(inflections(spelling).get("NNS", ())[:1]) - kind("plural") - _not_only_plurals(spelling)
    return frozenset(found)


def _not_only_plurals(noun: str) -> set[str]:
    plurals = inflections(noun).get("NNS", ())
    return {form for form in plurals if not form.endswith("s") or {lemma for lemma, _ in readings(form)} - {noun, form}}


class Lexicon:
    def __init__(self, entries: Iterable[str]) -> None:
        self.entries = tuple(entries)
        self._words: set[str] = set()
        self._capitalised: set[str] = set()
        """May, China and Miss, which do not teach may, china and miss."""
        self._phrases: dict[str, list[tuple[str, ...]]] = {}
        for entry in self.entries:
            if entry.isascii() and entry.isalpha() and entry.islower():
                self._words.add(entry)
            else:
                self._add(plain(entry).strip())

    def _add(self, entry: str) -> None:
        lower = entry.lower()
        if _DOTTED.fullmatch(lower):
            self._words.add(lower.rstrip(".") + ".")
            if not lemmas(closed := lower.replace(".", "")):
                self._words.add(closed)
            return
        pieces = _PIECE.findall(lower)
        if len(pieces) == 1:
            proper = entry != lower and (pieces[0] in kind("proper") or pieces[0] == "miss")
            capitals = entry.isupper() and pieces[0] in _CAPITAL_ONLY
            (self._capitalised if (proper or capitals) and lemmas(pieces[0]) else self._words).add(pieces[0])
        elif 1 < len(pieces) <= LONGEST_PHRASE:
            if "-" in entry and " " not in entry:
                self._words.add("".join(pieces))
            self._add_phrase(
                [part for piece in pieces for part in ([GAP] if piece in _PLACEHOLDERS else expand(piece))]
            )

    def _add_phrase(self, slots: list[str]) -> None:
        # "Be" is left to the rest of the lexicon, as it moves about: are you good at, I'm not very good at.
        slots = " ".join(slots[slots[0] == "be" and len(slots) > 2 :]).strip(f" {GAP}").split()
        if len(slots) == 1:
            self._words.add(slots[0])
        elif slots:
            self._phrases.setdefault(slots[0], []).append(tuple(slots))
            if len(slots) == 2 and not lemmas(closed := "".join(slots)) and slots[1] not in _PARTICLES:
                self._words.add(closed)

    def lists(self, word: str) -> bool:
        """Whether the lower-case word is itself a headword, in this spelling."""
        return word in self._words

    def knows(self, word: str, following: str = "") -> bool:
        """Whether a class may read the word, given with its case. The word after it settles he's and I'd."""
        lower = word.lower()
        if self._has(lower) or (word != lower and lower in self._capitalised):
            return True
        host, *endings = expand(lower)
        if not endings:
            return False
        host_known = self._has(host) or (word != lower and host in self._capitalised)
        return host_known and self.knows_endings(lower, following)

    def knows_endings(self, word: str, following: str = "") -> bool:
        """Whether what a lower-case contraction adds to its first word is known. A possessive always is."""
        host, *endings = expand(word)
        perfect = "VBN" in tags(following) or following == "better"
        for ending in endings:
            if ending == "'s":
                known = host not in TAKES_IS or self._has("is") or (perfect and self._has("has"))
            elif ending == "'d":
                asks = host in ("where", "what", "how", "why") and self._has("did")
                known = self._has("would") or asks or (perfect and self._has("had"))
            else:
                known = self._has(ending) or (ending == "will" and host in ("i", "we") and self._has("shall"))
            if not known:
                return False
        return True

    def _has(self, word: str) -> bool:
        return word in self._words or not self._words.isdisjoint(sources(word))

    def knows_abbreviation(self, letters: str) -> bool:
        """Whether a.m. or P.E. is known, given its lower-case letters."""
        return ".".join(letters) + "." in self._words or letters in self._words or letters in self._capitalised

    def phrase_with(self, word: str) -> str | None:
        """A phrase that has the lower-case word in it."""
        return self._phrase_of_word.get(word)

    def may_be_in_phrase(self, word: str) -> bool:
        return "'" in word or not self._phrase_of_word.keys().isdisjoint(sources(word))

    @cached_property
    def _phrase_of_word(self) -> dict[str, str]:
        return {word: " ".join(phrase) for phrases in self._phrases.values() for phrase in phrases for word in phrase}

    def phrase_positions(self, words: Sequence[str]) -> set[int]:
        """Which of a run of lower-case words, with contractions expanded, belong to a known phrase."""
        covered: set[int] = set()
        for index, word in enumerate(words):
            for head in (word,) if tags(word) and tags(word) <= {"JJR", "JJS"} else sources(word):
                for phrase in self._phrases.get(head, ()):
                    covered.update(next(_matches(phrase[1:], words, [index]), ()))
                    if len(phrase) == 2 and phrase[1] in _PARTICLES:
                        covered.update(_parted(phrase[1], words, index))
        return covered


def _matches(slots: tuple[str, ...], words: Sequence[str], taken: list[int], skip: int = 0) -> Iterator[list[int]]:
    at = taken[-1] + 1
    if not slots:
        yield taken
    elif slots[0] == GAP:
        yield from _matches(slots[1:], words, taken, LONGEST_GAP)
    else:
        for index in range(at, min(at + skip + 1, len(words))):
            word = words[index]
            if slots[0] in sources(word) or {slots[0], word} == {"'s", "is"}:
                yield from _matches(slots[1:], words, [*taken, index])


def _parted(particle: str, words: Sequence[str], verb: int) -> tuple[int, ...]:
    """Put it on, put your coat on: a verb and its particle with the object between them."""
    after = words[verb + 1 : verb + LONGEST_GAP + 2]
    if particle in after and (after[0] in kind("determiner") or after[0] in kind("object") or not lemmas(after[0])):
        end = verb + 1 + after.index(particle)
        # In "put it on the desk" the particle has an object of its own.
        if end + 1 == len(words) or words[end + 1] not in kind("determiner") or words[end + 1] in ("every", "this"):
            return verb, end
    return ()
