"""The forms of English words, under Penn tags, and their British and American spellings. All in lower case."""

from functools import cache, lru_cache

from models import tables
from models.vocabulary.endings import TAGS_OF_PART, regular, stems

Forms = dict[str, tuple[str, ...]]


@cache
def _table() -> dict[str, str]:
    """Each lemma's row, left unparsed: a text needs few of them, and the app must start quickly."""
    text = (tables.RESOURCES / "vocabulary/forms.tsv").read_text(encoding="utf-8")
    return dict(line.split("\t", 1) for line in text.splitlines() if line[0] != "#")


@cache
def _irregular() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for line in tables.lines("vocabulary/irregular.tsv"):
        form, *sources = line.split("\t")
        found[form] = sources
    return found


def parse_forms(cell: str) -> Forms:
    """The forms that a table's cell names, as in "VBD=learned/learnt NNS="."""
    pairs = (item.split("=") for item in cell.split())
    return {tag: tuple(filter(None, forms.split("/"))) for tag, forms in pairs}


@cache
def kind(name: str) -> frozenset[str]:
    """The words of one kind in word-kinds.tsv, such as the mass nouns."""
    table = tables.rows("vocabulary/word-kinds.tsv")
    return frozenset(word for row in table if row["kind"] == name for word in row["words"].split())


@lru_cache(maxsize=32768)
def inflections(lemma: str, rare: bool = True) -> Forms:
    """A lemma's forms by tag, its commonest part of speech and usual spelling first. Do not change the result.

    The tags are NN, NNS, VB, VBZ, VBD, VBN, VBG, JJ, JJR, JJS and RB, with VBP for am and are, and OTHER for an, could
    and the like. `rare=False` leaves out a use such as the verb "to school". A word that the table lacks gets the
    regular forms of a noun and a verb, unless it is itself a form of another word.
    """
    row = _table().get(lemma)
    if row is None:
        row = "NN vb" if lemma.isalpha() and len(lemma) > 1 and not lemmas(lemma) else ""
    parts, _, exceptions = row.partition("\t")
    listed = parse_forms(exceptions)
    forms: Forms = {}
    for part in parts.split():
        if rare or part.isupper():
            forms[part.upper()] = (lemma,)
            for tag in TAGS_OF_PART[part.upper()]:
                forms[tag] = listed.get(tag, (regular(lemma, tag),))
        else:
            listed = {tag: found for tag, found in listed.items() if not tag.startswith(part.upper())}
    return {tag: found for tag, found in (forms | listed).items() if found}


@lru_cache(maxsize=65536)
def readings(word: str) -> tuple[tuple[str, str], ...]:
    """Each (lemma, tag) that the word can be: saw is (saw, NN), (saw, VB) and (see, VBD)."""
    candidates = dict.fromkeys([word, *_irregular().get(word, ()), *stems(word)])
    return tuple(
        (lemma, tag)
        for lemma in candidates
        if lemma in _table()
        for tag, forms in inflections(lemma).items()
        if word in forms
    )


@lru_cache(maxsize=65536)
def lemmas(word: str) -> tuple[str, ...]:
    """The dictionary words that this is a form of, itself first if it is one. Empty if it is not an English word."""
    return tuple(dict.fromkeys([word] * (word in _table()) + [lemma for lemma, _ in readings(word)]))


@lru_cache(maxsize=65536)
def tags(word: str, rare: bool = True) -> frozenset[str]:
    """The tags that the word can have."""
    return frozenset(tag for lemma, tag in readings(word) if rare or tag in inflections(lemma, False))


def main_part(lemma: str) -> str:
    """NN, VB, JJ or RB, whichever the lemma most often is. Empty for a word such as "the"."""
    part = _table().get(lemma, "")[:2]
    return part if part in TAGS_OF_PART else ""


@cache
def _spellings() -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
    american, british, given_by = {}, {}, {}
    for row in tables.rows("vocabulary/spellings.tsv"):
        given_by[row["american"]] = row["british"]
        if row["note"] != "one-way":
            american[row["british"]] = given_by[row["british"]] = row["american"]
            british[row["american"]] = row["british"]
    for word in tables.words("vocabulary/british-too.txt"):
        del british[word]
    return american, british, given_by


def respelled(word: str, british: bool) -> str:
    """The word in British or American spelling."""
    return _spellings()[british].get(word, word)


def spellings(word: str) -> tuple[str, ...]:
    """The word and any other spelling by which a class may know it. Storey gives story, but story not storey."""
    other = _spellings()[2].get(word)
    return (word, other) if other else (word,)
