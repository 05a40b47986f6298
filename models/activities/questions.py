"""Questions with three choices. The text states the answer, and never mentions a wrong choice."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from models import tables
from models.activities.kinds import kind_of, kinds, plural_of
from models.activities.passage import SAYING, TITLE, Line, Passage, shuffled, small_words, words_of
from models.documents.sheet import GAP, Item
from models.documents.text import Dialogue
from models.tokens import article_for, tokens
from models.vocabulary.forms import lemmas, main_part, readings, tags
from models.vocabulary.levels import find_level

WRONG_CHOICES, LINES_TRIED = 2, 80
WHO = "who?"
"""What a question is about when it asks for a person. A sheet has only one."""
QUESTION_WORDS = ("what", "where", "when", "who", "whose", "which", "why", "how")
DETERMINERS = ("a", "an", "the", "my", "your", "his", "her", "our", "their", "its", "some")
_SUBJECTS = ("i", "he", "she", "it", "we", "they")
_POINTING = re.compile(r"\b(he|him|his|she|her|they|them|their|its?|this|that|too|and|but|not?)\b")
_LEAD_IN = re.compile(r"^(?:(?:Yes|No|Oh|Well|OK|Sure|Then|So|Now|But|And|At last|One day|Soon|Next),? )+")
_NEXT_CLAUSE = re.compile(r", (?:and|so) [^\"“”?]*$| because [^?]*$")
_SAID = f"(?:{'|'.join(SAYING)})"
_NAME = rf"(?:{TITLE})?\w+"
_SPEECH = re.compile(rf'["“](?P<words>[^"”]+)["”] (?:{_SAID} (?P<after>{_NAME})|(?P<before>{_NAME}) {_SAID})\.')
_DEED = re.compile(rf"({_NAME}) ([a-z ]+[.!])")
_MACROS = {
    "SUBJECT": r"(?P<subject>(?:[Tt]he|[Mm]y|[A-Z][a-z]+'s) (?:favou?rite )?[a-z]+|I|[A-Z][a-z]+)",
    " BE": r"(?P<be> am| is| are| was| were|'m)",
    "VERB": r"(?:also |really |often |usually )?(?P<verb>[a-z]+)",
    "THING": r"(?:(?:a|an|the|some|my|his|her) )?(?:(?P<adjective>[a-z]+) )?KEY",
    "KEY": r"(?P<key>[A-Za-z-]+)",
}


class Question(NamedTuple):
    prompt: str
    answer: str
    wrong: list[str]
    about: str


@cache
def _rules() -> list[tuple[re.Pattern[str], dict[str, str]]]:
    rules = []
    for row in tables.rows("activities/questions.tsv"):
        pattern = re.sub(r"(?<!\?P)<([^>]*)>", r"(?P<answer>\1)", row["pattern"])
        for macro, meaning in _MACROS.items():
            pattern = pattern.replace(macro, meaning)
        rules.append((re.compile(f"{pattern}[.!]"), row))
    return rules


def _others(key: str, passage: Passage, after_article: bool) -> list[str]:
    """Words of the key's kind and number that the text has no word for. They fit the same article."""
    kind, plural = kinds()[key.lower()]
    others = []
    for group in kind.groups:
        if not any({word.lower(), plural_of(word.lower())} & passage.words for word in group):
            forms = (plural_of(word) if plural else word for word in group)
            fitting = (word for word in forms if not after_article or article_for(word) == article_for(key))
            others += [word for word in fitting if passage.may_add(word)][:1]
    return shuffled(others, key)[:WRONG_CHOICES]


def _subject(subject: str, line: Line, passage: Passage) -> str | None:
    """The subject as a question names it, if it is clear who or what that is."""
    first, _, rest = subject.partition(" ")
    if first.lower() in ("i", "my"):
        if not line.speaker:
            return None
        is_role = line.speaker.lower() in tables.words("activities/roles.txt")
        speaker = f"the {line.speaker.lower()}" if is_role else line.speaker
        return f"{speaker}'s {rest}" if rest else speaker
    if first.lower() == "the":
        return f"the {rest}"
    return subject if first.removesuffix("'s") in (*passage.names, "Mom", "Mum", "Dad") else None


