"""Loading the bundled fonts, so that the window looks the same, and shows Chinese, on a PC with none."""

import struct

import fontpkg_inter
from PySide6.QtGui import QFontDatabase

from exporters.fonts import READER, font_files

_LINE_GAP_AT = {b"hhea": 8, b"OS/2": 72}
"""Where two tables of a TrueType font keep the gap between lines. Each system reads one or the other."""
_LINE_GAP = 380
"""In the font's thousandths of an em."""


def _spaced(font: bytes) -> bytes:
    """Qt's plain-text editor has no line spacing but the font's own, which leaves no room for marks."""
    spaced = bytearray(font)
    (tables,) = struct.unpack_from(">H", font, 4)
    for tag, _checksum, start, _length in struct.iter_unpack(">4sIII", font[12 : 12 + 16 * tables]):
        if tag in _LINE_GAP_AT:
            struct.pack_into(">h", spaced, start + _LINE_GAP_AT[tag], _LINE_GAP)
    return bytes(spaced)


def load_fonts() -> None:
    # From a file, Qt on Linux finds only the regular weight of a variable font.
    QFontDatabase.addApplicationFontFromData((fontpkg_inter.ROOT / "files" / "Inter[opsz,wght].ttf").read_bytes())
    for path in font_files():
        if path == READER:
            QFontDatabase.addApplicationFontFromData(_spaced(path.read_bytes()))
        else:
            QFontDatabase.addApplicationFont(str(path))
