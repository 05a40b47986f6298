"""Laying blocks out as strips, and strips out on pages. The PDF draws them; a sheet measures itself with them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from exporters.blocks import ASIDE_SIZE, ASIDE_WIDTH, Block, Cell, Handwriting, Run, Section, Table, Text
from exporters.typeset import Piece, Typesetter, typesetter

LONGEST_WHOLE_ROW = 200
"""A taller row may run across pages."""


class Words(NamedTuple):
    x: float
    baseline: float
    size: float
    pieces: list[Piece]


class Rule(NamedTuple):
    x: float
    y: float
    length: float
    dashed: bool = False


class Panel(NamedTuple):
    """A cell, or as much of it as one page holds."""

    x: float
    width: float
    cell: Cell
    strips: list["Strip"]


@dataclass
class Strip:
    """A line of text or a row of a table. Its marks are measured down from its top."""

    height: float
    marks: list[Words | Rule] = field(default_factory=list)
    keep: bool = False
    """Whether it stays with the next strip."""
    panels: list[Panel] = field(default_factory=list)
    table: Table | None = None
    header: list["Strip"] = field(default_factory=list)
    """What to repeat above it at the top of a page."""

    @property
    def is_space(self) -> bool:
        return not self.marks and not self.panels


def total(strips: list[Strip]) -> float:
    return sum(strip.height for strip in strips)


def text_strips(text: Text, width: float, setter: Typesetter) -> list[Strip]:
    style = text.style
    room = width - style.hang - (ASIDE_WIDTH if text.aside else 0)
    baseline = style.leading / 2 + style.size * 0.35
    runs, label = text.runs, text.label
    if label and setter.width(label, style.size, bold=True) > style.hang:
        runs, label = (Run(f"{label} ", bold=True), *runs), ""
    lines = setter.lines(runs, style.size, room, style.bold)
    strips = []
    for index, pieces in enumerate(lines):
        spare = room - sum(piece.width for piece in pieces)
        x = style.hang + {"left": 0, "center": spare / 2, "right": spare}[style.align]
        # No first or last line of a paragraph stands alone on a page.
        keep = style.keep or (len(lines) > 1 and index in (0, len(lines) - 2))
        strips.append(Strip(style.leading, [Words(x, baseline, style.size, pieces)], keep))
    if label:
        strips[0].marks.insert(
            0, Words(0, baseline, style.size, setter.lines([Run(label, True)], style.size, width)[0])
        )
    if text.aside:
        (pieces,) = setter.lines([Run(text.aside)], ASIDE_SIZE, width)
        strips[-1].marks.append(Words(width - setter.width(text.aside, ASIDE_SIZE), baseline, ASIDE_SIZE, pieces))
    return [Strip(style.before, keep=True), *strips, Strip(style.after, keep=style.keep)]


def _table_strips(table: Table, width: float, setter: Typesetter) -> list[Strip]:
    widths = table.widths(width)
    rows: list[Strip] = []
    for index, cells in enumerate(table.rows):
        panels, column = [], 0
        for cell in cells:
            cell_width = sum(widths[column : column + cell.span])
            room = (table.height if cell.turn else cell_width) - 2 * table.pad
            strips = [strip for text in cell.texts for strip in text_strips(text, room, setter)]
            panels.append(Panel(sum(widths[:column]), cell_width, cell, strips))
            column += cell.span
        heading = index < table.header
        needed = max(0 if panel.cell.turn else total(panel.strips) + 2 * table.pad for panel in panels)
        height = max(needed, 0 if heading else table.height)
        header = [] if heading or total(rows[: table.header]) > LONGEST_WHOLE_ROW else rows[: table.header]
        rows.append(Strip(height, keep=table.keeps(index), panels=panels, table=table, header=header))
    return [*rows, Strip(table.after, keep=table.keep)]


def _handwriting_strips(block: Handwriting, width: float, setter: Typesetter) -> Iterator[Strip]:
    for index, labels in enumerate(block.rows):
        marks: list[Words | Rule] = []
        each = width / len(labels)
        for column, label in enumerate(labels):
            (pieces,) = setter.lines([Run(label, bold=True)], block.style.size, width)
            marks.append(
                Words(
                    column * each + (block.indent - setter.width(label, block.style.size)) / 2,
                    block.gap + block.height - 2,
                    block.style.size,
                    pieces,
                )
            )
            for share in (0, 0.5, 1):
                y = block.gap + share * block.height
                marks.append(Rule(column * each + block.indent, y, each - block.indent, dashed=share == 0.5))
        yield Strip(block.gap + block.height, marks, keep=index < len(block.rows) - 1)


def strips(blocks: list[Block], width: float, setter: Typesetter) -> list[Strip]:
    laid: list[Strip] = []
    for block in blocks:
        if isinstance(block, Text):
            laid += text_strips(block, width, setter)
        elif isinstance(block, Table):
            laid += _table_strips(block, width, setter)
        else:
            laid += _handwriting_strips(block, width, setter)
    return laid


def _is_long(strip: Strip) -> bool:
    return any(total(panel.strips) > LONGEST_WHOLE_ROW and not panel.cell.turn for panel in strip.panels)


def _cut(row: Strip, room: float) -> tuple[Strip, Strip]:
    """As much of a row as fits, and the rest."""
    assert row.table
    padding = 2 * row.table.pad
    above, below = [], []
    for panel in row.panels:
        count, used = 0, padding
        while count < len(panel.strips) and used + panel.strips[count].height <= room:
            used += panel.strips[count].height
            count += 1
        above.append(panel._replace(strips=panel.strips[:count]))
        below.append(panel._replace(strips=panel.strips[count:]))
    first, second = (replace(row, panels=p, height=padding + max(total(x.strips) for x in p)) for p in (above, below))
    return first, second


def _kept_together(laid: list[Strip]) -> Iterator[list[Strip]]:
    group: list[Strip] = []
    for index, strip in enumerate(laid):
        group.append(strip)
        if not strip.keep or _is_long(strip) or index == len(laid) - 1:
            yield group
            group = []


def paginate(section: Section) -> list[list[Strip]]:
    pages: list[list[Strip]] = [[]]
    room = section.height

    def turn_page(strip: Strip) -> float:
        pages.append(list(strip.header))
        return section.height - total(strip.header)

    def least(strip: Strip) -> float:
        return LONGEST_WHOLE_ROW / 2 if _is_long(strip) else strip.height

    for group in _kept_together(strips(section.blocks, section.width, typesetter(section.face, section.language))):
        needed = sum(map(least, group))
        if pages[-1] and room < needed <= section.height and not all(strip.is_space for strip in group):
            room = turn_page(group[0])
        for strip in group:
            if pages[-1] and least(strip) > room and not strip.is_space:
                room = turn_page(strip)
            while strip.height > room and _is_long(strip):
                first, strip = _cut(strip, room)
                pages[-1].append(first)
                room = turn_page(strip)
            pages[-1].append(strip)
            room -= strip.height
    return pages
