"""Exports as a teacher gets them, with the Export and Files rows of the users' reports."""

import errno
import os
import re
from pathlib import Path

import docx
import pypdfium2
import pytest

from exporters import fonts, typeset
from models.documents.sheet import Item, Sheet
from models.errors import StudioError
from studio.exporting import MissingCharacters, export, pdf_bytes


@pytest.fixture
def text_of(pdf_pages, word_text):
    return lambda path: "\n".join(pdf_pages(path)) if path.suffix == ".pdf" else word_text(path)


@pytest.fixture
def no_installed_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "installed", lambda role: [])
    typeset.typesetter.cache_clear()
    yield
    typeset.typesetter.cache_clear()


@pytest.mark.parametrize("ending", [".pdf", ".docx"])
def test_markup_and_control_characters_leave_the_text_as_it_was(ending, story, dialogue, iep, tmp_path, text_of):
    typed, shown = "R&D <80% <b>x</b> {page} a\x07b\x00", "R&D <80% <b>x</b> {page} ab"
    story.text = story.title = dialogue.turns[0].text = iep.findings[0].summary = iep.pupil.name = typed
    for document in (story, dialogue, iep):
        export([document], tmp_path / f"out{ending}")
        assert shown in text_of(tmp_path / f"out{ending}")
    assert story.text == typed


@pytest.mark.parametrize("ending", [".pdf", ".DOCX"])
def test_exports_into_a_folder_with_an_ideographic_space(ending, story, home, text_of):
    home.mkdir()
    assert export([story], home / f"故事{ending}") == 0
    assert "Josh gets a net." in text_of(home / f"故事{ending}")
    assert [path.name for path in home.iterdir()] == [f"故事{ending}"]


def test_a_cell_longer_than_a_page_continues_under_its_header(iep, pdf_pages, tmp_path):
    iep.findings[2].summary = "".join(f"第{number}句話說得很長很長。" for number in range(300))
    pages = [page.replace("\n", "") for page in pdf_pages(pdf_bytes([iep]))]
    continued = [page for page in pages if "很長" in page]
    assert len(continued) > 2
    assert all("優勢能力" in page for page in continued)
    assert sum(page.count("句") for page in pages) == 300
    export([iep], tmp_path / "plan.docx")
    (row,) = docx.Document(tmp_path / "plan.docx").element.xpath("//w:tr[contains(., '第299句')]")
    assert not row.xpath("w:trPr/w:cantSplit")
    assert row.xpath("../w:tr[1]/w:trPr/w:tblHeader")


def test_headings_take_their_font_from_the_document(iep, full_story, tmp_path):
    for document, family in ((iep, "標楷體"), (full_story, "Century Gothic")):
        export([document], tmp_path / "out.docx")
        file = docx.Document(tmp_path / "out.docx")
        (only,) = file.styles.element.xpath("//w:rFonts") + file.element.xpath("//w:rFonts")
        assert only.getparent().getparent().tag.endswith("rPrDefault") and family in only.attrib.values()
        used = {paragraph.style.name: paragraph.style for paragraph in file.paragraphs}
        assert {"Title", "Heading 1", "Heading 2"} <= used.keys()
        assert all(used[name].base_style.name == "Normal" for name in ("Title", "Heading 1", "Heading 2"))


def test_word_files_carry_language_paper_and_no_name(iep, tmp_path):
    export([iep], tmp_path / "plan.docx")
    file = docx.Document(tmp_path / "plan.docx")
    assert file.styles.element.xpath("//w:lang/@w:eastAsia") == ["zh-TW"]
    assert round(file.sections[0].page_width.mm) == 210
    assert file.sections[0].footer._element.xpath(".//w:fldSimple/@w:instr") == ["PAGE"]
    assert (file.core_properties.author, file.core_properties.title) == ("", "個別化教育計畫")


def test_both_scripts_and_rare_names_print_with_no_installed_font(
    no_installed_fonts, iep, dialogue, pdf_pages, tmp_path
):
    export([iep, dialogue], tmp_path / "out.pdf")
    assert "苹果" in pdf_pages(tmp_path / "out.pdf")[-1]
    with pypdfium2.PdfDocument(tmp_path / "out.pdf") as pdf:
        assert "王堃𡘙" in pdf[0].get_textpage().get_text_range()
    used = set(re.findall(rb"/BaseFont /(?:\w+\+)?([\w-]+)", (tmp_path / "out.pdf").read_bytes()))
    assert used == {b"ABeeZee-Regular", b"LessonSansTC", b"LessonSansSC"}


def test_a_glyph_that_no_font_has_is_reported_before_anything_is_written(no_installed_fonts, iep, tmp_path, pdf_pages):
    iep.pupil.name = "王\U0002a6a5"
    with pytest.raises(MissingCharacters, match=r"U\+2A6A5"):
        export([iep], tmp_path / "plan.pdf")
    assert not list(tmp_path.iterdir())
    export([iep], tmp_path / "plan.pdf", despite_missing=True)
    assert "王□" in pdf_pages(tmp_path / "plan.pdf")[0]


def test_marked_words_are_counted_in_title_text_and_her_items(story, tmp_path):
    story.title, story.text = "The Whale", "The chick is on the ship. The chick naps."
    story.sheet = Sheet(changes=[Item(part="warm_up", source="ship", about="ship", prompt="sheep", state="edited")])
    assert export([story], tmp_path / "story.pdf") == 4


@pytest.mark.parametrize(
    ("owner", "step", "error", "says"),
    [
        (Path, "replace", PermissionError(errno.EACCES, "denied", "new", None, "old"), "open in another program"),
        (os, "fsync", OSError(errno.ENOSPC, "No space left on device"), "disk is full"),
        (os, "fsync", OSError(errno.EIO, "Input/output error"), "cannot be written"),
    ],
    ids=["open in Word", "full disk", "stick pulled"],
)
def test_a_failed_export_leaves_the_old_file_whole(owner, step, error, says, story, tmp_path, monkeypatch):
    old = tmp_path / "story.docx"
    old.write_bytes(b"last week's")

    def fail(*_):
        raise error

    monkeypatch.setattr(owner, step, fail)
    with pytest.raises(StudioError, match=says):
        export([story], old)
    assert old.read_bytes() == b"last week's"
    assert list(tmp_path.iterdir()) == [old]


@pytest.mark.parametrize(
    ("name", "says"), [("a.txt", ".docx or .pdf"), ("no/a.pdf", "does not exist"), ("x" * 300 + ".pdf", "cannot be")]
)
def test_a_bad_destination_is_named(name, says, story, tmp_path):
    with pytest.raises(StudioError, match=says):
        export([story], tmp_path / name)


def test_an_empty_text_is_refused(story, tmp_path):
    with pytest.raises(StudioError, match="no text"):
        export([story.model_copy(update={"text": " \n"})], tmp_path / "a.pdf")


def test_an_empty_line_in_a_story_is_a_gap_on_the_page(story, tmp_path):
    parted = story.model_copy(update={"text": "Josh has a book. It is red.\n \n\nA crab digs.\nIt naps.\n\n"})
    export([parted], tmp_path / "story.docx")
    paragraphs = docx.Document(tmp_path / "story.docx").paragraphs
    lines = [each for each in paragraphs if each.style.name.startswith("Story")]
    assert len(lines) == 4
    assert [each.text for each in lines if each.style.paragraph_format.space_before] == ["A crab digs."]
