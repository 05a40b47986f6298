"""Checks of an installation, for IT to read or send on. They open no document and name nothing in the data folder."""

import getpass
import os
import platform
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from importlib.metadata import distributions
from pathlib import Path

from models.errors import StudioError
from models.language import backend, catalogue
from models.language.runtime import Runtime
from models.school import school, settings_files, shared_model_folders
from studio.folders import home, models_folder
from studio.process import ModelProcess

_LITTLE_SPACE = 100_000_000


def _version() -> str:
    versions = [each.version for each in distributions(name="lesson-studio")]
    return f"{versions[0] if versions else 'a checkout'}, Python {platform.python_version()}"


def _pc() -> str:
    import psutil

    memory = psutil.virtual_memory().total / 2**30
    return f"{platform.platform()}, {psutil.cpu_count(logical=False)} cores, {memory:.1f} GB of memory"


def _window() -> str:
    from PySide6 import QtCore, QtWidgets  # noqa: F401

    return f"Qt {QtCore.qVersion()}"


def _settings() -> str:
    files = [f"{path} ({'read' if path.is_file() else 'absent'})" for path in settings_files()]
    return f"{', '.join(files)}; downloads {'on' if school().downloads else 'off'}"


def _data_folder() -> str:
    nearest = next((folder for folder in (home(), *home().absolute().parents) if folder.exists()), home())
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise StudioError(f"{home()} cannot be written ({error.strerror}).") from None
    free = shutil.disk_usage(nearest).free
    if free < _LITTLE_SPACE:
        raise StudioError(f"The disk of {home()} is nearly full.")
    return f"{home()}, {free / 1e9:.1f} GB free"


def _keyring() -> str:
    from studio.store.keys import keyring_works

    return "works" if keyring_works() else "none, so pupil records ask for a passphrase"


def _reachable(folder: Path | None) -> None:
    if folder and not os.access(folder, os.R_OK):
        raise StudioError(f"{folder} is missing or cannot be read.")


def _models() -> str:
    _reachable(school().models)
    models = catalogue.installed(models_folder())
    if broken := [str(model.path) for model in models if model.state != "ready"]:
        raise StudioError(f"Incomplete or damaged, so copy again: {', '.join(broken)}.")
    folders = " or ".join(map(str, [*shared_model_folders(), models_folder()]))
    return f"{', '.join(model.name for model in models) or 'none'}; models go in {folders}"


def _lists() -> str:
    from studio.school_lists import list_files, read_class

    _reachable(school().lists)
    files = list_files()
    for path in files:
        try:
            read_class(path)
        except StudioError:  # its message may quote a row
            raise StudioError(f"{path.name} is not a word list or class: import it in the window to see why.") from None
    return f"{len(files)} in {school().lists}" if school().lists else "none"


def _form() -> str:
    if not (form := school().form):
        return "the standard form"
    from exporters.school_form import check_form

    check_form(form)
    return str(form)


def try_models(runtime: Runtime) -> Iterator[str]:
    yield f"uses {' '.join(backend.processor_features())}"
    if runtime.encoder:
        runtime.encoder.embed(["hello"])
        yield "the encoder runs"
    if runtime.chat:
        runtime.chat.reply([{"role": "user", "content": "Say hello."}], 2)
        yield f"{runtime.chat.name} runs"


def _model_process() -> str:
    with ModelProcess() as process:
        return "; ".join(process.run(try_models))


def _export() -> str:
    from models.documents.text import Story
    from studio.exporting import pdf_bytes

    pdf_bytes([Story(title="Sam", text="Sam sat. 你好", lesson="ufli:45")])
    return "a PDF can be made"


_CHECKS: dict[str, Callable[[], str]] = {
    "Lesson Studio": _version,
    "PC": _pc,
    "Window": _window,
    "Settings": _settings,
    "Data folder": _data_folder,
    "Keyring": _keyring,
    "Models": _models,
    "Model process": _model_process,
    "School's lists": _lists,
    "IEP form": _form,
    "Export": _export,
}


def _anonymous(text: str) -> str:
    """A pupil may be the one who is logged in."""
    account = re.escape(getpass.getuser())
    return re.sub(
        rf"(?i)(?<=[\\/]){account}(?![^\\/\s,;.])", "USER", text.replace(f"{Path.home()}{os.sep}", f"~{os.sep}")
    )


def report() -> Iterator[tuple[bool, str]]:
    """Whether each check passed, and its line."""
    for name, check in _CHECKS.items():
        try:
            passed, found = True, check()
        except (StudioError, OSError, ImportError) as error:
            passed, found = False, str(error)
        yield passed, _anonymous(f"{'ok' if passed else 'FAULT':6}{name}: {found}")
