"""Leaving out the parts of Python and Qt that the app never loads."""

import re
from collections.abc import Iterable
from pathlib import Path

from tools.installers.project import ROOT, files_under, remove, run

_PLUGINS = re.compile(
    r"plugins/(platforms/(lib)?q(windows|xcb|offscreen)\.|(iconengines|imageformats)/(lib)?qsvg|printsupport/"
    r"|platforminputcontexts/lib(compose|ibus)|platformthemes/libqxdg)"
)


def needed(programs: Iterable[Path], libraries: Iterable[Path]) -> set[Path]:
    """Those of the libraries that the programs load, directly or through each other."""
    by_name = {path.name.lower(): path for path in libraries}
    found: set[Path] = set()
    waiting = set(programs)
    while waiting:
        names = re.findall(r"(?:NEEDED|DLL Name:)\s+(\S+)", run("objdump", "-p", *waiting))
        waiting = {by_name[name.lower()] for name in names if name.lower() in by_name} - found
        found |= waiting
    return found


def trim_standard_library(library: Path, extensions: Path) -> None:
    unused = ("test", "idlelib", "tkinter", "turtle*", "lib2to3", "ensurepip", "venv", "distutils", "pydoc_data")
    remove(library, *unused, "curses", "config-*", "site-packages/*", "**/__pycache__")
    remove(extensions, "_tkinter*", "*_test*", "xxlimited*", "readline*", "_curses*", "nis.*", "_crypt.*", "_msi.*")


def trim_packages(packages: Path) -> None:
    """Qt keeps the modules that the source names, and whatever those load."""
    sources = [path.read_text(encoding="utf-8") for top in ("studio", "widgets") for path in (ROOT / top).rglob("*.py")]
    modules = {name for source in sources for name in re.findall(r"PySide6\.(Qt\w+)", source)}
    qt = packages / "PySide6"
    files = files_under(qt)
    kept = {path for path in files if path.suffix in (".pyd", ".so") and path.name.split(".")[0] in modules}
    kept |= {path for path in files if _PLUGINS.search(path.as_posix())}
    kept |= needed(kept, files)
    kept |= {*qt.glob("*.py"), *qt.glob("support/*.py"), *qt.glob("**/qtbase_zh_*.qm")}
    for path in set(files) - kept:
        path.unlink()
    # Python brings a newer copy of Microsoft's C++ library, and a process that loaded Qt's older one first can crash.
    remove(packages, *(f"{top}/{name}*.dll" for top in ("PySide6", "shiboken6") for name in ("msvcp", "vc", "concrt")))
    remove(packages, "bin", ".lock", "numpy/**/tests", "numpy/_core/include", "**/*.pyi", "**/*.lib", "**/*.a")
    remove(packages, "hf_xet*", "opencc/clib/bin", "opencc/clib/include", "*.dist-info/direct_url.json")
    run("find", packages, "-type", "d", "-empty", "-delete")
