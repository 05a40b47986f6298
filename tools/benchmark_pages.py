"""How long exports take: one sheet from a cold start, and packs of growing size.

Run `python -m tools.benchmark_pages`.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pypdfium2

from models.documents.sheet import STORY_ACTIVITIES, Sheet
from studio.exporting import export, pdf_bytes
from studio.writing import browse

RUNS = 5
TEXTS = {"--lesson": "ufli:45", "--level": "cn:L2"}


def cold_export(text: Path, option: str, out: Path) -> float:
    """The whole command, with Python's start and every import."""
    command = [sys.executable, "-m", "studio", "export", str(text), option, TEXTS[option], "--out", str(out)]
    started = time.perf_counter()
    subprocess.run([*command, "--activities", "all"], check=True, capture_output=True)
    return time.perf_counter() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for option, audience in TEXTS.items():
            (folder / "text.txt").write_text(browse(audience)[0].document.text, encoding="utf-8")
            for ending in (".pdf", ".docx"):
                times = [cold_export(folder / "text.txt", option, folder / f"sheet{ending}") for _ in range(RUNS)]
                print(f"{audience} sheet, all activities, {ending}: {statistics.median(times):.2f} s")
        sheet = Sheet(activities=list(STORY_ACTIVITIES))
        stories = [draft.document.model_copy(update={"sheet": sheet}) for draft in browse(TEXTS["--lesson"])]
        for count in (9, 18, 36, 72):
            pack = [stories[index % len(stories)] for index in range(count)]
            with pypdfium2.PdfDocument(pdf_bytes(pack)) as pdf:
                pages = len(pdf)
            for ending in (".pdf", ".docx"):
                started = time.perf_counter()
                export(pack, folder / f"pack{ending}")
                print(f"pack of {pages} pages, {ending}: {time.perf_counter() - started:.2f} s")


if __name__ == "__main__":
    main()
