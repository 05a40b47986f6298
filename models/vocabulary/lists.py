"""Importing a word list as teachers have it: numbered, with phonetics and glosses, in any column, in units."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from models.documents.classroom import ListedWord
from models.errors import StudioError
from models.reading import TEXT_LIMIT, read_text
from models.vocabulary.forms import kind, lemmas
from models.vocabulary.list_entries import HAN, entries_of, unit_of

WORD_LIMIT = 50_000
LONGEST_CELL = 1_000

_HEADERS = {
    "word": r"(?:(?:english|new|key|head) ?)?(?:words?|vocab\w*|terms?|phrases?)|english"
    r"|英[文语語]\w*|[单單生][词詞字]\w*|[词詞字][汇彙]",
    "unit": r"unit|lesson|module|chapter|[单單]元|[课課][次别別]?",
    "gloss": r"chinese|meanings?|gloss|translations?|definitions?"
    r"|中文\w*|[汉漢][语語]\w*|意思|[释釋词詞字][义義]|翻[译譯]|解[释釋]",
    "other": r"no|number|id|#|pos|part of speech|type|phonetics?|ipa|pronunciation|kk|examples?(?: sentences?)?"
    r"|sentences?|notes?|page|level|grade|book|topic|[序编編][号號]|[词詞]性|音[标標]|例句|[页頁]\w?|[备備][注註]",
}
_TITLE = re.compile(
    r"(?i)\b(?:word ?lists?|vocabulary (?:list|for|\d)|\w+ vocabulary|(?:new|key) words|(?:grade|page) ?\d)"
    r"|^words and expressions"
)
_HEADING_LETTER = re.compile(r"\W*([A-Z])(?: ?[a-z])?\W*")


def read_list(path: Path) -> list[ListedWord]:
    """The words of a TXT, CSV, XLSX or DOCX file."""
    return parse_list(read_text(path), path.name)


def parse_list(text: str, name: str = "The list") -> list[ListedWord]:
    """The words of a paste or a file's text, each once, in order."""
    if len(text) > TEXT_LIMIT:
        raise StudioError(f"{name} is longer than {TEXT_LIMIT:,} characters: split it into smaller lists.")
    found: dict[str, ListedWord] = {}
    for word in _listed(_rows(unicodedata.normalize("NFC", text), name)):
        _keep(found, word)
        if len(found) > WORD_LIMIT:
            raise StudioError(f"{name} has more than {WORD_LIMIT:,} words: split it into smaller lists.")
    if not found:
        raise StudioError(f"{name} has no English words that can be read: put one word or phrase on each line.")
    return _in_usual_case(list(found.values()))


def combine(present: Sequence[ListedWord], imported: Sequence[ListedWord], *, replace: bool) -> list[ListedWord]:
    """A class's words after an import. A merged word keeps its earlier unit, and the gloss that it had."""
    found: dict[str, ListedWord] = {}
    for word in imported if replace else [*present, *imported]:
        _keep(found, word)
    return list(found.values())


def _keep(found: dict[str, ListedWord], word: ListedWord) -> None:
    lower = word.word.lower()
    key = word.word if lower in kind("proper") or lower in ("miss", "us", "it") else lower
    if earlier := found.get(key):
        units = [unit for unit in (earlier.unit, word.unit) if unit is not None]
        spelling = word.word if word.word.islower() else earlier.word
        word = ListedWord(word=spelling, unit=min(units, default=None), gloss=earlier.gloss or word.gloss)
    found[key] = word


def _in_usual_case(words: list[ListedWord]) -> list[ListedWord]:
    """Word and Excel capitalise the start of every line, which says nothing about the word."""
    automatic = sum(word.word[0].isupper() for word in words) > 0.8 * len(words)
    shouting = automatic and sum(word.word.isupper() for word in words) > 0.8 * len(words)
    for word in words:
        first = re.split("[ -]", word.word)[0].lower()
        proper = first in kind("proper") and first not in ("may", "march", "turkey")
        if word.word.lower() == "i":
            word.word = "I"
        elif automatic and proper:
            word.word = word.word.title()
        elif automatic and lemmas(first) and first != "ok" and (shouting or word.word[1:] == word.word[1:].lower()):
            word.word = word.word.lower()
    return words


def _rows(text: str, name: str) -> list[list[str]]:
    lines = [line for line in text.lstrip("\ufeff").splitlines() if line.strip() and not re.fullmatch("sep=.", line)]
    sample = lines[:500]

    def share(mark: str) -> float:
        outside_brackets = (re.sub(r"[(（\[][^()（）\[\]]*[)）\]]", "", line[:LONGEST_CELL]) for line in sample)
        # A comma inside a Chinese gloss parts no columns.
        return sum(
            bool(re.search(f"^[^{HAN} ]*(?: [A-Za-z]+)* ?[{mark}]|^\\S*[{mark}]\\s*[A-Za-z]", line))
            for line in outside_brackets
        )

    delimiter, tabbed = max(",;|", key=share), sum("\t" in line.strip() for line in sample)
    if share(delimiter) <= max(len(sample) / 2, tabbed):
        if not tabbed:
            return [[line] for line in lines]
        delimiter = "\t"
    try:
        # Read a line at a time, so that one stray quotation mark cannot swallow the rest of the list.
        return [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in _rejoined(lines)]
    except csv.Error:
        raise StudioError(f"{name} has a line that is too long for a list: put one word on each line.") from None


def _rejoined(lines: list[str]) -> Iterator[str]:
    """A spreadsheet writes a cell with a line break in it over two lines, in quotation marks."""
    skip = False
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if not skip:
            skip = line.count('"') % 2 == following.count('"') % 2 == 1
            yield f"{line} {following}" if skip else line
        else:
            skip = False


