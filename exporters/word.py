"""Writing sections as a Word file that stays editable: named styles, real tables, fonts that a school PC has."""

import re
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO
from typing import Any

import docx
from docx.enum.section import WD_ORIENT
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt

from exporters import blocks
from exporters.blocks import Block, Cell, Face, Handwriting, Language, Section, Style, Table, Text
from exporters.layout import LONGEST_WHOLE_ROW, text_strips, total
from exporters.typeset import typesetter

LATIN_FONTS: dict[Face, str] = {"reader": "Century Gothic", "plain": "Arial", "official": "Times New Roman"}
CHINESE_FONTS: dict[Language, str] = {"zh-TW": "Microsoft JhengHei", "zh-CN": "Microsoft YaHei"}
KAI = "標楷體"
SPACER = Style("Spacer", 1, spacing=1)
_LINES = {"solid": "single", "dashed": "dashed", "none": "nil"}
_CHINESE = re.compile("[\u2e80-\U0003ffff]")


def _add(parent: Any, tag: str, **attributes: object) -> Any:
    element = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
    parent.append(element)
    return element


def _twips(points: float) -> int:
    return round(points * 20)


def _borders(parent: Any, tag: str, **lines: str) -> None:
    borders = _add(parent, tag)
    for side, line in lines.items():
        _add(borders, side, val=_LINES[line], sz=round(blocks.RULE * 8), space=0, color="000000")


