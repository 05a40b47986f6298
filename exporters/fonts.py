"""Where the fonts are: those that ship with the app, and those of the PC that a PDF may use."""

import os
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import fontpkg_abeezee

from models.tables import RESOURCES, rows

if TYPE_CHECKING:
    from exporters.blocks import Face, Language

READER = fontpkg_abeezee.ROOT / "files" / "ABeeZee-Regular.ttf"
TRADITIONAL = RESOURCES / "fonts" / "LessonSansTC.ttf"
SIMPLIFIED = RESOURCES / "fonts" / "LessonSansSC.ttf"


def font_files() -> list[Path]:
    """The families ABeeZee, Lesson Sans TC and Lesson Sans SC, for a window to load."""
    return [READER, TRADITIONAL, SIMPLIFIED]


def font_folders() -> list[Path]:
    if os.name == "nt":
        return [Path(os.environ["WINDIR"], "Fonts"), Path.home() / "AppData/Local/Microsoft/Windows/Fonts"]
    shared = ["/usr/share/fonts", "/usr/local/share/fonts", "/Library/Fonts", "/System/Library/Fonts"]
    return [*map(Path, shared), *(Path.home() / own for own in (".fonts", ".local/share/fonts", "Library/Fonts"))]


@cache
def installed(role: str) -> list[Path]:
    found = {name.lower(): Path(at, name) for top in font_folders() for at, _, names in os.walk(top) for name in names}
    wanted = (row["file"].lower() for row in rows("fonts/installed.tsv") if row["role"] == role)
    return [found[name] for name in wanted if name in found]


def font_order(face: "Face", language: "Language") -> list[Path]:
    """The fonts to try for each character of a page."""
    chinese = [SIMPLIFIED, TRADITIONAL] if language == "zh-CN" else [TRADITIONAL, SIMPLIFIED]
    if face != "official":
        return [READER, *chinese, *installed("spare")]
    kai = installed("kai")[:1]
    # A serif goes with Kai; beside Noto Sans, its own Latin letters match better.
    return [*(installed("serif")[:1] if kai else []), *kai, *chinese, READER, *installed("spare")]
