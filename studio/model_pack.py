"""A folder of models for PCs that have no internet."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from models.language import catalogue
from models.language.fetch import Progress, fetch
from models.language.runtime import Runtime
from studio.files import save

_READ_ME = """Models for Lesson Studio

Keep this folder, named "models", beside the MSI when you install it, or name it as `models` in settings.toml.
A teacher can also add one file at a time in the window's Models dialog.

Each model is its publisher's work, under the licence named here:
"""


def checksums(files: Iterable[Path], folder: Path) -> bytes:
    """In the form that `sha256sum --check` reads in that folder."""
    lines = []
    for path in sorted(files):
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        lines.append(f"{digest}  {path.relative_to(folder).as_posix()}\n")
    return "".join(lines).encode()


def pack(runtime: Runtime, names: list[str], folder: Path) -> Iterator[Progress]:
    """Copy models there, first downloading those that this PC lacks. Models that are already there stay."""
    for name in names:
        starters = [offer.name for offer in catalogue.OFFERS.values() if offer.starter]
        for wanted in starters if name == catalogue.STARTER else [name]:
            if wanted.lower() not in _ready(runtime):
                yield from fetch(runtime, wanted)
            yield Progress(f"Copying {wanted}")
            catalogue.add(folder, _ready(runtime)[wanted.lower()])
    packed = catalogue.models_in(folder)
    lines = []
    for model in packed:
        offer = catalogue.OFFERS.get(model.name)
        source = f", from {offer.weights_repository or offer.gguf_repository}" if offer else ""
        source += ", changed by Lesson Studio's tuning" * (catalogue.MERGED in model.header.fields)
        lines.append(f"{model.path.name}: {model.licence or 'not stated'}{source}\n")
    save((_READ_ME + "".join(lines)).encode(), folder / "README.txt")
    save(checksums([model.path for model in packed], folder), folder / "SHA256SUMS")


def _ready(runtime: Runtime) -> dict[str, Path]:
    return {model.name.lower(): model.path for model in catalogue.installed(runtime.folder) if model.state == "ready"}
