"""Measure the app beside its alternatives, and print a Markdown table.

python -m tools.benchmark [ROWS] [--model M] [--usable SHARE --plain-usable SHARE]
"""

import argparse
import compileall
import os
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

from models.language import catalogue
from models.language.encoder import thread_count
from studio.folders import models_folder
from tools.benchmark import editor, gate, pages, sizes, start, store, window, writing
from tools.benchmark.bench import Bench
from tools.benchmark.samples import ROOT
from tools.benchmark.table import HEADING, line

Rows = dict[str, Callable[[Bench], Iterator[str]]]
TARGETS: Rows = {
    "start": start.start,
    "library": window.library,
    "first-words": window.first_words,
    "another": window.another,
    "stalls": window.stalls,
    "memory": window.memory,
    "sizes": sizes.sizes,
    "gate": gate.gate,
    "free": writing.free,
    "commands": writing.commands,
}
ROWS: Rows = TARGETS | {"pages": pages.pages, "store": store.store, "editor": editor.editor}


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m tools.benchmark", description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"Any of {', '.join(ROWS)}. By default, all but the last three.")
    parser.add_argument("--model", help="A chat model's name or file. By default, the one that the app would use.")
    parser.add_argument("--usable", type=float, help="The share of freely written texts that a blind reading passed.")
    parser.add_argument("--plain-usable", type=float, help="The same share for the plain call, above 0.")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(ROWS):
        parser.error(f"There is no row {', '.join(unknown)}.")
    return arguments


def main() -> int:
    arguments, started, failed = _arguments(), time.monotonic(), False
    chat, encoder = catalogue.find_chat(models_folder(), arguments.model), catalogue.find_encoder(models_folder())
    if not (chat and encoder):
        sys.exit("The benchmark needs a chat model and the encoder: run `lesson-studio models get starter`.")
    # An installed app's code is compiled already.
    for package in ("studio", "widgets", "exporters", "models", "tools/benchmark"):
        compileall.compile_dir(ROOT / package, quiet=1)
    busy = psutil.cpu_percent(1)
    print(f"{chat.name}, threads: {thread_count()}. Other programs were using {busy:.0f}% of the processor.\n")
    print(HEADING)
    with tempfile.TemporaryDirectory() as name:
        os.environ["LESSON_STUDIO_HOME"] = name
        models_folder().mkdir()
        for path in (chat.path, encoder):
            (models_folder() / path.name).symlink_to(path.resolve())
        bench = Bench(Path(name), chat.path, encoder, arguments.usable, arguments.plain_usable)
        for row in filter((arguments.rows or TARGETS).__contains__, ROWS):
            try:
                for figure in ROWS[row](bench):
                    print(figure, flush=True)
            except Exception:  # the other rows take minutes, and are still worth having
                traceback.print_exc()
                print(line(row, "failed", met=False), flush=True)
                failed = True
    print(f"\nThe run took {time.monotonic() - started:.0f} s.")
    return failed


if __name__ == "__main__":
    sys.exit(main())
