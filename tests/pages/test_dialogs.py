"""The page dialogs in a real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from exporters.school_form import EXAMPLE
from models.phonics.sequence import shipped_sequences
from studio.window.pages import FOLDER_SETTING, Pages, file_name
from tests.window.teacher import PATIENT
from widgets.picker import Choice


@pytest.fixture
def pages(desk):
    return Pages(desk)


def entry(dialog, words):
    return next(iter(dialog.items.list.findItems(words, Qt.MatchFlag.MatchContains)), None)


def test_she_ticks_an_activity_edits_one_item_and_removes_another(pages, story, qtbot):
    sheets = []
    dialog = pages.edit_sheet(story, None, sheets.append)
    dialog.options.activities["questions"].click()
    qtbot.waitUntil(lambda: dialog.view.page_count == 3, timeout=PATIENT)
    dialog.items.list.setCurrentItem(entry(dialog, "Josh get"))
    dialog.items.prompt.end(False)
    qtbot.keyClicks(dialog.items.prompt, " Choose")
    qtbot.waitUntil(lambda: entry(dialog, "cannot read: Choose") is not None, timeout=PATIENT)
    dialog.items.list.setCurrentRow(1)
    dialog.items.remove.click()
    dialog.confirm.click()
    (sheet,) = sheets
    assert sheet.activities == ["questions"]
    assert [(item.part, item.state) for item in sheet.changes] == [("questions", "edited"), ("warm_up", "removed")]
    assert story.sheet.changes == []

    story.sheet, story.text = sheet, story.text.replace("a net", "a jug")
    again = pages.edit_sheet(story, None, sheets.append)
    qtbot.waitUntil(lambda: entry(again, "Out of date") is not None, timeout=PATIENT)
    again.cancel.click()
    assert len(sheets) == 1


def test_the_preview_renders_only_what_is_in_sight_and_prints_it_all(pages, full_story, qtbot, tmp_path, pdf_pages):
    full_story.text += "\nThe chick naps."
    dialog = pages.preview([full_story])
    qtbot.waitUntil(lambda: bool(dialog.view.rendered), timeout=PATIENT)
    assert dialog.view.page_count > 4 and list(dialog.view.rendered) == [0]
    assert "cannot read yet: 1" in dialog.warning.text()
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printer.setFromTo(4, 5)
    dialog.print_to(printer)
    assert len(pdf_pages(tmp_path / "printed.pdf")) == 2
    dialog.reject()


def test_export_adds_the_ending_and_counts_marks(pages, story, answer_file_dialog, qtbot, tmp_path):
    saved = []
    story.text = "The chick is on the ship."
    answer_file_dialog(tmp_path / "lesson 4.5")
    pages.export([story], ".docx", None, lambda *said: saved.append(said))
    qtbot.waitUntil(lambda: bool(saved), timeout=PATIENT)
    assert saved[0][0] == tmp_path / "lesson 4.5.docx" and saved[0][0].exists()
    assert saved[0][1].endswith("cannot read yet: 1.")


def test_an_iep_is_offered_a_private_folder_which_is_not_remembered(pages, iep, monkeypatch, qtbot):
    saved = []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda _parent, _title, offered, _kind: (offered, ""))
    pages.export([iep], ".docx", None, lambda path, _: saved.append(path))
    qtbot.waitUntil(lambda: bool(saved), timeout=PATIENT)
    assert saved[0].parent == pages.desk.my_documents.export_folder() and saved[0].name.startswith("王堃𡘙")
    assert pages.desk.settings.value(FOLDER_SETTING) is None


def test_she_is_asked_before_a_pdf_with_a_missing_glyph(pages, story, answer_file_dialog, qtbot, tmp_path):
    story.text = "Josh \U0010fffd."
    answer_file_dialog(tmp_path / "a.pdf")
    pages.export([story], ".pdf", None, lambda *_: None)
    qtbot.waitUntil(lambda: pages.desk.shell.findChild(QMessageBox) is not None, timeout=PATIENT)
    assert not (tmp_path / "a.pdf").exists()
    pages.desk.shell.findChild(QMessageBox).button(QMessageBox.StandardButton.Save).click()
    qtbot.waitUntil((tmp_path / "a.pdf").exists, timeout=PATIENT)


def test_a_pack_can_be_stopped_and_what_is_written_saved(pages, story, answer_file_dialog, qtbot, tmp_path, pdf_pages):
    ladder = [Choice(step.id, "", step.label, step.label) for step in shipped_sequences()[0].steps]
    kept = []
    pages.desk.changed.connect(kept.append)
    dialog = pages.pack(story, None, ladder)
    dialog.last.setCurrentIndex(dialog.last.count() - 1)
    dialog.made.model().rowsInserted.connect(lambda *_: dialog.made.count() == 2 and dialog.stop.click())
    dialog.confirm.click()
    qtbot.waitUntil(dialog.outputs[2].isEnabled, timeout=PATIENT)
    answer_file_dialog(tmp_path / "pack.pdf")
    dialog.outputs[2].click()
    qtbot.waitUntil(lambda: "Saved" in dialog.status.text(), timeout=PATIENT)
    assert {page.splitlines()[-1] for page in pdf_pages(tmp_path / "pack.pdf")} == {"Lesson 45", "Lesson 46"}
    assert len({text.id for text in kept}) == 2
    dialog.reject()


def test_a_school_form_is_checked_when_it_is_chosen(pages, answer_file_dialog, qtbot, tmp_path):
    chosen, path = [], tmp_path / "form.docx"
    dialog = pages.school_form("", chosen.append)
    dialog.list.itemActivated.emit(dialog.list.item(3))
    assert QApplication.clipboard().text() == "{{學生姓名}}"
    path.write_bytes(b"not a form")
    answer_file_dialog(path)
    dialog.choose.click()
    qtbot.waitUntil(lambda: "form.docx" in dialog.problem.text(), timeout=PATIENT)
    assert dialog.form == ""
    dialog.example.click()
    assert path.read_bytes() == EXAMPLE.read_bytes()
    dialog.choose.click()
    qtbot.waitUntil(dialog.standard.isEnabled, timeout=PATIENT)
    dialog.confirm.click()
    assert chosen == [str(path)]


@pytest.mark.parametrize(("title", "name"), [("../a/b: c?", "a b c"), ("CON", "_CON"), ("...", "")])
def test_a_title_is_only_ever_a_file_name(title, name):
    assert file_name(title) == name
