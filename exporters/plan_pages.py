"""An IEP as page blocks."""

from dataclasses import replace

from exporters.blocks import Block, Cell, Section, Style, Table, text
from models.documents.iep import Iep
from models.iep import sections as form

TITLE = Style("Title", 16, spacing=1.5, bold=True, align="center", after=6)
SECTION = Style("Heading 1", 12, spacing=1.5, bold=True, before=8, after=4, keep=True)
PART = Style("Heading 2", 11, spacing=1.5, bold=True, before=2, after=3, keep=True)
NOTE = Style("Body Text", 10, spacing=1.5, after=6)
CELL = Style("Table Text", 10, spacing=1.45)
LABEL = Style("Table Heading", 10, spacing=1.45, bold=True, align="center")
CAPTION = Style("Table Caption", 10, spacing=1.45, bold=True)
SIGNATURE_HEIGHT, HANDWRITTEN_HEIGHT = 32, 50
SHORT_TABLE = 200
"""A table with no more characters than this is not parted between pages."""
NARROW = 12


def _cell(words: str, style: Style = CELL, middle: bool = False) -> Cell:
    return Cell([text(line, style) for line in words.split("\n")], middle=middle)


def _label(words: str) -> Cell:
    return replace(_cell(words, LABEL, middle=True), shaded=True)


def _fields(part: form.Fields) -> Table:
    rows = []
    for start in range(0, len(part.rows), part.across):
        pairs = part.rows[start : start + part.across]
        row = [cell for label, value in pairs for cell in (_label(label), _cell(value))]
        row[-1] = replace(row[-1], span=1 + 2 * (part.across - len(pairs)))
        rows.append(row)
    to_fill_in = part.across == 1 and not any(value for _, value in part.rows)
    label_share = 16 if part.across > 1 else 21
    shares = [label_share, 100 / part.across - label_share] * part.across
    whole = sum(len(value) for _, value in part.rows) <= SHORT_TABLE
    return Table(rows, shares, height=HANDWRITTEN_HEIGHT if to_fill_in else 0, whole=whole)


def _table(part: form.Table) -> Table:
    columns = zip(part.columns, part.widths, strict=True)
    header = [[_label(name.replace("／", "／\n") if width <= NARROW else name) for name, width in columns]]
    if part.caption:
        first, *rest = part.caption.split("\n")
        header.insert(0, [Cell([text(first, CAPTION), *(text(line, CELL) for line in rest)], span=len(part.columns))])
    rows = [[_cell(value, middle=part.signed) for value in row] for row in part.rows]
    whole = sum(len(value) for row in part.rows for value in row) <= SHORT_TABLE and len(rows) < 8
    height = SIGNATURE_HEIGHT if part.signed else 0
    return Table(header + rows, list(part.widths), len(header), height=height, whole=whole)


def part_block(part: form.Part) -> Block:
    if isinstance(part, form.Heading):
        return text(part.text, PART)
    if isinstance(part, form.Note):
        return text(part.text, NOTE)
    return _fields(part) if isinstance(part, form.Fields) else _table(part)


def plan_pages(iep: Iep) -> list[Section]:
    described = form.describe(iep)
    blocks: list[Block] = [text(described.title, TITLE)]
    if described.notice:
        blocks.append(text(described.notice, NOTE))
    for section in described.sections:
        blocks.append(text(section.title, SECTION))
        for part in section.parts:
            # A meeting's date and place stay above its minutes.
            if section.key == "meetings" and isinstance(part, form.Fields) and part.across > 1:
                blocks.append(replace(_fields(part), keep=True))
            else:
                blocks.append(part_block(part))
    header = "　".join(filter(None, ("草稿" * described.draft, iep.pupil.name, "個別化教育計畫")))
    return [Section(blocks, "A4", "official", margin=50, header=header, footer="第 {page} 頁", restart=True)]
