"""The .deb."""

import shutil
from pathlib import Path

from tools.installers import runtime
from tools.installers.project import HERE, ICON, PROJECT, ROOT, VERSION, emptied, files_under, run

_FILES = HERE / "debian_files"
_CARRIED = (
    "libxcb-cursor0",
    "libxcb-icccm4",
    "libxcb-image0",
    "libxcb-keysyms1",
    "libxcb-render-util0",
    "libxcb-util1",
)
"""Qt needs these, a GNOME desktop may lack them, and an offline PC cannot fetch them."""


def _place(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


def deb(work: Path, models: Path, out: Path) -> Path:
    root = emptied(work / "linux")
    tree = root / "opt/lesson-studio"
    packages = runtime.assemble("linux", work, tree)
    for name in _CARRIED:
        library = Path("/usr/lib/x86_64-linux-gnu", f"{name[:-1]}.so.{name[-1]}")
        shutil.copy(library, packages / "PySide6/Qt/lib")
    runtime.debian_notices(_CARRIED, tree / "notices")
    shutil.copytree(models, tree / "models")
    shutil.copy(_FILES / "lesson-studio", tree)
    _place(_FILES / "lesson-studio.desktop", root / "usr/share/applications/lesson-studio.desktop")
    _place(ICON, root / "usr/share/icons/hicolor/scalable/apps/lesson-studio.svg")
    _place(ROOT / "LICENSE", root / "usr/share/doc/lesson-studio/copyright")
    for folder in ("usr/bin", "DEBIAN"):
        (root / folder).mkdir()
    (root / "usr/bin/lesson-studio").symlink_to("../../opt/lesson-studio/lesson-studio")
    kilobytes = sum(path.stat().st_size for path in files_under(root)) // 1024
    control = (_FILES / "control").read_text()
    (root / "DEBIAN/control").write_text(
        control.format(version=VERSION, kilobytes=kilobytes, description=PROJECT["description"])
    )
    run("chmod", "-R", "u=rwX,go=rX", root)
    target = out / f"lesson-studio_{VERSION}_amd64.deb"
    run("dpkg-deb", "--root-owner-group", "-Zzstd", "-z3", "--build", root, target)
    return target
