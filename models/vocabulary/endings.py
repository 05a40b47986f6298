"""The regular English endings, put on and taken off."""

import re

_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]*|s?qu)[aeiou][^aeiouwxy]")
_CONSONANT_Y = re.compile(r"[^aeiou]y$")
TAGS_OF_PART = {"NN": ("NNS",), "VB": ("VBZ", "VBD", "VBN", "VBG"), "JJ": (), "RB": ()}
"""The forms that every word of a part of speech has. Only some adjectives compare, so theirs are listed."""
_ENDINGS = {"NNS": "s", "VBZ": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing", "JJR": "er", "JJS": "est"}


def regular(lemma: str, tag: str) -> str:
    """The form that the spelling rules give, whether or not the word follows them."""
    ending = _ENDINGS[tag]
    if ending != "ing" and _CONSONANT_Y.search(lemma):
        return lemma[:-1] + ("ies" if ending == "s" else "i" + ending)
    if ending == "s":
        return lemma + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh")) else "s")
    if ending == "ing" and lemma.endswith(("ie", "ee", "oe", "ye")):
        return lemma[:-2] + "ying" if lemma.endswith("ie") else lemma + ending
    if lemma.endswith("e"):
        return lemma[:-1] + ending
    return lemma + lemma[-1] + ending if _SHORT_SYLLABLE.fullmatch(lemma) else lemma + ending


def stems(word: str) -> list[str]:
    """Whatever the word might be made from, real or not: hated gives hat and hate."""
    found = []
    for ending in ("s", "es", "ed", "ing", "er", "est"):
        stem = word.removesuffix(ending)
        if stem != word and len(stem) > 1:
            found += [stem] if ending in ("s", "es") else [stem, stem + "e"]
            if ending != "s" and stem[-1] == stem[-2]:
                found.append(stem[:-1])
            elif ending != "s" and stem[-1] in "iy":
                found.append(stem[:-1] + ("y" if stem[-1] == "i" else "ie"))
    return found