def _agreeing(found: dict[str, str], allowed: list[str]) -> dict[str, str] | None:
    """The words for {be}, {do} and {verb}, or None where the verb is not one that the row asks about."""
    speaks = found["subject"] == "I"
    be = found.get("be", "").strip()
    forms = {"be": "is" if be in ("am", "'m") else be}
    if verb := found.get("verb"):
        known = [(lemma, tag) for lemma, tag in readings(verb) if tag in ("VB", "VBZ", "VBD")]
        known = [(lemma, tag) for lemma, tag in known if not allowed or lemma in allowed]
        if not known:
            return None
        lemma, tag = known[0]
        singular = speaks or "NNS" not in tags(words_of(found["subject"])[-1])
        past = tag == "VBD" or (tag == "VB" and singular and not speaks)
        forms |= {"verb": lemma, "do": "did" if past else "does" if singular or tag == "VBZ" else "do"}
    return forms


def _is_british(passage: Passage) -> bool:
    return isinstance(passage.document, Dialogue) and find_level(passage.document.level).british


def _spoken(line: Line, passage: Passage) -> Line:
    """A story's line of speech as if it were a turn of a dialogue."""
    match = _SPEECH.fullmatch(line.text)
    if match and (speaker := match["after"] or match["before"]).split()[-1] in passage.names:
        return Line(re.sub(",$", ".", match["words"]), line.place, speaker)
    return line


def _by_rule(line: Line, passage: Passage) -> Iterator[Question]:
    line = _spoken(line, passage)
    statement = _LEAD_IN.sub("", line.text.replace("’", "'"))
    statement = _NEXT_CLAUSE.sub(".", statement)
    for pattern, row in _rules():
        if not (match := pattern.fullmatch(statement)):
            continue
        found = {name: words for name, words in match.groupdict().items() if words}
        key, adjective = found["key"], found.get("adjective", "")
        kind = kind_of(key.lower())
        if not kind or (row["kinds"] and kind not in row["kinds"].split()):
            continue
        if adjective and not _describes(adjective):
            continue
        subject = _subject(found["subject"], line, passage)
        agreeing = _agreeing(found, row["verbs"].split())
        if subject and agreeing is not None:
            before, _, after = re.sub(r"\bmy\b", "the", found["answer"]).rpartition(key)
            # The adjective would go with the right choice alone: "a hot bun, a hot egg, a hot nut".
            plain = before.removesuffix(f"{adjective} ") if adjective else before
            plain = re.sub(r"\ban? $", f"{article_for(key)} ", plain)
            wrong = _others(key, passage, after_article=words_of(plain)[-1:] in (["a"], ["an"]))
            colour = "color" if "color" in passage.words or not _is_british(passage) else "colour"
            prompt = row["question"].format(subject=subject, things=found.get("things"), color=colour, **agreeing)
            choices = [plain + word + after for word in wrong]
            yield Question(prompt, plain + key + after, choices, key.lower())
            if not passage.speakers:  # A class reads "did" long before "does", and a story once read is past.
                yield Question(prompt.replace(" does ", " did "), plain + key + after, choices, key.lower())


