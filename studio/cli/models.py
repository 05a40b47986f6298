"""The `models` commands."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from models.school import shared_model_folders
from studio.folders import models_folder

models = typer.Typer(help="List, download, add and remove models.")


@models.command("list")
def list_models() -> None:
    """Show the installed models, and those that can be downloaded."""
    from models.language.catalogue import OFFERS, fits_memory, installed

    here = installed(models_folder())
    rows = [(model.name, str(model.state), model.size, model.licence, model.about) for model in here]
    names = {model.name for model in here}
    rows += [(o.name, "not installed", o.size, o.licence, o.about) for o in OFFERS.values() if o.name not in names]
    for name, state, size, licence, about in rows:
        warning = "" if fits_memory(size) else " Too large for this PC."
        print(f"{name:20} {state:14} {size / 1e9:5.2f} GB  {licence:11} {about}{warning}")
    print(f"Models are kept in {models_folder()}")
    for folder in shared_model_folders():
        print(f"Models for everyone on this PC go in {folder}")


@models.command()
def get(name: Annotated[str, typer.Argument(help="A name from `models list`, or starter.")]) -> None:
    """Download a model. An interrupted download resumes."""
    from models.language.fetch import fetch

    _with_progress(fetch, name)
    print(f"{name} is ready in {models_folder()}")


@models.command()
def pack(
    folder: Path,
    names: Annotated[list[str] | None, typer.Argument(help="From `models list`. Default: starter.")] = None,
) -> None:
    """Make a folder of models, with checksums and licences, for PCs that have no internet."""
    from studio import model_pack

    _with_progress(model_pack.pack, names or ["starter"], folder.absolute())
    print(f"The pack is ready in {folder}")


def _with_progress(task: Callable[..., Iterator[Any]], *args: Any) -> None:
    from studio.process import ModelProcess

    shown = ""
    with ModelProcess() as process:
        for progress in process.run(task, *args):
            share = f" {progress.done * 10 // progress.total * 10}%" if progress.total > 10_000_000 else ""
            if progress.label + share != shown and sys.stderr.isatty():
                print(shown := progress.label + share, file=sys.stderr)


@models.command()
def add(file: Path) -> None:
    """Copy a GGUF model or adapter into the models folder."""
    from models.language import catalogue

    print(f"{catalogue.add(models_folder(), file).name} is ready in {models_folder()}")


@models.command()
def remove(name: str) -> None:
    """Delete a model."""
    from models.language import catalogue

    catalogue.remove(models_folder(), name)
