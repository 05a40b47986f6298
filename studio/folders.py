"""Where the app keeps what it keeps."""

import os
from pathlib import Path

import platformdirs

from models.school import school


def chosen_home() -> Path | None:
    """The data folder, where the environment, the school or a portable copy has moved it."""
    folder = os.environ.get("LESSON_STUDIO_HOME")
    return Path(folder) if folder else school().data


def home() -> Path:
    """The folder of all user data. It may not exist yet: only what saves makes it."""
    return chosen_home() or platformdirs.user_data_path("lesson-studio", appauthor=False)


def models_folder() -> Path:
    return home() / "models"
