"""The MSI and the portable zip."""

import io
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import UUID, uuid5

import jinja2

from models.language.catalogue import OFFERS
from models.school import FILE_NAME
from tools.installers import runtime
from tools.installers.project import HERE, ICON, MINGW, VERSION, emptied, files_under, run
from tools.installers.signing import Signer

_FILES = HERE / "windows_files"
_UPGRADE_CODE = UUID("3f8d2b6e-51c4-4a97-b0e3-7c19d5a4e862")
"""Windows knows the product by this, so it never changes."""
_PORTABLE = "# This copy keeps everything beside itself.\r\ndata = 'data'\r\n"


@dataclass(frozen=True)
class _Folder:
    name: str
    id: str
    guid: str
    files: list[Path]
    folders: list["_Folder"]


def _listed(folder: Path, top: Path) -> _Folder:
    """One component a folder is safe, because an upgrade removes the old version first."""
    key = uuid5(_UPGRADE_CODE, f"{VERSION}/{folder.relative_to(top)}")
    inside = sorted(folder.iterdir())
    folders = [_listed(path, top) for path in inside if path.is_dir()]
    return _Folder(folder.name, key.hex, str(key).upper(), [path for path in inside if path.is_file()], folders)


def _render(name: str, folder: Path, **values: Any) -> Path:
    template = jinja2.Template((_FILES / name).read_text(), autoescape=True, undefined=jinja2.StrictUndefined)
    (folder / name).write_text(template.render(version=VERSION, **values).strip() + "\n", encoding="utf-8")
    return folder / name


def _draw_icon(path: Path) -> None:
    from PIL import Image
    from PySide6.QtCore import QBuffer, QSize
    from PySide6.QtGui import QImageReader

    reader, buffer = QImageReader(str(ICON)), QBuffer()
    reader.setScaledSize(QSize(256, 256))
    reader.read().save(buffer, "PNG")  # type: ignore[call-overload]
    Image.open(io.BytesIO(buffer.data().data())).save(path)


def assemble(work: Path, signer: Signer) -> Path:
    tree = emptied(work / "windows") / "Lesson Studio"
    runtime.assemble("windows", work, tree)
    scratch = tree.parent
    _draw_icon(scratch / "icon.ico")
    shutil.copy(_FILES / "launcher.manifest", scratch)
    run(f"{MINGW}-windres", _render("launcher.rc", scratch), "resources.o", cwd=scratch)
    library = f'-DPYTHON_DLL=L"python{runtime.PYTHON.replace(".", "")}.dll"'
    for name, options in (("Lesson Studio.exe", ["-mwindows", "-DWINDOWED"]), ("lesson-studio.exe", [])):
        sources = [_FILES / "launcher.c", scratch / "resources.o"]
        run(f"{MINGW}-gcc-posix", "-Os", "-s", "-municode", library, *options, *sources, "-o", tree / name)
    for path in files_under(tree):
        # Microsoft's libraries keep their own signatures.
        if path.suffix in (".exe", ".dll", ".pyd") and not path.name.startswith(("vcruntime", "msvcp", "concrt")):
            signer.sign(path)
    return tree


def msi(tree: Path, out: Path) -> Path:
    target, scratch = out / f"lesson-studio-{VERSION}.msi", tree.parent
    shutil.copy(_FILES / "models.txt", scratch)
    top = _listed(tree, tree)
    values = {"upgrade_code": str(_UPGRADE_CODE).upper(), "scratch": scratch}
    run("wixl", "--arch", "x64", "-o", target, _render("product.wxs", scratch, top=top, **values).name, cwd=scratch)
    lines = _render("models.sql", scratch, models=OFFERS, **values).read_text().splitlines()
    queries = [line for line in lines if line and not line.startswith("--")]
    run("msibuild", target, *(part for query in queries for part in ("-q", query)))
    return target


def portable(tree: Path, models: Path, out: Path) -> Path:
    target = out / f"lesson-studio-{VERSION}-portable.zip"
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=3, strict_timestamps=False) as archive:
        for path in files_under(tree):
            archive.write(path, path.relative_to(tree.parent))
        for path in files_under(models):
            archive.write(path, f"{tree.name}/models/{path.name}", zipfile.ZIP_STORED)
        archive.writestr(f"{tree.name}/{FILE_NAME}", _PORTABLE)
    return target
