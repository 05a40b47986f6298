"""The models that can be had, and those in the models folder."""

import shutil
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from models import tables
from models.errors import StudioError
from models.language.header import Header, read_header
from models.school import files_in, shared_model_folders

Role = Literal["chat", "encoder", "adapter"]
NO_MODEL, STARTER = "none", "starter"
ADAPTER_BASE = "studio.base"
"""The field in which an adapter gives the fingerprint of the model that it was tuned on."""
MERGED = "studio.merged"
"""The field in which a model names the shipped adapter that was merged into its weights."""
ENCODER = "multilingual-minilm"
_WORKING_MEMORY = 3_000_000_000
"""What the system, the app and a model's context need beside the model's file."""


@dataclass(frozen=True)
class Offer:
    name: str
    role: str
    size: int
    download: int
    """More than the size, where the publisher's weights are converted."""
    gguf_repository: str
    gguf_file: str
    weights_repository: str
    quantisation: str
    starter: bool
    chinese: bool
    licence: str
    about: str


def _offer(megabytes: str, download: str, starter: str, chinese: str, **row: str) -> Offer:
    size, fetched = (int(figure) * 1_000_000 for figure in (megabytes, download))
    return Offer(size=size, download=fetched, starter=bool(starter), chinese=bool(chinese), **row)


OFFERS = {row["name"]: _offer(**row) for row in tables.rows("language/offers.tsv")}


@dataclass(frozen=True)
class InstalledModel:
    name: str
    path: Path
    role: Role
    state: Literal["ready", "incomplete"]
    size: int
    about: str
    licence: str
    header: Header


def fits_memory(size: int) -> bool:
    import psutil

    return bool(size + _WORKING_MEMORY <= psutil.virtual_memory().total)


def for_iep_wording(here: list[InstalledModel]) -> Offer | None:
    """A model that writes Chinese and fits this PC's memory: one that is here, or else the first on offer."""
    ready = {model.name for model in here if model.state == "ready"}
    fitting = [offer for offer in OFFERS.values() if offer.chinese and fits_memory(offer.size)]
    return min(fitting, key=lambda offer: offer.name not in ready, default=None)


def describe(path: Path) -> InstalledModel:
    header = read_header(path)
    offer = OFFERS.get(path.stem)
    role: Role = "chat"
    if header.fields.get("general.type") == "adapter":
        role = "adapter"
    elif "bert" in str(header.fields.get("general.architecture")) or path.stem == ENCODER:
        role = "encoder"
    return InstalledModel(
        path.stem,
        path,
        role,
        "ready" if header.complete else "incomplete",
        path.stat().st_size,
        offer.about if offer else str(header.fields.get("general.name", "")),
        offer.licence if offer else str(header.fields.get("general.license", "")),
        header,
    )


def models_in(folder: Path) -> list[InstalledModel]:
    found = []
    for path in files_in(folder, "*.[gG][gG][uU][fF]"):
        try:
            found.append(describe(path))
        except StudioError:
            found.append(InstalledModel(path.stem, path, "chat", "incomplete", 0, "", "", Header({}, False)))
    return found


def installed(folder: Path) -> list[InstalledModel]:
    """Her own models, then the package's and the school's. Of two with one name, the first counts."""
    found: dict[str, InstalledModel] = {}
    for place in (folder, *shared_model_folders()):
        for model in models_in(place):
            found.setdefault(model.name, model)
    return list(found.values())


def _ready(folder: Path, role: Role) -> list[InstalledModel]:
    return [model for model in installed(folder) if model.role == role and model.state == "ready"]


def default_chat(folder: Path) -> InstalledModel | None:
    """The largest chat model that fits this PC's memory, or else the smallest."""
    models = sorted(_ready(folder, "chat"), key=lambda model: model.header.parameters, reverse=True)
    return next((model for model in models if fits_memory(model.size)), models[-1] if models else None)


def find_encoder(folder: Path) -> Path | None:
    """Only the one encoder will do, as the finder was trained on its vectors."""
    for model in _ready(folder, "encoder"):
        if model.name == ENCODER or "multilingual-minilm-l12" in model.about.lower().replace(" ", "-"):
            return model.path
    return None


def find_chat(folder: Path, name: str | None) -> InstalledModel | None:
    """The model or adapter that a name or a path means. With no name, the default one if there is any."""
    if name is None:
        return default_chat(folder)
    if name.lower() == NO_MODEL:
        return None
    name = next(iter(OFFERS)) if name == STARTER else name
    named = [model.path for model in installed(folder) if name.lower() in (model.name.lower(), model.path.name.lower())]
    if not named and not Path(name).exists():
        raise StudioError(f'There is no model "{name}": it is neither a file nor in {folder}.')
    return _usable_for_writing(describe(named[0] if named else Path(name)))


def _whole(model: InstalledModel) -> InstalledModel:
    if model.state != "ready":
        raise StudioError(f"{model.path.name} is incomplete or damaged: copy or download it again.")
    return model


def _usable_for_writing(model: InstalledModel) -> InstalledModel:
    if _whole(model).role == "encoder":
        raise StudioError(f"{model.name} is a sentence encoder, which cannot write.")
    return model


def tuned_on(adapter: InstalledModel) -> str:
    return str(adapter.header.fields.get("general.base_model.0.name", "another model"))


def base_among(models: list[InstalledModel], adapter: InstalledModel) -> InstalledModel | None:
    chats = (model for model in models if model.role == "chat" and model.state == "ready")
    return next((model for model in chats if model.header.fingerprint == adapter.header.fields.get(ADAPTER_BASE)), None)


def base_of(folder: Path, adapter: InstalledModel) -> InstalledModel:
    if base := base_among(installed(folder) + installed(adapter.path.parent), adapter):
        return base
    raise StudioError(f"The adapter {adapter.name} works only on {tuned_on(adapter)}, which is not installed.")


def shipped_adapter(fingerprint: str) -> Path | None:
    """The project's own tuning of the model with this fingerprint, if it has one."""
    adapters = models_in(tables.RESOURCES / "language")
    return next((a.path for a in adapters if a.header.fields.get(ADAPTER_BASE) == fingerprint), None)


def adapter_scales(model: InstalledModel, wanted: Path | None) -> dict[Path, int]:
    """What makes the model's file its published base plus the wanted adapter: a merged one is taken out again."""
    scales = Counter([wanted] if wanted else [])
    if merged := model.header.fields.get(MERGED):
        scales.subtract([tables.RESOURCES / "language" / Path(merged).name])
    return {path: scale for path, scale in scales.items() if scale}


def add(folder: Path, file: Path) -> InstalledModel:
    """Copy a model in. It takes its name only once it is whole."""
    model = _whole(describe(file))
    if model.role == "adapter":
        base_of(folder, model)
    target = folder / f"{file.stem}.gguf"
    if target.exists() and target.samefile(file):
        return model
    partial = target.with_suffix(".partial")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            shutil.copyfile(file, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise StudioError(f"{file.name} cannot be copied to {folder}: {error.strerror}.") from error
    return describe(target)


def remove(folder: Path, name: str) -> None:
    paths = [model.path for model in installed(folder) if model.name == name]
    if not paths:
        raise StudioError(f'There is no model "{name}" in {folder}.')
    if paths[0].parent != folder:
        raise StudioError(f"{name} is shared by everyone who uses this PC, so only IT can remove it.")
    try:
        paths[0].unlink()
    except OSError as error:
        raise StudioError(f"{name} cannot be removed: {error.strerror}.") from error
