"""The lesson-studio command."""

import io
import os
import sys

import typer

from models.errors import StudioError
from studio.cli import check, doctor, documents, export, iep, models, writing
from studio.crashes import forbid_core_dumps

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (check.check, writing.story, writing.dialogue, iep.iep, export.export, export.pack):
    app.command()(command)
app.add_typer(documents.documents, name="documents")
app.command()(documents.backup)
app.command()(documents.restore)
app.add_typer(models.models, name="models")
app.command()(doctor.doctor)


@app.callback(invoke_without_command=True)
def window(context: typer.Context) -> None:
    """Phonics stories, graded dialogues and IEPs, written on this PC. With no command, opens the window."""
    if context.invoked_subcommand is None:
        from studio.window.app import run

        raise typer.Exit(run())


def main() -> None:
    forbid_core_dumps()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        code = app(prog_name="lesson-studio", standalone_mode=False)
    except (StudioError, typer.TyperException) as error:
        message = str(error) if isinstance(error, StudioError) else error.format_message()
        print(" ".join(message.splitlines()), file=sys.stderr)
        code = 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 0
    except typer.Abort:
        code = 130
    sys.exit(code or 0)