def _who(line: Line, passage: Passage) -> Iterator[Question]:
    """Only about a deed that nobody else in the text does, or words that nobody else says."""
    line = _spoken(line, passage)
    words = words_of(line.text)
    if line.speaker:
        others = passage.others_than(line.speaker, line)
        if 3 < len(words) <= 12 and passage.times(line.text) == 1 and not set(words) & set(words_of(" ".join(others))):
            quoted = f"“{line.text}”" if line.text.endswith("?") else f"“{line.text.rstrip('.!')}”?"
            says = "says" if passage.speakers or "says" in passage.words else "said"
            yield Question(f"Who {says}, {quoted}", line.speaker, others[:WRONG_CHOICES], WHO)
        return
    if not (match := _DEED.fullmatch(line.text)):
        return
    name, deed = match.groups()
    if name.split()[-1] not in passage.names or len(words_of(deed)) < 2:
        return
    verb = words_of(deed)[0]
    once = sum(passage.times(word) for word in passage.words if set(lemmas(word)) & set(lemmas(verb))) == 1
    if once and verb not in small_words() and tags(verb) & {"VBZ", "VBD"} and not _POINTING.search(deed):
        yield Question(f"Who {deed[:-1]}?", name, passage.others_than(name, line)[:WRONG_CHOICES], WHO)


def _leading_word(before: list[str]) -> str:
    """The word that leads up to a thing, past its article and adjectives: the "to" of "to the big pond"."""
    return next((word for word in reversed(before) if word not in DETERMINERS and not _describes(word)), "")


def _describes(word: str) -> bool:
    return main_part(word) == "JJ" and word not in small_words()


def _unfinished(line: Line, passage: Passage) -> Iterator[Question]:
    """For a class that cannot read the question words yet, and for a line that no rule fits."""
    found = list(tokens(line.text))
    words = [token.plain.lower() for token in found]
    for index in range(len(found) - 1, 0, -1):
        token, key, before = found[index], words[index], words[index - 1]
        if not kind_of(key) or words.count(key) > 1 or token.text in passage.names or not 3 < len(words) <= 16:
            continue
        kind, plural = kinds()[key]
        following = line.text[token.end :]
        is_last = not following[:1].isspace() or token == found[-1] or words[index + 1] in small_words()
        is_noun = before in DETERMINERS or main_part(before) == "JJ" or "VB" not in tags(key, False)
        is_bare = kind.countable and not plural and not set(words[max(index - 2, 0) : index]) & set(DETERMINERS)
        if is_bare or "-" in (line.text[token.start - 1], following[:1]):
            continue
        if kind.after and _leading_word(words[:index]) not in kind.after:
            continue
        if before in _SUBJECTS:  # "It rolls" is no bun.
            continue
        if passage.times(" ".join(words[:index]), " ".join(words[index + 1 :])) > 1:  # The text ends it in two ways.
            continue
        if (is_noun and is_last and main_part(before) != "NN") or kind.name in ("colour", "number", "tens"):
            wrong = _others(token.text, passage, after_article=before in ("a", "an") and not plural)
            yield Question(line.said(line.text[: token.start] + GAP + following), token.text, wrong, key)


def questions(passage: Passage, free: list[Line], shown: set[str], most: int) -> list[Item]:
    """From the free lines, asking for no word that the page already shows."""
    lines = list(islice((line for line in free if passage.readable(line.labelled)), LINES_TRIED))
    chosen: dict[Line, Question] = {}
    for make in (_by_rule, _who, _unfinished):
        for line in lines:
            for question in make(line, passage) if len(chosen) < most and line not in chosen else ():
                is_new = not any(_overlap(question, other) for other in chosen.values())
                if is_new and question.about not in shown and _is_sound(question, passage):
                    chosen[line] = question
                    break
    return [
        Item(part="questions", source=line.labelled, place=line.place, **question._asdict())
        for line, question in sorted(chosen.items(), key=lambda pair: pair[0].place)
    ]


def _is_sound(question: Question, passage: Passage) -> bool:
    enough = len(question.wrong) >= (1 if question.about == WHO else WRONG_CHOICES)
    return enough and all(map(passage.readable, (question.prompt, question.answer, *question.wrong)))


def _overlap(one: Question, other: Question) -> bool:
    """Whether they ask the same, or one holds the other's answer."""
    if one.about == other.about or one.prompt == other.prompt:
        return True
    pairs = ((a.about, word) for a, b in ((one, other), (other, one)) for word in (b.about, *words_of(b.prompt)))
    return any(about in (word, plural_of(word)) or word == plural_of(about) for about, word in pairs if about != WHO)
