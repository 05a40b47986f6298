"""How long exports take: one sheet from a cold start, and packs of growing size."""

from collections.abc import Iterator
from statistics import median

import pypdfium2

from models.documents.sheet import STORY_ACTIVITIES, Sheet
from studio.exporting import export, pdf_bytes
from studio.writing import browse
from tools.benchmark.bench import Bench
from tools.benchmark.samples import FROM_THE_LIBRARY, command
from tools.benchmark.table import line, shown, timed

_RUNS = 5


def pages(bench: Bench) -> Iterator[str]:
    text = bench.folder / "text.txt"
    for order in FROM_THE_LIBRARY[::2]:
        text.write_text(browse(order.audience)[0].document.text, encoding="utf-8")
        for ending in (".pdf", ".docx"):
            words = ["export", text, *order.options, "--activities", "all", "--out", text.with_suffix(ending)]
            seconds = median(timed(command, *words) for _ in range(_RUNS))
            yield line(f"A {order.kind} sheet with all activities, {ending}", shown(seconds))
    sheet = Sheet(activities=list(STORY_ACTIVITIES))
    stories = [draft.document.model_copy(update={"sheet": sheet}) for draft in browse(FROM_THE_LIBRARY[0].audience)]
    for count in (18, 72):
        pack = [stories[index % len(stories)] for index in range(count)]
        with pypdfium2.PdfDocument(pdf_bytes(pack)) as pdf:
            size = len(pdf)
        for ending in (".pdf", ".docx"):
            yield line(f"A pack of {size} pages, {ending}", shown(timed(export, pack, text.with_suffix(ending))))
