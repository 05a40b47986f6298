"""Words that the class can read, to put in the place of a marked one."""

import re
from collections.abc import Iterator
from functools import cache

from models import tables
from models.checking import Checker, Flag
from models.tokens import article_for, plain, tokens
from models.vocabulary.contractions import TAKES_IS, expand
from models.vocabulary.endings import stems
from models.vocabulary.forms import inflections, kind, lemmas, main_part, readings, respelled, tags

MOST = 8
_BE = frozenset({"am", "is", "are", "was", "were", "be", "been", "'s"})
_BEFORE_VERB = frozenset(
    {"can", "will", "would", "could", "should", "must", "may", "do", "does", "did", "us", "please"}
)
_ARTICLE = re.compile(r"\b(an?)(\s+)$", re.IGNORECASE)
_TAGS_OF_ENDING = {"s": ("NNS", "VBZ"), "d": ("VBD",), "g": ("VBG",), "r": ("JJR",), "t": ("JJS",)}


def replacements(checker: Checker, line: str, flag: Flag) -> list[str]:
    """Replacements for the marked text, best first, in its form and case. The flag's offsets are within the line.

    Put one in with `swap`, which keeps a and an right.
    """
    word = plain(flag.text).lower()
    before = [part for token in tokens(line[: flag.start][-80:]) for part in expand(token.plain.lower())]
    if not re.search(r"\w\s+$", line[: flag.start][-80:]):
        before = []
    after = next(tokens(line[flag.end : flag.end + 40]), None)
    following = after.plain.lower() if after and line[flag.end : flag.end + after.start].isspace() else ""
    if checker.allows(line[flag.start : flag.end].lower()):
        candidates = _in_the_present(word, before)
    else:
        candidates = _candidates(word, before, following)
    found = []
    for candidate in dict.fromkeys(candidates):
        # In lower case, so that a capitalised Bill or Mark does not pass as a name.
        if candidate.lower() != word and checker.allows(candidate):
            found.append(_cased(candidate, flag.text))
            if len(found) == MOST:
                break
    return sorted(found, key=lambda candidate: swap(line, flag, candidate)[0] != flag.start)


def swap(line: str, flag: Flag, replacement: str) -> tuple[int, int, str]:
    """The stretch of the line to replace, and its new text: "an enormous" becomes "a big"."""
    article = _ARTICLE.search(line, max(flag.start - 8, 0), flag.start)
    needed = article_for(replacement)
    if article and article[1].lower() != needed:
        return article.start(), flag.end, _cased(needed, article[1]) + article[2] + replacement
    return flag.start, flag.end, replacement


@cache
def _groups() -> dict[tuple[str, str, str], list[str]]:
    """The words near each (word, part of speech, link), plainest first."""
    found: dict[tuple[str, str, str], list[str]] = {}
    for row in tables.rows("vocabulary/easier-words.tsv"):
        words = [word.replace("_", " ") for word in row["words"].split()]
        for word in words:
            found.setdefault((word.lower(), row["part"], row["link"]), []).extend(words)
    for row in tables.rows("vocabulary/plainer-words.tsv"):
        found[row["word"], row["part"], "broader"] = row["words"].split()
    return found


def _near(lemma: str, part: str) -> list[str]:
    groups = _groups()
    same, kindred = groups.get((lemma, part, "same"), []), groups.get((lemma, part, "kind"), [])
    if same or kindred:
        return same + kindred
    broader = groups.get((lemma, part, "broader"), [])
    return broader + [word for other in broader[:1] for word in groups.get((other, part, "same"), [])[:3]]


