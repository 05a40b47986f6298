"""Filling a school's own Word form. A placeholder is a name that is looked up: a form has no logic to run."""

import difflib
import re
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from io import BytesIO
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from exporters.blocks import printable
from exporters.placeholders import ANNUAL, TERM, Record, Values, placeholders, spelling, values_of
from models.documents.iep import Iep
from models.errors import StudioError
from models.reading import office_file
from models.tables import RESOURCES

EXAMPLE = RESOURCES / "forms" / "example.docx"
MOST_PLACEHOLDERS = 2000
_BRACED = re.compile("([{｛]*)([^{}｛｝]*)([}｝]*)")
_PARAGRAPH, _TEXT, _TABLE, _ROW = map(qn, ("w:p", "w:t", "w:tbl", "w:tr"))


@cache
def _known() -> dict[str, tuple[str, str]]:
    """Each name's group and proper spelling."""
    return {spelling(name): (group, name) for group, names in placeholders().items() for name in names}


def _pieces(paragraph: Any) -> list[Any]:
    """Word cuts a placeholder into several runs wherever typing paused. A text box has paragraphs of its own."""
    return [piece for piece in paragraph.iter(_TEXT) if next(piece.iterancestors(_PARAGRAPH)) is paragraph]


def _braced(paragraph: Any) -> Iterator[re.Match[str]]:
    """What is, or was meant as, a placeholder."""
    for match in _BRACED.finditer("".join(piece.text or "" for piece in _pieces(paragraph))):
        opening, name, closing = match.groups()
        is_doubled = len(opening) > 1 or len(closing) > 1
        if is_doubled or (opening and (name.startswith("%") or spelling(name) in _known())):
            yield match


def _parts(file: Any) -> list[Any]:
    notes = (rel.target_part for rel in file.part.rels.values() if rel.reltype.endswith(("/header", "/footer")))
    return [file.element.body, *(part.element for part in notes)]


def _opened(path: Path) -> tuple[Any, list[str]]:
    with office_file(path) as stream:
        file = docx.Document(stream)
    found = [match for part in _parts(file) for paragraph in part.iter(_PARAGRAPH) for match in _braced(paragraph)]
    if not found:
        raise StudioError(
            f"{path.name} has no placeholders: type some from the list, such as {{{{學生姓名}}}}, into it."
        )
    if len(found) > MOST_PLACEHOLDERS:
        raise StudioError(f"{path.name} has more than {MOST_PLACEHOLDERS:,} placeholders: remove some.")
    wrong = {
        m[0].strip()[:40]: m[2] for m in found if (len(m[1]), len(m[3])) != (2, 2) or spelling(m[2]) not in _known()
    }
    if wrong:
        listed = []
        for typed, name in list(wrong.items())[:5]:
            closest = difflib.get_close_matches(spelling(name[:40]), _known(), 1, 0.5)
            listed.append(f"{typed} (did you mean {{{{{_known()[closest[0]][1]}}}}}?)" if closest else typed)
        more = f" and {len(wrong) - 5} more" * (len(wrong) > 5)
        raise StudioError(f"{path.name} has a placeholder that is not in the list: {', '.join(listed)}{more}.")
    return file, list(dict.fromkeys(_known()[spelling(match[2])][1] for match in found))


def check_form(path: Path) -> list[str]:
    """The placeholders that a form uses. A mistyped one is named in a StudioError."""
    return _opened(path)[1]


def _set_text(piece: Any, words: str) -> None:
    first, *others = words.split("\n")
    piece.text = first
    piece.set(qn("xml:space"), "preserve")
    for line in reversed(others):
        following = deepcopy(piece)
        following.text = line
        piece.addnext(following)
        piece.addnext(OxmlElement("w:br"))


def _value(name: str, values: Values, record: Record) -> str:
    group, name = _known()[spelling(name)]
    if name in record or not group:
        return record.get(name, values.single.get(name, ""))
    return "\n".join(filter(None, (each[name] for each in values.lists[group])))


def _fill_paragraph(paragraph: Any, values: Values, record: Record) -> None:
    pieces, matches = _pieces(paragraph), list(_braced(paragraph))
    texts = [piece.text or "" for piece in pieces]
    starts = [0, *accumulate(map(len, texts))]
    for match in reversed(matches):
        for index, (start, end) in enumerate(pairwise(starts)):
            if start < match.end() and end > match.start():
                words = printable(_value(match[2], values, record)) if start <= match.start() else ""
                before, after = texts[index][: max(match.start() - start, 0)], texts[index][match.end() - start :]
                texts[index] = before + words + (after if match.end() < end else "")
    for piece, words in zip(pieces, texts, strict=True) if matches else ():
        _set_text(piece, words)


def _lists_in(row: Any) -> set[str]:
    own = (paragraph for paragraph in row.iter(_PARAGRAPH) if next(paragraph.iterancestors(_ROW)) is row)
    return {_known()[spelling(match[2])][0] for paragraph in own for match in _braced(paragraph)} - {""}


def _repeat(rows: list[Any], group: str, values: Values, record: Record) -> None:
    """Put a filled copy of the rows in their place for each record of a list, or one empty copy if it has none."""
    number = f"{ANNUAL}.編號"
    records = [
        each for each in values.lists[group] if record.get(number) in (None, each.get(number, record.get(number)))
    ]
    for each in records or [dict.fromkeys(placeholders()[group], "")]:
        copies = [deepcopy(row) for row in rows]
        for copy in copies:
            rows[0].addprevious(copy)
        _fill_rows(copies, values, record | each)
    for row in rows:
        row.getparent().remove(row)


def _fill_rows(rows: list[Any], values: Values, record: Record) -> None:
    waiting = [{group for group in _lists_in(row) if placeholders()[group][0] not in record} for row in rows]
    index = 0
    while index < len(rows):
        groups, end = waiting[index], index + 1
        if groups == {ANNUAL}:
            # An annual goal's rows repeat together, down to the row of its term goals.
            for later in range(end, len(rows)):
                if waiting[later] - {ANNUAL, TERM}:
                    break
                end = later + 1 if waiting[later] else end
        if groups:
            _repeat(rows[index:end], TERM if TERM in groups else min(groups), values, record)
        else:
            _fill(rows[index], values, record)
        index = end


def _fill(element: Any, values: Values, record: Record) -> None:
    """Each paragraph is filled once, so braces in a pupil's own text stay text."""
    if element.tag == _TABLE:
        _fill_rows([row for row in element.iter(_ROW) if next(row.iterancestors(_TABLE)) is element], values, record)
        return
    if element.tag == _PARAGRAPH:
        _fill_paragraph(element, values, record)
    for child in list(element):
        _fill(child, values, record)


def fill_form(path: Path, iep: Iep) -> bytes:
    file, _ = _opened(path)
    values = values_of(iep)
    for part in _parts(file):
        _fill(part, values, {})
    if values.notice:
        notice = file.add_paragraph()
        notice.add_run(f"【草稿】{values.notice}").bold = True
        file.element.body.insert(0, notice._p)
    filled = BytesIO()
    file.save(filled)
    return filled.getvalue()
