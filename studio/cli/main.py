"""The lesson-studio command. The window and the commands each import only what they need."""

import builtins
import gc
import io
import os
import sys

from models.errors import StudioError
from studio.crashes import forbid_core_dumps


def import_qt() -> None:
    """PySide would read the source of every module imported after it, for a feature that the app does not use."""
    import PySide6  # noqa: F401

    builtins.__import__ = builtins.__orig_import__  # type: ignore[attr-defined]


def _open_window() -> int:
    # Imports make no garbage, so collecting during them, or walking them afterwards, only costs time.
    gc.disable()
    import_qt()
    from studio.window.app import run

    gc.freeze()
    return run()


def _run_command() -> int:
    from studio.cli.commands import run

    return run()


def main() -> None:
    forbid_core_dumps()
    # Looking for plugins reads every installed package's metadata, and one that was found would see pupils' records.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        code = _run_command() if sys.argv[1:] else _open_window()
    except StudioError as error:
        print(" ".join(str(error).splitlines()), file=sys.stderr)
        code = 2
    sys.exit(code)
