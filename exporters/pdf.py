"""Drawing sections as a PDF."""

from collections.abc import Iterable
from io import BytesIO
from threading import Lock

from reportlab.pdfgen.canvas import Canvas

from exporters.blocks import FOOTER, HEADER, MARGIN_NOTE, RULE, SHADE, Section, printable, text
from exporters.layout import Panel, Rule, Strip, Words, paginate, text_strips, total
from exporters.typeset import BOLD_STROKE, typesetter

# Documents share the fonts, and a font keeps a read position while it writes its subset.
_SAVING = Lock()
DENSE = 0.6
"""A Chinese character of many strokes takes only this share of the bold outline before it clogs."""


def _draw_words(canvas: Canvas, words: Words, x: float, top: float) -> None:
    x, y = x + words.x, top - words.baseline
    for piece in words.pieces:
        if piece.text.startswith("__"):
            canvas.line(x, y - 2, x + piece.width, y - 2)
        else:
            stroke = BOLD_STROKE * words.size if piece.bold else 0
            canvas.saveState()
            canvas.setLineWidth(stroke if piece.text.isascii() else stroke * DENSE)
            canvas.setLineJoin(1)
            canvas.setFont(piece.font, words.size)
            canvas.drawString(x, y, piece.text, mode=2 if piece.bold else 0, charSpace=stroke)
            canvas.restoreState()
        x += piece.width


def _draw_panel(canvas: Canvas, panel: Panel, row: Strip, x: float, top: float) -> None:
    assert row.table
    table, width, height = row.table, panel.width, row.height
    canvas.saveState()
    canvas.setFillGray(SHADE)
    if table.border == "dashed":
        canvas.setDash(4, 4)
    # Each edge runs the same way, so that the dashes of neighbouring cells coincide.
    canvas.rect(x, top - height, width, height, stroke=0, fill=panel.cell.shaded)
    if table.border != "none":
        canvas.grid([x, x + width], [top, top - height])
    canvas.restoreState()
    canvas.saveState()
    canvas.translate(x + width / 2, top - height / 2)
    if panel.cell.turn:
        canvas.rotate(panel.cell.turn)
        width, height = height, width
    start = total(panel.strips) / 2 if panel.cell.middle else height / 2 - table.pad
    _draw(canvas, panel.strips, table.pad - width / 2, start)
    canvas.restoreState()


def _draw(canvas: Canvas, strips: list[Strip], x: float, top: float) -> None:
    for strip in strips:
        for panel in strip.panels:
            _draw_panel(canvas, panel, strip, x + panel.x, top)
        for mark in strip.marks:
            if isinstance(mark, Rule):
                canvas.setDash([4, 4] if mark.dashed else [])
                canvas.line(x + mark.x, top - mark.y, x + mark.x + mark.length, top - mark.y)
                canvas.setDash([])
            else:
                _draw_words(canvas, mark, x, top)
        top -= strip.height


def render(sections: Iterable[Section], title: str) -> bytes:
    file = BytesIO()
    canvas = Canvas(file, pageCompression=1, initialFontName=typesetter("reader", "zh-TW").first_font)
    canvas.setTitle(printable(title))
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Lesson Studio")
    number = 0
    for section in sections:
        setter = typesetter(section.face, section.language)
        if section.restart:
            number = 0
        for page in paginate(section):
            number += 1
            canvas.setPageSize(section.size)
            canvas.setLineWidth(RULE)
            _draw(canvas, page, section.margin, section.size[1] - section.margin)
            for note, top in (
                (text(section.header, HEADER), section.size[1] - MARGIN_NOTE),
                (text(section.footer.replace("{page}", str(number)), FOOTER), MARGIN_NOTE + FOOTER.leading),
            ):
                _draw(canvas, text_strips(note, section.width, setter), section.margin, top)
            canvas.showPage()
    with _SAVING:
        canvas.save()
    return file.getvalue()