def _header(row: list[str]) -> dict[int, str]:
    """What each column holds, if the row is a header."""
    roles = {}
    for column, cell in enumerate(row):
        label = re.sub(r"\s*[(（/].*|[.:：]$", "", cell.strip().lower()[:60])
        role = next((role for role, pattern in _HEADERS.items() if re.fullmatch(pattern, label)), None)
        if role:
            roles[column] = role
    filled = sum(bool(cell.strip()) for cell in row)
    is_entry = filled == 2 and list(roles.values()) == ["word", "word"]  # word, 单词
    return roles if len(roles) > max(1, filled / 2) and "word" in roles.values() and not is_entry else {}


def _word_columns(rows: list[list[str]]) -> set[int]:
    """The columns of a table without a header that hold headwords, not sentences, parts of speech or phonetics."""
    cells: dict[int, list[str]] = {}
    for row in [row for row in rows if len(row) > 1][:500]:
        for column, cell in enumerate(row):
            if cell.strip():
                cells.setdefault(column, []).append(cell.strip()[:LONGEST_CELL])
    shares = {}
    for column, values in cells.items():
        words = {value for value in values if _is_headword(value)}
        # A column of topics or of "noun" and "verb" repeats itself.
        shares[column] = len(words) / len(values) if len(values) > 5 else sum(map(_is_headword, values)) / len(values)
    best = max(shares.values(), default=0)
    return {column for column, share in shares.items() if share >= 0.6 * best} if best else {0}


def _is_headword(cell: str) -> bool:
    found = [] if unit_of(cell) else entries_of(cell)
    sentence = cell.count(" ") >= 2 and cell[0].isupper() and cell[-1] in ".!?"
    described = cell.lower() in ("noun", "verb", "adjective", "adverb") or (len(found) > 3 and "," not in cell)
    return bool(found) and not sentence and not described and found[0][0].count(" ") < 3


def _listed(rows: list[list[str]]) -> Iterator[ListedWord]:
    start = next((at for at, row in enumerate(rows[: min(20, len(rows) - 1)]) if _header(row)), None)
    roles = {} if start is None else _header(rows[start])
    columns = _word_columns(rows) if start is None else set()
    body = rows[start or 0 :]
    letters = {match[1] for row in body if (match := _HEADING_LETTER.fullmatch("".join(row)[:20]))}
    unit = next((found[0] for row in reversed(rows[: start or 0]) if (found := unit_of(" ".join(row)))), None)
    for at, row in enumerate(body):
        filled = [cell.strip() for cell in row if cell.strip()]
        if start is not None and (header := _header(row)):
            roles = header
            continue
        if len(filled) == 1 and _is_heading(filled[0], at, letters):
            unit = found[0] if (found := unit_of(filled[0])) else unit
            continue
        # The unit's cell is read first, wherever its column stands.
        order = sorted(range(len(row)), key=lambda at: roles.get(at) != "unit" and (at in columns or at in roles))
        for column, cell in ((at, row[at].strip()) for at in order):
            role = roles.get(column) or ("word" if column in columns or (len(filled) == 1 and not roles) else "")
            if found := unit_of(f"unit {cell}" if role == "unit" and cell[:1].isdigit() else cell):
                unit, cell = found[0], found[1] if role == "word" and _has_entries(found[1]) else ""
            if role == "word" and cell:
                beside = _gloss_beside(row, column, roles)
                for word, gloss in entries_of(cell):
                    yield ListedWord(word=word, unit=unit, gloss=gloss or beside)


def _has_entries(after_unit: str) -> bool:
    """Whether words follow a unit's number, and not its title: "cat, dog" or "fox 狐狸", but not "Hello, Amy!"."""
    titled = after_unit[:1].isupper() and after_unit.count(",") < 2
    return not titled and bool(re.search(f"[A-Za-z].*[,、{HAN}]", after_unit[:LONGEST_CELL]))


def _is_heading(cell: str, position: int, letters: set[str]) -> bool:
    cell = unicodedata.normalize("NFKC", cell[:LONGEST_CELL])
    if found := unit_of(cell):
        return not _has_entries(found[1])
    if match := _HEADING_LETTER.fullmatch(cell):
        # A heading I cannot be told from the word, and no class is harmed by knowing it.
        doubled = re.sub(r"\W", "", cell) in (match[1], match[1] + match[1].lower())
        return doubled and cell != "I" and (match[1] != "A" or bool(letters & set("BCDEFG")))
    if cell.startswith(("#", "//")) and not re.match(r"#\d", cell):
        return True
    opens = position == 0 and cell.lower().rstrip(":") in ("words", "vocabulary")
    return opens or (bool(_TITLE.search(cell)) and "[" not in cell and len(cell) < 100)


def _gloss_beside(row: list[str], column: int, roles: dict[int, str]) -> str:
    """The nearest Chinese cell: to the right of the word, or else to its left."""
    others = [*range(column + 1, min(len(row), column + 8)), *range(column - 1, max(column - 8, -1), -1)]
    if "gloss" in roles.values():
        return next((row[at].strip()[:LONGEST_CELL] for at in others if roles.get(at) == "gloss"), "")
    if re.match(f"[{HAN}]", row[0].strip()) and not unit_of(row[0]) and column % 2:
        others.insert(0, column - 1)
    chinese = (row[at].strip() for at in others if re.search(f"[{HAN}]", row[at]) and not unit_of(row[at]))
    return next(chinese, "")[:LONGEST_CELL]
