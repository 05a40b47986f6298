"""The curated words that a model may write for a young child."""

from functools import cache

from models import tables
from models.phonics.sounds import pronunciations, rank
from models.vocabulary.forms import inflections


@cache
def child_words() -> list[str]:
    """Every usual form of every word, those of the commonest headwords first."""
    found = []
    for word in sorted(tables.words("phonics/child-words.txt"), key=lambda word: rank(word.lower())):
        found.append(word)
        if word.isalpha() and word.islower():
            found += [forms[0] for forms in inflections(word, False).values() if pronunciations(forms[0])]
    return list(dict.fromkeys(found))
