import subprocess
import sys

import pytest


@pytest.fixture
def settle(tmp_path, monkeypatch):
    """Write the PC's settings file."""
    path = tmp_path / "settings.toml"
    monkeypatch.setenv("LESSON_STUDIO_SETTINGS", str(path))
    return lambda text, encoding="utf-8": path.write_bytes(text.encode(encoding))


@pytest.fixture
def command():
    def run(*arguments):
        line = [sys.executable, "-m", "studio", *map(str, arguments)]
        return subprocess.run(line, capture_output=True, encoding="utf-8")

    return run
