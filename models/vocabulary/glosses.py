"""Short Chinese meanings for pupils, in both scripts."""

import re
from functools import cache
from typing import Literal

from models import tables
from models.tokens import plain
from models.vocabulary.contractions import expand
from models.vocabulary.forms import lemmas, main_part, spellings

Script = Literal["traditional", "simplified"]


@cache
def _table() -> dict[str, dict[str, str]]:
    return {row["word"]: row for row in tables.rows("vocabulary/glosses.tsv")}


def gloss(word: str, script: Script) -> str:
    """The meaning of a word or phrase in any of its forms and spellings, or "" if the table lacks it."""
    return _table().get(entry_for(word), {}).get(script, "")


def entry_for(word: str) -> str:
    """The word as the table lists it: Six is under six, and Sundays under Sunday. Empty if it is not listed."""
    typed = " ".join(plain(word).split())
    first, *rest = (lower := typed.lower()).split() or [""]
    host, *endings = expand(first)
    first = host if endings == ["'s"] else first
    forms = [form for spelling in spellings(first) for form in (spelling, *lemmas(spelling))]
    candidates = [typed, lower, lower.replace("-", " "), *(" ".join([form, *rest]) for form in forms)]
    candidates += [" ".join([first, *rest[:-1], last]) for last in lemmas(rest[-1])] if rest else []
    candidates += [form.title() for form in candidates] + [typed.upper(), lower + "s"]
    return next((form for form in candidates if form in _table()), "")


@cache
def _english() -> dict[str, str]:
    """The table runs from easy words to hard, and a word's main meaning comes first, so the first claim stands.

    The names of topics go before it, as word by word 端午節 is only noon.
    """
    senses = [
        (place, sense, word)
        for word, row in _table().items()
        for script in ("traditional", "simplified")
        for place, sense in enumerate(re.split(r"[；;，,、]", re.sub(r"（[^）]*）|\([^)]*\)", "", row[script])))
    ]
    topics = tables.rows("vocabulary/topics.tsv")
    found = {name: row["english"] for row in topics for name in row["chinese"].split()}
    for _, sense, word in sorted(senses, key=lambda item: item[0]):
        if meaning := sense.strip().removesuffix("的"):
            found.setdefault(meaning, word)
    return found


def english_for(chinese_text: str) -> list[str]:
    """The English words for the Chinese words in a text, such as a topic, in order. The longest match wins."""
    from opencc import OpenCC

    # A teacher in Taiwan may type 熊貓 where the Traditional column has 貓熊.
    spelled = (OpenCC("t2s").convert(chinese_text), chinese_text)
    table, found, at = _english(), [], 0
    while at < len(chinese_text):
        pieces = (text[at : at + size] for size in range(8, 0, -1) for text in spelled)
        piece = next((piece for piece in pieces if piece in table), "")
        if piece:
            found.append(piece)
        at += len(piece) or 1
    # Beside a longer word, a lone character is mostly grammar.
    words = [piece for piece in found if piece[1:] or main_part(table[piece]) == "NN"] or found
    return list(dict.fromkeys(table[piece] for piece in words))
