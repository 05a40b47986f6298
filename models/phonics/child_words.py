"""The curated words that a model may write for a young child."""

from functools import cache

from models import tables
from models.phonics.sounds import rank


@cache
def child_words() -> list[str]:
    """Every form of every word, those of the commonest headwords first."""
    families = [line.split() for line in tables.lines("phonics/child-words.txt")]
    families.sort(key=lambda family: rank(family[0].lower()))
    return list(dict.fromkeys(form for family in families for form in family))
