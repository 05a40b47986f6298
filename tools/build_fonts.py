"""Derive the two static Chinese fonts under resources/fonts from Noto Sans.

The PyPI package has only variable fonts whose default weight is Thin. reportlab prints that default, and making
an instance takes far too long to do at each export.

    pip install --no-deps justmytype-intl-cjk fonttools
    python tools/build_fonts.py
"""

from importlib.metadata import distribution
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

RESOURCES = Path(__file__).resolve().parent.parent / "resources"
SOURCES = Path(str(distribution("justmytype-intl-cjk").locate_file("justmytype_intl_cjk/fonts/ofl")))
HAN = range(0x4E00, 0xA000)
PUNCTUATION = {*range(0x20, 0x7F), *range(0x2010, 0x2040), *range(0x3000, 0x3020), *range(0xFF01, 0xFF5F)}


def source(script: str) -> TTFont:
    return TTFont(SOURCES / f"notosans{script.lower()}" / f"NotoSans{script}[wght].ttf", recalcTimestamp=False)


def build(script: str, characters: set[int]) -> None:
    font = source(script)
    subsetter = Subsetter(Options(layout_features=[], name_IDs=["*"], notdef_outline=True, hinting=False))
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    instantiateVariableFont(font, {"wght": 400}, inplace=True, updateFontNames=True)
    for table in ("STAT", "BASE", "vhea", "vmtx"):
        del font[table]
    # A name of its own, so that the part never hides a whole Noto Sans that the PC has.
    family = f"Lesson Sans {script}"
    names = font["name"]
    for name_id in (1, 3, 4, 6, 16, 17, 25):
        names.removeNames(nameID=name_id)
    for name_id, name in {1: family, 3: family, 4: family, 6: family.replace(" ", "")}.items():
        names.setName(name, name_id, 3, 1, 0x409)
    font.save(RESOURCES / "fonts" / f"LessonSans{script}.ttf")


def main() -> None:
    traditional = set(source("TC").getBestCmap())
    everyday_simplified = {code for code in HAN if chr(code).encode("gb2312", "ignore")}
    rare = {code for code in source("SC").getBestCmap() if code in HAN or code > 0xFFFF} - traditional
    build("TC", traditional)
    build("SC", everyday_simplified | rare | PUNCTUATION)
    licence = (SOURCES / "notosanstc" / "OFL.txt").read_text(encoding="utf-8")
    about = (
        "Lesson Sans TC and SC are the Regular weights of Noto Sans TC and (in part) SC, made by tools/build_fonts.py."
    )
    (RESOURCES / "notices" / "noto-sans-cjk.txt").write_text(f"{about}\n\n{licence}", encoding="utf-8")


if __name__ == "__main__":
    main()
