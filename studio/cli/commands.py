"""The commands of lesson-studio, and how they end."""

import os
import sys

import typer

from models.errors import StudioError
from studio.cli import check, doctor, documents, export, iep, models, writing

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (check.check, writing.story, writing.dialogue, iep.iep, export.export, export.pack):
    app.command()(command)
app.add_typer(documents.documents, name="documents")
app.command()(documents.backup)
app.command()(documents.restore)
app.add_typer(models.models, name="models")
app.command()(doctor.doctor)


@app.callback()
def _about() -> None:
    """Phonics stories, graded dialogues and IEPs, written on this PC. With no command, opens the window."""


def run() -> int:
    try:
        return app(prog_name="lesson-studio", standalone_mode=False) or 0
    except typer.TyperException as error:
        raise StudioError(error.format_message()) from error
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except typer.Abort:
        return 130
