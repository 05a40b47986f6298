"""Where the app keeps what it keeps."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder of all user data. It may not exist yet: only what saves makes it."""
    return Path(os.environ.get("LESSON_STUDIO_HOME") or platformdirs.user_data_dir("lesson-studio", appauthor=False))


def models_folder() -> Path:
    return home() / "models"
