"""Traditional and Simplified characters, which speech recognition mixes."""

import unicodedata
from functools import cache
from typing import Any

# Spellings that a listener cannot tell apart, and that OpenCC leaves distinct.
_SOUND_ALIKE = {
    "著": "着",
    "她": "他",
    "牠": "他",
    "妳": "你",
    "姊": "姐",
    "週": "周",
    "摀": "捂",
    "甚": "什",
    "鍊": "链",
}


def fold(text: str) -> str:
    """One spelling for comparing, never for showing: Simplified, half-width, lower case, and as long as `text`."""
    return "".join(map(_fold_character, text))


def traditional(text: str) -> str:
    """Text with no Simplified-only character is left alone, because converting it would turn 干擾 into 幹擾."""
    if not any(map(_is_simplified, text)):
        return text
    return _converter("s2tw").convert(text.encode("utf-8", "replace").decode()).replace("幹擾", "干擾")


@cache
def _converter(name: str) -> Any:
    import opencc

    return opencc.OpenCC(name)


@cache
def _fold_character(character: str) -> str:
    if "\u3400" <= character <= "\u9fff":
        folded = _SOUND_ALIKE.get(character) or _converter("t2s").convert(character)
    else:
        folded = unicodedata.normalize("NFKC", character).lower()
    return folded if len(folded) == 1 else character


@cache
def _is_simplified(character: str) -> bool:
    in_big5 = character.encode("cp950", "ignore")
    # Big5's rarely used half holds old characters, such as 体 and 机, that are Simplified's everyday ones.
    common = b"\xa4\x40" <= in_big5 <= b"\xc6\x7e" and character != "听"
    return "\u4e00" <= character <= "\u9fff" and not common and _converter("s2t").convert(character) != character