class _Writer:
    """Builds the body's XML directly: python-docx's own paragraph and cell calls slow down as a file grows."""

    def __init__(self, first: Section) -> None:
        self.file = docx.Document()
        self._first = first
        self._styles: dict[Style, str] = {}
        self._names: dict[str, int] = {}
        self._end = self.file.element.body.sectPr
        self._section = first
        self._sections = 0
        self._notes: tuple[str, str] | None = None
        self._set_fonts()

    def _set_fonts(self) -> None:
        """Only the defaults name a font, so a new font for Normal changes the headings too."""
        styles = self.file.styles.element
        for theme_font in styles.xpath(".//w:rFonts | .//w:lang"):
            theme_font.getparent().remove(theme_font)
        first = self._first
        latin = LATIN_FONTS[first.face]
        chinese = KAI if first.face == "official" else CHINESE_FONTS[first.language]
        (defaults,) = styles.xpath("w:docDefaults/w:rPrDefault/w:rPr")
        defaults.insert(0, _add(defaults, "rFonts", ascii=latin, hAnsi=latin, cs=latin, eastAsia=chinese))
        _add(defaults, "lang", val="en-US", eastAsia=first.language)
        settings = self.file.settings.element
        for language in settings.xpath("w:themeFontLang"):
            language.set(qn("w:eastAsia"), first.language)
        for mode in settings.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']"):
            mode.set(qn("w:val"), "15")

    def _style_id(self, style: Style) -> str:
        """A second size of the same style, as in a pack, becomes a numbered style based on the first."""
        style = replace(style, keep=False)
        if style not in self._styles:
            styles = self.file.styles
            count = self._names[style.name] = self._names.get(style.name, 0) + 1
            name = style.name if count == 1 else f"{style.name} ({count})"
            made = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            made.base_style = styles["Normal" if count == 1 else style.name]
            made.hidden, made.quick_style = False, style != SPACER
            for inherited in made.element.xpath("w:pPr | w:rPr | w:link"):
                made.element.remove(inherited)
            made.font.size, made.font.bold = Pt(style.size), style.bold
            paragraph = made.element.get_or_add_pPr()
            _add(paragraph, "widowControl")
            gaps = {"before": _twips(style.before), "after": _twips(style.after), "line": _twips(style.leading)}
            _add(paragraph, "spacing", lineRule="atLeast", **gaps)
            _add(paragraph, "ind", left=_twips(style.hang), hanging=_twips(style.hang))
            _add(paragraph, "jc", val=style.align)
            if style.name.startswith("Heading "):
                _add(paragraph, "outlineLvl", val=int(style.name[-1]) - 1)
            self._styles[style] = made.style_id
        return self._styles[style]

    def _run(self, paragraph: Any, words: str, bold: bool = False, size: float = 0) -> None:
        run = _add(paragraph, "r")
        properties = _add(run, "rPr")
        if bold:
            _add(properties, "rStyle", val="Strong")
        if size:
            _add(properties, "sz", val=round(size * 2))
        if self._section.language != self._first.language and _CHINESE.search(words):
            _add(properties, "lang", eastAsia=self._section.language)
        run.text = words

    def _paragraph(self, parent: Any, text: Text, keep: bool = False) -> Any:
        paragraph = _add(parent, "p")
        properties = _add(paragraph, "pPr")
        _add(properties, "pStyle", val=self._style_id(text.style))
        if keep or text.style.keep:
            _add(properties, "keepNext")
        if text.aside:
            _add(_add(properties, "tabs"), "tab", val="right", pos=_twips(self._section.width))
        if text.label or text.style.hang:
            self._run(paragraph, f"{text.label}\t", bold=True)
        for run in text.runs:
            self._run(paragraph, run.text, run.bold)
        if text.aside:
            self._run(paragraph, f"\t{text.aside}", size=blocks.ASIDE_SIZE)
        return paragraph

    def _space(self, parent: Any, height: float = 1, keep: bool = False) -> Any:
        return self._paragraph(parent, Text((), replace(SPACER, after=max(height - 1, 0))), keep)

    def _grid(self, parent: Any, widths: list[float], border: str, pad: float) -> Any:
        grid = _add(parent, "tbl")
        properties = _add(grid, "tblPr")
        _add(properties, "tblStyle", val="TableGrid")
        _add(properties, "tblW", w=_twips(sum(widths)), type="dxa")
        _add(properties, "jc", val="center")
        sides = ("top", "left", "bottom", "right")
        _borders(properties, "tblBorders", **dict.fromkeys((*sides, "insideH", "insideV"), border))
        _add(properties, "tblLayout", type="fixed")
        margins = _add(properties, "tblCellMar")
        for side in sides:
            _add(margins, side, w=_twips(pad), type="dxa")
        columns = _add(grid, "tblGrid")
        for width in widths:
            _add(columns, "gridCol", w=_twips(width))
        return grid

    def _cell(self, row: Any, cell: Cell, width: float, keep: bool, **lines: str) -> None:
        element = _add(row, "tc")
        properties = _add(element, "tcPr")
        _add(properties, "tcW", w=_twips(width), type="dxa")
        if cell.span > 1:
            _add(properties, "gridSpan", val=cell.span)
        if lines:
            _borders(properties, "tcBorders", **lines)
        if cell.shaded:
            _add(properties, "shd", val="clear", color="auto", fill=f"{round(blocks.SHADE * 255):02X}" * 3)
        if cell.turn:
            _add(properties, "textDirection", val="btLr" if cell.turn > 0 else "tbRl")
        if cell.middle:
            _add(properties, "vAlign", val="center")
        for text in cell.texts or [Text((), SPACER)]:
            self._paragraph(element, text, keep)

    def _table(self, parent: Any, table: Table) -> None:
        widths = table.widths(self._section.width)
        setter = typesetter(self._section.face, self._section.language)
        grid = self._grid(parent, widths, table.border, table.pad)
        for index, cells in enumerate(table.rows):
            row = _add(grid, "tr")
            properties = _add(row, "trPr")
            heading, column, tallest = index < table.header, 0, 0.0
            for cell in cells:
                width = sum(widths[column : column + cell.span])
                column += cell.span
                self._cell(row, cell, width, table.keeps(index))
                tallest = max(tallest, sum(total(text_strips(t, width - 2 * table.pad, setter)) for t in cell.texts))
            if tallest <= LONGEST_WHOLE_ROW:
                _add(properties, "cantSplit")
            if heading:
                _add(properties, "tblHeader")
            elif cells[0].turn:
                _add(properties, "trHeight", val=_twips(table.height), hRule="exact")
            elif table.height:
                _add(properties, "trHeight", val=_twips(table.height), hRule="atLeast")
        self._space(parent, table.after, table.keep)

    def _handwriting(self, parent: Any, block: Handwriting) -> None:
        for index, labels in enumerate(block.rows):
            self._space(parent, block.gap, keep=True)
            line = self._section.width / len(labels) - block.indent
            grid = self._grid(parent, [block.indent, line] * len(labels), "none", 0)
            for upper in (True, False):
                row = _add(grid, "tr")
                _add(_add(row, "trPr"), "trHeight", val=_twips(block.height / 2), hRule="exact")
                keep = upper or index < len(block.rows) - 1
                for label in labels:
                    number = blocks.text("" if upper else label, replace(block.style, bold=True, spacing=1.2))
                    self._cell(row, Cell([number]), block.indent, keep)
                    top, bottom = ("solid", "dashed") if upper else ("dashed", "solid")
                    self._cell(row, Cell(), line, keep, top=top, bottom=bottom)
        self._space(parent)

    def _block(self, parent: Any, block: Block) -> None:
        if isinstance(block, Text):
            self._paragraph(parent, block)
        elif isinstance(block, Table):
            self._table(parent, block)
        else:
            self._handwriting(parent, block)

    def _margin_note(self, part: Any, pieces: list[str], style: Style) -> None:
        """The page's number goes between the pieces."""
        part.is_linked_to_previous = False
        (paragraph,) = part.paragraphs
        paragraph._p.style = self._style_id(style)
        for index, piece in enumerate(map(blocks.printable, pieces)):
            if index:
                self._run(_add(paragraph._p, "fldSimple", instr="PAGE"), "1")
            self._run(paragraph._p, piece)

    def add(self, section: Section) -> None:
        if self._sections:
            # Word keeps a section's settings in its last paragraph, and the last section's at the end of the body.
            self._end.getprevious().pPr.append(deepcopy(self._end))
            for own in self._end.xpath("w:headerReference | w:footerReference | w:pgNumType"):
                self._end.remove(own)
        self._section = section
        self._sections += 1
        page = docx.section.Section(self._end, self.file.part)
        page.orientation = WD_ORIENT.LANDSCAPE if section.landscape else WD_ORIENT.PORTRAIT
        page.page_width, page.page_height = map(Pt, section.size)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Pt(section.margin)
        page.header_distance = page.footer_distance = Pt(blocks.MARGIN_NOTE if section.footer else 0)
        if section.restart:
            self._end.pgMar.addnext(_add(self._end, "pgNumType", start=1))
        if self._notes != (section.header, section.footer):
            self._notes = section.header, section.footer
            self._margin_note(page.header, [section.header], blocks.HEADER)
            self._margin_note(page.footer, section.footer.split("{page}"), blocks.FOOTER)
        body = self.file.element.body
        for block in section.blocks:
            self._block(body, block)
        body.append(self._end)


def render(sections: Iterable[Section], title: str) -> bytes:
    writer = None
    for section in sections:
        writer = writer or _Writer(section)
        writer.add(section)
    assert writer
    about = writer.file.core_properties
    about.title = blocks.printable(title)[:255]
    about.author = about.last_modified_by = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    file = BytesIO()
    writer.file.save(file)
    return file.getvalue()
