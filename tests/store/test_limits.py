"""The limits that docs/privacy.md states are the real ones, and input past them is refused in little memory."""

import os
import resource
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from exporters.school_form import MOST_PLACEHOLDERS
from models import reading
from models.iep import transcripts
from models.phonics.sequence import MOST_LESSONS
from models.vocabulary.lists import WORD_LIMIT
from studio.cli import export
from studio.store.archive import BACKUP_LIMIT
from studio.store.records import DOCUMENT_LIMIT
from widgets.marked_text import LONGEST_TEXT

MEMORY_CAP = 400 * 2**20


def test_the_privacy_page_states_each_limit():
    page = (Path(__file__).parents[2] / "docs" / "privacy.md").read_text(encoding="utf-8")
    stated = [
        f"editor | {reading.TEXT_LIMIT:,} characters",
        f"editor | {LONGEST_TEXT:,} characters",
        f"`pack` | {export.LONGEST_TEXT:,} characters",
        f"transcript | {transcripts.LIMIT:,} characters",
        f"list | {WORD_LIMIT:,} words",
        f"{MOST_LESSONS:,} lessons",
        f"read | {reading.FILE_LIMIT >> 20} MB",
        f"{reading.UNPACKED_LIMIT >> 20} MB in {reading.MEMBER_LIMIT:,} parts",
        f"{reading.MARKUP_LIMIT >> 20} MB of markup and {reading.TAG_LIMIT:,} tags",
        f"{reading.ROW_LIMIT:,} rows",
        f"{MOST_PLACEHOLDERS:,} placeholders",
        f"document | {DOCUMENT_LIMIT >> 20} MB",
        f"backup | {BACKUP_LIMIT >> 30} GB",
    ]
    assert [each for each in stated if each not in page] == []


@pytest.fixture(scope="module")
def oversized(tmp_path_factory):
    folder = tmp_path_factory.mktemp("oversized")
    (folder / "huge").touch()
    os.truncate(folder / "huge", 3 * 2**30)
    (folder / "long.txt").write_text("媽媽：他上課坐不住。\n" * 250_000, encoding="utf-8")
    with (
        zipfile.ZipFile(folder / "bomb.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed,
        packed.open("word/document.xml", "w") as part,
    ):
        for _ in range(MEMORY_CAP >> 20):
            part.write(bytes(2**20))
    return folder


@pytest.mark.parametrize(
    "line",
    [
        "check huge --lesson ufli:45",
        "check long.txt --level cn:L1",
        "check bomb.docx --lesson ufli:45",
        "iep long.txt",
        "iep bomb.docx",
        "restore huge",
        "documents add huge",
    ],
)
def test_input_past_a_limit_is_refused_under_a_memory_cap(oversized, line, home):
    run = subprocess.run(
        [sys.executable, "-m", "studio", *(oversized / w if (oversized / w).exists() else w for w in line.split())],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP)),
        capture_output=True,
        encoding="utf-8",
    )
    assert (run.returncode, len(run.stderr.splitlines())) == (2, 1), run.stderr
    assert "memory" not in run.stderr and not home.exists()
