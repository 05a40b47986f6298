"""Downloading a model from its publisher. This is the app's only use of the network."""

import hashlib
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from models.errors import StudioError
from models.language import backend
from models.language.catalogue import OFFERS, STARTER, Offer, installed
from models.school import school

if TYPE_CHECKING:
    from models.language.runtime import Runtime


@dataclass(frozen=True)
class Progress:
    label: str
    done: int = 0
    total: int = 0
    """0 while the time left is not known."""


class _Refused(Exception):
    """The hub does not have the file, or will not give it."""


def fetch(runtime: "Runtime", name: str) -> Iterator[Progress]:
    offers = [offer for offer in OFFERS.values() if name.lower() == offer.name or (name == STARTER and offer.starter)]
    if not offers:
        raise StudioError(f'There is no model "{name}" to download: choose from {STARTER}, {", ".join(OFFERS)}.')
    ready = {model.name for model in installed(runtime.folder) if model.state == "ready"}
    for offer in offers:
        if offer.name not in ready:
            if not school().downloads:
                raise StudioError(f"Downloads are switched off on this PC: copy a GGUF file into {runtime.folder}.")
            try:
                yield from _fetch(offer, runtime.folder)
            except _Refused as error:
                raise StudioError(f"The publisher does not offer {offer.name} here ({error}).") from error
            except OSError as error:
                raise StudioError(f"{offer.name} cannot be saved in {runtime.folder}: {error.strerror}.") from error


def _fetch(offer: Offer, folder: Path) -> Iterator[Progress]:
    """All work stays in a hidden folder, which an interrupted download resumes from, until the model is whole."""
    work = folder / f".{offer.name}.partial"
    work.mkdir(parents=True, exist_ok=True)
    made = work / "model.gguf"
    if offer.gguf_repository:
        yield from _download(offer, offer.gguf_repository, offer.gguf_file, made)
    else:
        yield from _convert(offer, made)
    made.replace(folder / f"{offer.name}.gguf")
    shutil.rmtree(work)


def _convert(offer: Offer, made: Path) -> Iterator[Progress]:
    from models.language import convert_chat, convert_encoder

    is_chat = offer.role == "chat"
    for file in convert_chat.FILES if is_chat else convert_encoder.FILES:
        yield from _download(offer, offer.weights_repository, file, made.with_name(file))
    yield Progress(f"Preparing {offer.name}")
    full, small = made.with_name("full.gguf"), made.with_name("small.gguf")
    (convert_chat.convert_chat if is_chat else convert_encoder.convert_encoder)(made.parent, full)
    quantise(full, small, offer.quantisation)
    small.replace(made)


def quantise(source: Path, target: Path, kind: str) -> None:
    import ctypes

    import llama_cpp

    backend.start()
    settings = llama_cpp.llama_model_quantize_default_params()
    settings.ftype = getattr(llama_cpp, f"LLAMA_FTYPE_MOSTLY_{kind}")
    if llama_cpp.llama_model_quantize(str(source).encode(), str(target).encode(), ctypes.byref(settings)):
        raise StudioError(f"The model could not be prepared; the disk of {target.parent} may be full.")


def _download(offer: Offer, repository: str, file: str, target: Path) -> Iterator[Progress]:
    """The hub's own client starts again after an interruption, and describes the PC to the hub, so it is not used."""
    import httpx2
    from huggingface_hub import constants, hf_hub_url

    if target.exists():
        return
    partial = target.with_name(target.name + ".partial")
    done = partial.stat().st_size if partial.exists() else 0
    # The last byte is asked for again, so that the range is never empty.
    done = max(0, done - 1)
    headers = {"Range": f"bytes={done}-", "Accept-Encoding": "identity"}
    try:
        if constants.HF_HUB_OFFLINE:
            raise httpx2.ConnectError("offline")
        url = hf_hub_url(repository, file)
        with httpx2.stream("GET", url, headers=headers, timeout=300, follow_redirects=True) as response:
            if response.status_code in (401, 403, 404):
                raise _Refused(f"HTTP {response.status_code}")
            response.raise_for_status()
            done *= response.status_code == 206
            total = done + int(response.headers.get("Content-Length", 0))
            with partial.open("ab") as saved:
                saved.truncate(done)
                for chunk in response.iter_bytes(1 << 21):
                    done += saved.write(chunk)
                    yield Progress(f"Downloading {offer.name}", done, total)
    except httpx2.HTTPError as error:
        raise StudioError(
            f"The download of {offer.name} stopped, as its publisher cannot be reached: try again to resume it, "
            f"or copy a GGUF file into {target.parent.parent}."
        ) from error
    # The hub gives a large file's SHA-256.
    digest = [*response.history, response][0].headers.get("X-Linked-Etag", "").strip('"')
    with partial.open("rb") as whole:
        damaged = len(digest) == 64 and hashlib.file_digest(whole, "sha256").hexdigest() != digest
    if damaged:
        partial.unlink()
        raise StudioError(f"The download of {offer.name} arrived damaged: please try again.")
    partial.replace(target)
