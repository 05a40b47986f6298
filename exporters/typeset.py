"""Choosing a font for each character and breaking lines, neither of which reportlab does well for Chinese."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from exporters.blocks import Face, Language, Run
from exporters.fonts import font_order

MISSING = "□"
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]")
_ACCENTED = re.compile("[A-Za-z][\u0300-\u036f]+")
_LATIN = re.compile("[\x20-\u024f‘’“”]*")
_SPACED = re.compile("[^ ]+ *| +")


class _Font(TTFont):
    def addObjects(self, doc: Any) -> None:
        """reportlab maps a glyph above U+FFFF to five digits, where a reader that copies text needs UTF-16."""
        known = set(doc.idToObject)
        super().addObjects(doc)
        for name in doc.idToObject.keys() - known:
            if name.startswith("toUnicodeCMap:"):
                stream = doc.idToObject[name]
                stream.content = re.sub(
                    "<([0-9A-F]{5,6})>", lambda m: f"<{chr(int(m[1], 16)).encode('utf-16-be').hex()}>", stream.content
                )


@cache
def _font(path: Path) -> TTFont | None:
    try:
        font = _Font(path.stem, str(path), shapable=False)
    except TTFError:  # an installed font with CFF outlines, or one that forbids embedding
        return None
    pdfmetrics.registerFont(font)
    return font


class Glyph(NamedTuple):
    character: str
    font: str
    width: float
    """In ems."""
    bold: bool = False


class Piece(NamedTuple):
    """Characters side by side in one font and weight."""

    text: str
    font: str
    width: float
    bold: bool


BOLD_STROKE = 0.035
"""In ems. Bold is the regular weight with a stroked outline, and each letter is that much wider."""


def _shown(text: str) -> str:
    return _ACCENTED.sub(lambda m: unicodedata.normalize("NFC", m[0]), _INVISIBLE.sub("", text))


def _unbreakable(paragraph: str) -> Iterable[str]:
    if _LATIN.fullmatch(paragraph):
        return _SPACED.findall(paragraph)
    from uniseg.linebreak import line_break_units

    return line_break_units(paragraph)


class Typesetter:
    def __init__(self, fonts: list[Path]) -> None:
        self._fonts = fonts
        self._glyphs: dict[str, Glyph] = {}

    def _glyph(self, character: str) -> Glyph:
        if character not in self._glyphs:
            code = ord(character)
            font = next((f for f in map(_font, self._fonts) if f and f.face.charToGlyph.get(code)), None)
            if font:
                self._glyphs[character] = Glyph(character, font.fontName, font.face.getCharWidth(code) / 1000)
            else:
                self._glyphs[character] = self._glyph(" " if character.isspace() else MISSING)
        return self._glyphs[character]

    @property
    def first_font(self) -> str:
        return self._glyph(" ").font

    def missing(self, text: str) -> list[str]:
        """The characters that no font has."""
        return [c for c in dict.fromkeys(_shown(text)) if c != MISSING and self._glyph(c).character == MISSING]

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return size * sum(self._glyph(character).width + bold * BOLD_STROKE for character in _shown(text))

    def lines(self, runs: Iterable[Run], size: float, width: float, bold: bool = False) -> list[list[Piece]]:
        whole, glyphs = "", []
        for run in runs:
            shown = _shown(run.text)
            whole += shown
            glyphs += [self._glyph(character) for character in shown]
            if shown and (bold or run.bold):
                plain = glyphs[-len(shown) :]
                glyphs[-len(shown) :] = [Glyph(g.character, g.font, g.width + BOLD_STROKE, True) for g in plain]
        lines: list[list[Glyph]] = []
        start = 0
        for paragraph in whole.split("\n"):
            lines += _broken(paragraph, glyphs[start : start + len(paragraph)], width / size)
            start += len(paragraph) + 1
        return [_pieces(line, size) for line in lines]


def _ems(glyphs: list[Glyph]) -> float:
    return sum(glyph.width for glyph in glyphs)


def _broken(paragraph: str, glyphs: list[Glyph], room: float) -> Iterator[list[Glyph]]:
    if _ems(glyphs) <= room:
        yield glyphs
        return
    line: list[Glyph] = []
    used, start = 0.0, 0
    for unit in _unbreakable(paragraph):
        inked = _ems(glyphs[start : start + len(unit.rstrip(" "))])
        if line and used + inked > room:
            yield line
            line, used = [], 0
        for glyph in glyphs[start : start + len(unit)]:
            # Only a word wider than the whole line is ever cut.
            if line and inked > room and used + glyph.width > room and glyph.character != " ":
                yield line
                line, used = [], 0
            line.append(glyph)
            used += glyph.width
        start += len(unit)
    yield line


def _pieces(line: list[Glyph], size: float) -> list[Piece]:
    while line and line[-1].character == " ":
        line.pop()
    pieces = []
    for (font, bold, _), group in groupby(line, lambda glyph: (glyph.font, glyph.bold, glyph.character == "_")):
        glyphs = list(group)
        pieces.append(Piece("".join(glyph.character for glyph in glyphs), font, size * _ems(glyphs), bold))
    return pieces


@cache
def typesetter(face: Face, language: Language) -> Typesetter:
    return Typesetter(font_order(face, language))
