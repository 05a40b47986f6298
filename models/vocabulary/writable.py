"""The word forms that a model may write from a lexicon."""

import re
from collections.abc import Iterator

from models.tokens import plain
from models.vocabulary.contractions import USUAL, expand
from models.vocabulary.forms import inflections, kind, lemmas, main_part, readings, respelled
from models.vocabulary.lexicon import Lexicon

_ONE_WORD = re.compile(r"[A-Za-z]+(?:['-][A-Za-z]+)*\.?|(?:[A-Za-z]\.){2,}")
_NEEDS = {
    "VBD": {"past"},
    "VBN": {"present-perfect", "passive", "past-perfect"},
    "JJR": {"comparative"},
    "JJS": {"comparative"},
}
"""Tags that can be written only with one of these grammar points."""


def word_forms(lexicon: Lexicon, grammar: frozenset[str], british: bool) -> set[str]:
    """Each form in one spelling, the list's own where it has only one, and none that the grammar could not use."""
    forms: set[str] = set()
    for entry in map(plain, lexicon.entries):
        if _ONE_WORD.fullmatch(entry):
            lower = entry.lower()
            preferred = respelled(lower, british)
            if preferred == lower or not lexicon.lists(preferred):
                forms.update(_forms_of(entry, grammar, british))
    for contraction in USUAL:
        if lexicon.knows(contraction) and all(_fits(part, lexicon, grammar) for part in expand(contraction)):
            ending_needs_perfect = contraction.endswith("'ve") or contraction in ("hasn't", "haven't", "hadn't")
            if "present-perfect" in grammar or not ending_needs_perfect:
                forms.add("I" + contraction[1:] if contraction.startswith("i'") else contraction)
    return forms


def _fits(word: str, lexicon: Lexicon, grammar: frozenset[str]) -> bool:
    if word in ("'d", "would", "should"):
        return lexicon.lists("would" if word == "'d" else word)
    return (word != "could" or "past" in grammar) and _usable(word, grammar)


def _allows(tag: str, grammar: frozenset[str]) -> bool:
    return tag not in _NEEDS or not grammar.isdisjoint(_NEEDS[tag])


def _usable(word: str, grammar: frozenset[str]) -> bool:
    if word == "will":
        return "future" in grammar
    found = readings(word)
    plain_word = word in kind("describing") or word in kind("comparison-word")
    return plain_word or not found or any(_allows(tag, grammar) for _, tag in found)


def _forms_of(entry: str, grammar: frozenset[str], british: bool) -> Iterator[str]:
    lower = entry.lower()
    if lower == "i" or not entry.isalpha():
        yield "I" if lower == "i" else entry
        if entry[1:2] == "-":  # T-shirts and e-mails; most longer compounds are adjectives.
            yield entry + "s"
        return
    if lower in kind("proper") and (entry != lower or not lemmas(lower)):
        yield entry.title()
        yield from [entry.title() + "s"] * lower.endswith("day")
        return
    if entry != lower:
        yield entry
        return
    if not _usable(lower, grammar):
        return
    yield lower
    if lower in ("can", "will"):  # The nouns would pass for the verbs.
        yield from ["could"] * (lower == "can" and "past" in grammar)
        return
    for tag, forms in inflections(lower, False).items():
        if tag == "OTHER":
            yield from forms * (lower == "a")
        elif lower == "be":
            yield from forms * _allows(tag, grammar)
        elif _allows(tag, grammar) and (lemmas(lower) or tag == "NNS"):
            spelled = respelled(forms[0], british)
            yield spelled if spelled in forms else forms[0]
    if main_part(lower) == "NN" and lower not in kind("mass") and not lower.endswith("s"):
        yield lower + "'s"
