"""Finding the English words in a line, as both checkers see them."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_LETTER = "A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u1e00-\u1eff\ufb00-\ufb06\uff21-\uff3a\uff41-\uff5a"
_ACCENT = "\u0300-\u036f"
_INVISIBLE = "\u00ad\u200b-\u200d\u2060\ufeff"
_APOSTROPHE = "'\u2018\u2019\u02bc\uff07`\u00b4"
_RUN = f"[{_LETTER}][{_LETTER}{_ACCENT}]*"
WORD = re.compile(f"{_RUN}(?:(?:[{_APOSTROPHE}]|[{_INVISIBLE}]+){_RUN})*")
_STRAIGHTEN = str.maketrans(dict.fromkeys(_APOSTROPHE, "'"))
_UNSEEN = re.compile(f"[{_ACCENT}{_INVISIBLE}]")
_VOWEL_SOUND = re.compile("(?!uni|us[eu]|eu|ewe|uk|one|once)[aeiou]|hour|honest|honou?r", re.IGNORECASE)
_ORDINAL_ENDINGS = {"st", "nd", "rd", "th", "s"}


class Token(NamedTuple):
    text: str
    """The word as typed."""
    start: int
    end: int
    plain: str
    """The word for look-up, with its case kept."""


@lru_cache(maxsize=65536)
def plain(word: str) -> str:
    """The word with straight apostrophes, and with no accents, full-width letters or invisible characters."""
    return _UNSEEN.sub("", unicodedata.normalize("NFKD", word.translate(_STRAIGHTEN)))


def article_for(word: str) -> str:
    """A or an, by the word's first sound: a uniform, an hour."""
    return "an" if _VOWEL_SOUND.match(word) else "a"


def tokens(line: str) -> Iterator[Token]:
    """The words of a text. A hyphen parts words, and the ending of a number (3rd, 1990s) is not one."""
    for match in WORD.finditer(line):
        start, text = match.start(), match.group()
        if not (start and line[start - 1].isdigit() and plain(text).lower() in _ORDINAL_ENDINGS):
            yield Token(text, start, match.end(), plain(text))


_SENTENCE = re.compile(r"""\S.*?(?:(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)[.!?]+["”’']?(?=\s+[^\sa-z]|\s*$)|$)""")
_SPEECH_TAG = re.compile(r"""(?:\w+ ){1,2}(?:said|says|asks|asked|yells|yelled|calls|called)\.$""")


def sentences(text: str) -> list[str]:
    """The sentences of a text. A quotation stays whole, with the words that say who spoke."""
    found: list[str] = []
    for line in text.splitlines():
        quoting = False
        for index, match in enumerate(_SENTENCE.finditer(line)):
            piece = match.group().strip()
            if quoting or (index and found[-1][-1] in '"”' and _SPEECH_TAG.match(piece)):
                found[-1] += " " + piece
            else:
                found.append(piece)
            quoting ^= sum(map(piece.count, '"“”')) % 2 == 1
    return found
