"""What every package is built from."""

import shutil
import subprocess
import tomllib
from pathlib import Path
from typing import Literal

from models.errors import StudioError

System = Literal["windows", "linux"]
HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = PROJECT["version"]
ICON = ROOT / "resources/theme/icon.svg"
MINGW = "x86_64-w64-mingw32"


def run(*command: str | Path, cwd: Path | None = None) -> str:
    """What the command prints."""
    if not shutil.which(command[0]):
        raise StudioError(f"{command[0]} is not installed: docs/deployment.md lists what the build needs.")
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        raise StudioError(f"{done.stdout[-3000:]}{done.stderr[-3000:]}\n{command[0]} failed.")
    return done.stdout


def remove(folder: Path, *patterns: str) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def emptied(folder: Path) -> Path:
    remove(folder.parent, folder.name)
    folder.mkdir(parents=True)
    return folder


def files_under(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())
