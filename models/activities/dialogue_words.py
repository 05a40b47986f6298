"""The glossed words and key patterns at the head of a dialogue sheet."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from models.activities.kinds import kind_of
from models.activities.passage import Passage, small_words, words_of
from models.activities.questions import QUESTION_WORDS
from models.documents.classroom import Classroom
from models.documents.sheet import Item, Script
from models.documents.text import Dialogue
from models.tokens import sentences, tokens
from models.vocabulary.forms import kind, lemmas, main_part, readings
from models.vocabulary.glosses import entry_for, gloss
from models.vocabulary.levels import Level, added_words, family_of, find_level, levels

FEWEST_GLOSSED, MOST_GLOSSED = 5, 8
MOST_PATTERNS, LONGEST_PATTERN = 3, 12
_LEARNED_FIRST = ("number", "relative", "colour")
_BE = re.compile(r"^(am|is|are|was|were|be|been)$|'(m|re)$")
_HAVE = re.compile(r"^(have|has|had)(n't)?$|'ve$")


def script_of(dialogue: Dialogue) -> Script:
    return dialogue.sheet.script or ("simplified" if find_level(dialogue.level).family == "cn" else "traditional")


def _headword(word: str) -> str:
    """The entry to look up. "Evening" keeps its own, while "went" gets that of "go"."""
    usual = [lemma for lemma, tag in readings(word) if tag[:2] == main_part(lemma)]
    return next(iter(usual or lemmas(word)), word)


def _verbs(word: str, before: list[str], passage: Passage) -> list[str]:
    """The verbs that the word is a form of here. "I'm drawing" and "you've left" are verbs, however else used."""
    *_, earlier, last = ["", "", *before]
    after_subject = last in kind("subject") or last.title() in passage.names
    if _HAVE.search(earlier if after_subject else last):
        wanted = ["VBN"]
    elif after_subject and _BE.search(earlier) and word.endswith("ing") and main_part(word) != "JJ":
        wanted = ["VBG"]
    elif _BE.search(last):
        wanted = ["VBG"] * (main_part(word) != "JJ") + ["VBN"] * (word not in kind("describing"))
    elif after_subject or main_part(word) == "VB":
        # Pupils meet found and saw as past tenses long before they found a city or saw a plank.
        wanted = ["VBD"]
    else:
        wanted = []
    return [lemma for lemma, tag in readings(word) if tag in wanted]


def _entries(passage: Passage, script: Script, own: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Each word or two-word phrase that has a gloss, as the text has it and as a glossary does."""
    for line in passage.lines:
        found = list(tokens(line.text))
        words = [token.plain.lower() for token in found]
        in_phrase = -1
        for index, (token, word) in enumerate(zip(found, words, strict=True)):
            if index == in_phrase or token.text in passage.names or word in small_words() or "'" in word:
                continue
            after = words[index + 1] if line.text[token.end : token.end + 1] == " " and token != found[-1] else ""
            phrases = [f"{word} {after}", f"{word} {_headword(after)}", f"{_headword(word)} {after}"] if after else []
            # A capital that only starts a sentence is not part of the word.
            proper = token.plain[0].isupper() and (index or kind_of(word)) and not entry_for(token.plain).islower()
            capitalised = [token.plain] if proper else []
            before = [other for other in words[max(index - 4, 0) : index] if other not in kind("between")]
            verbs = _verbs(word, before, passage)
            for entry in (*phrases, *capitalised, *verbs, _headword(word), word):
                if entry.lower() in own or gloss(entry, script):
                    in_phrase = index + 1 if " " in entry else -1
                    yield word, entry
                    break


@cache
def _tiers(first: Level) -> dict[str, int]:
    """For each word of a curriculum, how many of its levels come before the one that adds it."""
    return {word: tier for tier, level in enumerate(family_of(first)) for word in added_words(level)}


def _lateness(entry: str) -> float:
    """How late the curricula that have the word teach it. It tells the words of one level apart."""
    tiers = [_tiers(first).get(entry) for first in {family_of(level)[0] for level in levels()}]
    known = [tier for tier in tiers if tier is not None]
    return sum(known) / (len(known) or 1)