def _candidates(word: str, before: list[str], following: str) -> Iterator[str]:
    host, *endings = expand(word)
    if endings == ["'s"] and host not in TAKES_IS:
        yield from (f"{other}'s" for other in _candidates(host, ["the"], ""))
        return
    if endings:
        spelled_out = " ".join({"i": "I", "'s": "is", "'d": "would"}.get(part, part) for part in (host, *endings))
        if before or following not in kind("subject"):  # "Do not you" is not English.
            yield spelled_out.replace("can not", "cannot")
        return
    yield from (respelled(word, british) for british in (False, True))
    if not lemmas(word):
        # A form that does not exist, such as goed: offer the one that does.
        for stem in filter(lemmas, stems(word)):
            wanted = ("VBN",) if before[-1:] in (["have"], ["has"]) else _TAGS_OF_ENDING[word[-1]]
            yield from (form for tag in wanted for form in inflections(stem).get(tag, ())[:1])
    for lemma, tag in _fitting(word, before, following):
        for other in _near(lemma, tag[:2]):
            if _counts_alike(other, lemma, tag, before) and (form := _inflected(other, tag, lemma)):
                yield form
    yield from _near(word, "other")


def _fitting(word: str, before: list[str], following: str) -> list[tuple[str, str]]:
    """The word's readings that its neighbours allow: "a watch" is no verb, and "has taken" no simple past."""
    previous = next((other for other in reversed(before) if other not in kind("between")), "")
    describes = main_part(following) == "NN" or "NNS" in tags(following, False)
    if previous in kind("determiner") or (main_part(previous) == "JJ" and previous not in kind("describing")):
        wanted = ["JJ JJR JJS", "NN NNS"] if describes else ["NN NNS", "JJ JJR JJS"]
    elif previous in _BE or previous in ("very", "so", "too", "look", "looks", "feel", "feels"):
        wanted = ["JJ JJR JJS", "VBG VBN", "RB", "NN NNS"]
    elif previous in ("have", "has", "had"):
        wanted = ["VBN", "NN NNS", "JJ"]
    elif previous in _BEFORE_VERB or previous == "to" or (not previous and following in kind("determiner")):
        wanted = ["VB", "NN NNS"]
    elif previous in ("he", "she", "it") and before[-2:-1] and before[-2] in _BEFORE_VERB:
        wanted = ["VB"]
    elif previous in ("i", "you", "we", "they"):
        wanted = ["VB", "VBD", "RB"]
    elif previous in kind("subject") or main_part(previous) == "NN" or (previous and not lemmas(previous)):
        wanted = ["VBZ VBD", "VB"] if previous in kind("subject") or following else []
    else:
        wanted = ["NN NNS"] if main_part(previous) == "VB" and "NNS" in tags(word) else []
    found = [(lemma, tag) for lemma, tag in readings(word) if _near(lemma, tag[:2])]
    for choice in wanted:
        if fitting := [(lemma, tag) for lemma, tag in found if tag in choice.split()]:
            return fitting[:1]
    return sorted(found, key=lambda reading: reading[1][:2] != main_part(reading[0]))[:1]


def _counts_alike(other: str, lemma: str, tag: str, before: list[str]) -> bool:
    """No "a money", and no "this trousers"."""
    if tag != "NN" or lemma in kind("plural"):
        return True
    if before[-1:] in (["a"], ["an"]):
        return other not in kind("mass") and other not in kind("plural")
    return other not in kind("plural")


def _inflected(entry: str, tag: str, lemma: str) -> str:
    first, _, rest = entry.partition(" ")
    if tag == "NN" and lemma in kind("plural"):
        tag = "NNS"
    if tag in ("NN", "VB", "JJ", "RB") or (tag == "NNS" and entry in kind("plural")):
        return entry
    forms = inflections(first).get(tag, ())
    return f"{forms[0]} {rest}".strip() if forms else ""


def _in_the_present(word: str, before: list[str]) -> Iterator[str]:
    """For a past tense that is marked as grammar."""
    subject = next((other for other in reversed(before) if other not in kind("between")), "")
    several = subject in ("i", "you", "we", "they") or "and" in before[-2:] or tags(subject) & {"NN", "NNS"} == {"NNS"}
    for lemma, tag in readings(word):
        if tag == "VBD" and lemma == "be":
            yield "am" if subject == "i" else "are" if word == "were" else "is"
        elif tag == "VBD" and subject:
            yield lemma if several else inflections(lemma)["VBZ"][0]


def _cased(candidate: str, marked: str) -> str:
    if marked.isupper() and len(marked) > 1:
        return candidate.upper()
    return candidate[0].upper() + candidate[1:] if marked[0].isupper() else candidate
