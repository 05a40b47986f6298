"""What a school's IT has set for everyone who uses this PC. docs/deployment.md describes the file."""

import os
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from models.errors import StudioError

FILE_NAME = "settings.toml"
_PLACES = ("data", "models", "lists", "form")


@dataclass(frozen=True)
class School:
    downloads: bool = True
    data: Path | None = None
    models: Path | None = None
    lists: Path | None = None
    form: Path | None = None


def package_folder() -> Path | None:
    """Where the installed or portable app is. Its launcher says."""
    folder = os.environ.get("LESSON_STUDIO_PACKAGE")
    return Path(folder) if folder else None


def settings_files() -> list[Path]:
    """The PC's file, then the package's own, whose settings win. Neither need exist."""
    # Not ProgramData, where any user could make the file and so move the other users' records.
    folder = (
        Path(os.environ["PROGRAMFILES"], "Lesson Studio") if sys.platform == "win32" else Path("/etc/lesson-studio")
    )
    machine = Path(os.environ.get("LESSON_STUDIO_SETTINGS") or folder / FILE_NAME)
    package = package_folder()
    return list(dict.fromkeys([machine, package / FILE_NAME] if package else [machine]))


def _read(path: Path) -> dict[str, Any]:
    from models.reading import read_text

    try:
        settings = {key.lower(): value for key, value in tomllib.loads(read_text(path)).items()}
    except tomllib.TOMLDecodeError as error:
        raise StudioError(f"{path} cannot be read: {error}; put each path in 'single quotes'.") from None
    for key, value in settings.items():
        if key == "downloads":
            if not isinstance(value, bool):
                raise StudioError(f"In {path}, downloads must be true or false, without quotes.")
        elif key not in _PLACES:
            raise StudioError(f"{path} sets {key}, which is none of downloads, {', '.join(_PLACES)}.")
        elif not isinstance(value, str) or not value.strip() or min(value) < " ":
            raise StudioError(f"In {path}, {key} must be a path in 'single quotes'.")
        else:
            settings[key] = path.absolute().parent / os.path.expandvars(os.path.expanduser(value))  # noqa: PTH111
    return settings


def school() -> School:
    """A faulty file is refused, since going on without it could put records in the wrong place."""
    settings: dict[str, Any] = {}
    for path in settings_files():
        if path.is_file() and path.stat().st_size:
            settings |= _read(path)
    if os.environ.get("LESSON_STUDIO_OFFLINE", "0") not in ("", "0"):
        settings["downloads"] = False
    return School(**settings)


def shared_model_folders() -> list[Path]:
    """Folders of models that the app reads and never changes. One on this PC comes before one on a server."""
    package = package_folder()
    return [folder for folder in (package and package / "models", school().models) if folder]


def files_in(folder: Path | None, pattern: str) -> list[Path]:
    """A laptop that is away from the school's server simply has none of its files."""
    try:
        return sorted(folder.glob(pattern)) if folder else []
    except OSError:
        return []