def glossary(passage: Passage, classroom: Classroom | None) -> list[Item]:
    """Every word to teach first and each that she asked for, then the class's own, then the newest and hardest."""
    dialogue = passage.document
    assert isinstance(dialogue, Dialogue)
    script = script_of(dialogue)
    own = {word.word.lower(): word.gloss for word in (classroom.words if classroom else ()) if word.gloss}
    units = {word.word.lower(): word.unit or 0 for word in (classroom.words if classroom else ())}
    tiers = _tiers(family_of(find_level(dialogue.level))[0])
    sources = {entry: word for word, entry in _entries(passage, script, own)}

    def newness(entry: str) -> tuple[float, ...]:
        """The entry is worth a gloss if any figure but the last two is above 0."""
        word = entry.lower()
        by_list = word in own, word in units, units.get(word, 0)
        return *by_list, tiers.get(entry, 0), _lateness(entry), kind_of(word) not in _LEARNED_FIRST, len(entry)

    taught = {word: word if passage.holds(word) else "" for word in dialogue.preteach}
    for word in map(str.strip, dialogue.must_use):
        if word and passage.times(word) and word.lower() not in map(str.lower, (*taught, *passage.names)):
            taught[word] = word if passage.holds(word) else ""
    known = {form for word in taught for form in (word.lower(), _headword(word.lower()))}
    others = [entry for entry in sources if entry.lower() not in known and passage.checker.allows(entry)]
    ranked = sorted(others, key=newness, reverse=True)[: max(MOST_GLOSSED - len(taught), 0)]
    newest = [e for count, e in enumerate(ranked, len(taught)) if count < FEWEST_GLOSSED or any(newness(e)[:-2])]
    listed = taught | {entry: sources[entry] for entry in others if entry in newest}

    def meaning(entry: str) -> str:
        return own.get(entry.lower()) or gloss(entry, script) or gloss(_headword(entry.lower()), script) or ""

    return [
        Item(part="glossary", source=source, prompt=entry, answer=meaning(entry), about=entry)
        for entry, source in listed.items()
    ]


def _frame(sentence: str) -> str:
    """The sentence with its last thing, colour or number left open, so that pupils can put in their own."""
    found = list(tokens(sentence))
    *_, before, last = ["", "", *words_of(sentence)]
    if 2 < len(found) < 9 and kind_of(last) and main_part(before) != "NN" and before not in ("and", "or", "of"):
        return re.sub(r"\ban? $", "a/an ", sentence[: found[-1].start]) + "…" + sentence[found[-1].end :].lstrip(".")
    return sentence


def key_patterns(passage: Passage) -> list[Item]:
    """Questions with their replies: open ones first, and no two that begin alike."""
    pairs: dict[str, Item] = {}
    for turn, reply in pairwise(turn for turn in passage.turns if turn.speaker and turn.text.strip()):
        question, said = sentences(turn.text)[-1], sentences(reply.text)
        answer = " ".join(said[:2]) if len(words_of(said[0])) < 3 and "?" not in "".join(said[1:2]) else said[0]
        asked = words_of(question)
        short = len(asked) >= 3 and max(len(asked), len(words_of(answer))) <= LONGEST_PATTERN
        if question[-1] in "?？" and "?" not in answer and short and passage.readable(f"{question}\n{answer}"):
            item = Item(part="patterns", source=turn.said(question), place=turn.place, prompt=question)
            pairs.setdefault(" ".join(asked[:2]), item.model_copy(update={"answer": _frame(answer)}))

    def worth(item: Item) -> tuple[bool, bool, bool]:
        asked = words_of(item.prompt)
        return asked != ["how", "are", "you"], "…" in item.answer, asked[0].removesuffix("'s") in QUESTION_WORDS

    return sorted(sorted(pairs.values(), key=worth, reverse=True)[:MOST_PATTERNS], key=lambda item: item.place)
