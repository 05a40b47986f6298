import gc
import os
import shutil
import subprocess

import platformdirs
import pytest
from hypothesis import settings

from models.language.fetch import fetch
from models.language.runtime import Runtime

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("LESSON_STUDIO_THREADS", "1")
settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def garbage_is_collected_on_the_main_thread():
    """As in the app. An automatic collection on a job's thread would destroy Qt objects there, and crash later."""
    gc.disable()
    yield
    gc.collect(0)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own user data, under a name as awkward as a real one, and no keyring."""
    folder = tmp_path / "王\u3000小明"
    monkeypatch.setenv("LESSON_STUDIO_HOME", str(folder))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.delenv("LESSON_STUDIO_PASSPHRASE", raising=False)
    return folder


@pytest.fixture(scope="session")
def needs():
    """Skips the test unless this command works here: it may not be installed, or the system may forbid it."""

    def needs(*command):
        if not shutil.which(command[0]) or subprocess.run(command, capture_output=True).returncode:
            pytest.skip(f"`{' '.join(command)}` does not work here; .ci/run lists the system packages")

    return needs


@pytest.fixture(scope="session")
def model_cache():
    """Real models, downloaded once and kept between runs."""
    folder = platformdirs.user_cache_path("lesson-studio-tests") / "models"
    for name in ("smollm2-135m", "multilingual-minilm"):
        list(fetch(Runtime(folder), name))
    return folder


@pytest.fixture(scope="session")
def small_model(model_cache):
    return model_cache / "smollm2-135m.gguf"


@pytest.fixture(scope="session")
def runtime(model_cache):
    """The small chat model and the encoder, loaded in this process."""
    return Runtime(model_cache, "smollm2-135m")


@pytest.fixture(scope="session")
def encoder(runtime):
    return runtime.encoder


@pytest.fixture
def installed_models(home, model_cache):
    """The small chat model and the encoder in the test's own models folder."""
    (home / "models").mkdir(parents=True)
    for model in model_cache.glob("*.gguf"):
        (home / "models" / model.name).symlink_to(model)
    return home / "models"
