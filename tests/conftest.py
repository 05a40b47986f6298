import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own user data, under a name as awkward as a real one, and no keyring."""
    folder = tmp_path / "王\u3000小明"
    monkeypatch.setenv("LESSON_STUDIO_HOME", str(folder))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.delenv("LESSON_STUDIO_PASSPHRASE", raising=False)
    return folder
