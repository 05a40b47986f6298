"""More training text from the same corpus: filled frames, and the errors that speech recognition makes."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from models import tables
from models.iep.characters import fold
from models.iep.head import DOMAINS
from tools.finder.passages import Labelled, Passage, Span, parse_passage

_HERE = Path(__file__).parent


def filled_frames(passages: Sequence[Passage], count: int, chance: random.Random) -> Iterator[Passage]:
    fillers = _fillers()
    for passage in passages:
        for span in passage.spans:
            words = passage.text[span.start : span.end]
            # A bare answer, such as 會，一天兩次, means nothing away from its question.
            if span.kind in ("need", "strength") and not re.match(".{0,3}[，。]|.*(?:現在|以前)", words):
                fillers[span.kind].append((span.detail, words))
                if not re.search("[我你妳]|孩子|學生", words):
                    own = re.sub("(?<!其)[他她](?!們)", "我", words)
                    fillers[f"my_{span.kind}"].append((span.detail, own if "我" in own else f"我{own}"))
    frames = _lines("frames.txt")
    for number in range(count):
        yield parse_passage(f"frame-{number}", _filled(frames[number % len(frames)], fillers, chance))


def bank_phrases() -> Iterator[Passage]:
    """The goal bank names each need as a teacher writes it and as a parent says it.

    They teach only the domain: as needs, so many of them with no chat between would make everything look like one.
    """
    for domain in DOMAINS:
        for row in tables.rows(f"iep/ladders/{domain}.tsv"):
            for words in (row["need"], *row["cues"].split()):
                yield Passage(row["id"], words + "。", (Span("topic", domain, 0, len(words)),))


def _fillers() -> dict[str, list[tuple[str, str]]]:
    fillers: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for line in _lines("fillers.tsv")[1:]:
        slot, domain, words = line.split("\t")
        fillers[slot] += [(domain, filler) for filler in words.split()]
    return fillers


@cache
def _homophones() -> dict[str, str]:
    return {character: fold(group) for _, group in _fillers()["homophones"] for character in fold(group)}


def _lines(name: str) -> list[str]:
    return [line for line in (_HERE / name).read_text(encoding="utf-8").splitlines() if not line.startswith("#")]


def _filled(frame: str, fillers: dict[str, list[tuple[str, str]]], chance: random.Random) -> str:
    while choice := re.search(r"\(([^()]*)\)", frame):
        frame = frame[: choice.start()] + chance.choice(choice[1].split("/")) + frame[choice.end() :]
    domains = []
    while slot := re.search(r"\{(\w+)\}", frame):
        domain, words = chance.choice(fillers[slot[1]])
        before = frame[: slot.start()]
        if (kind := slot[1].removeprefix("my_")) in ("need", "strength"):
            in_label = before.count("[[") > before.count("]]")
            words = words.lstrip("他她") if in_label else f"[[{kind}:{domain}|{words}]]"
        elif domain:
            domains.append(domain)
        frame = before + words + frame[slot.end() :]
    return re.sub(r"\[\[(need|strength)\|", lambda label: f"[[{label[1]}:{domains[0]}|", frame)


def misheard(clauses: Sequence[Labelled], chance: random.Random) -> list[Labelled]:
    """With some characters written as others that sound the same."""
    alike = _homophones()

    def heard(character: str) -> str:
        return chance.choice(alike[character]) if character in alike and chance.random() < 0.06 else character

    return [clause._replace(words="".join(map(heard, clause.words))) for clause in clauses]


def unpunctuated(clauses: Sequence[Labelled], chance: random.Random) -> list[Labelled]:
    """As captions: each pause is a space or a new line."""
    at_comma, at_stop = chance.choice([(0, 0), (0, 1), (0, 0.6), (1, 1), (0.4, 0.9)])
    return [
        clause._replace(ending="\n" if chance.random() < (at_comma if clause.ending in ",、" else at_stop) else " ")
        for clause in clauses
    ]
