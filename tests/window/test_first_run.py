"""The first run, and choosing a language or a look."""

import sys

import pypdfium2
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QMenu

from models.documents.text import Story
from studio.store.documents import Store
from studio.window.app import begin
from studio.window.desk import Desk, open_settings
from studio.window.first_run import is_first_run
from studio.window.preferences import LANGUAGE, use_language
from tests.window.coordinator import dialog_of
from tests.window.teacher import PATIENT, front_dialog, marked, paste, pick, settle, write
from widgets.store.set_up_dialog import SetUpDialog
from widgets.theme import apply_theme


@pytest.fixture
def launch(dressed, monkeypatch):
    """Starts as the program does, on an English system."""
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr("studio.window.preferences.system_language", lambda: "english")
    yield lambda: begin(dressed, is_first_run())
    for desk in dressed.findChildren(Desk):
        if desk.shell.isVisible():
            desk.shell.close()
        desk.shell.deleteLater()
        desk.deleteLater()
    dressed.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    use_language(dressed, "english")
    apply_theme(dressed, "light")


def reopened(qtbot, app, old):
    qtbot.waitUntil(lambda: any(desk is not old for desk in app.findChildren(Desk)), timeout=PATIENT)
    return app.findChildren(Desk)[-1]


def pick_from_tools(desk, name):
    menus = desk.shell.tools_menu.findChildren(QMenu)
    next(action for menu in menus for action in menu.actions() if action.text() == name).trigger()


@pytest.mark.parametrize("kind", ["story", "dialogue"])
def test_three_clicks_go_from_the_first_start_to_a_printable_text(launch, qtbot, answer_file_dialog, tmp_path, kind):
    desk, path = launch(), tmp_path / "first.pdf"
    qtbot.mouseClick(front_dialog().choices[kind], Qt.MouseButton.LeftButton)
    editor = desk.current.editor
    qtbot.waitUntil(editor.pdf.isEnabled, timeout=PATIENT)
    settle(qtbot, desk.current)
    assert (desk.kind, marked(editor.text)) == (kind, [])
    answer_file_dialog(path)  # The third click is the file dialog's Save.
    qtbot.mouseClick(editor.pdf, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(path.exists, timeout=PATIENT)
    assert desk.document().title in pypdfium2.PdfDocument(path.read_bytes())[0].get_textpage().get_text_range()


def test_five_clicks_go_from_the_first_start_to_her_own_lesson_saved(launch, qtbot, answer_file_dialog, tmp_path):
    desk, path = launch(), tmp_path / "first.pdf"
    front_dialog().choices["story"].click()
    story = desk.current
    qtbot.waitUntil(story.editor.pdf.isEnabled, timeout=PATIENT)
    sample = story.document()
    pick(story, "ck")
    draft = write(qtbot, story)[0].draft.document
    answer_file_dialog(path)  # The fifth click is the file dialog's Save.
    story.editor.pdf.click()
    qtbot.waitUntil(path.exists, timeout=PATIENT)
    page = pypdfium2.PdfDocument(path.read_bytes())[0].get_textpage().get_text_range()
    assert draft.title in page and "Lesson 44" in page
    story.editor.text.undo()
    assert story.document().text == sample.text


def test_special_education_sets_up_pupil_records_before_its_sample(launch, qtbot):
    desk = launch()
    front_dialog().choices["iep"].click()
    assert desk.kind == "iep"
    dialog_of(qtbot, desk, SetUpDialog).reject()
    assert desk.document() is None


def test_it_asks_only_once(launch):
    desk = launch()
    front_dialog().reject()
    desk.shell.close()
    desk.settings.sync()
    launch()
    assert front_dialog() is None


def test_it_does_not_ask_someone_who_has_documents():
    assert is_first_run()
    Store().save(Story(lesson="ufli:45", text="A ship."))
    assert not is_first_run()


def test_the_question_can_be_read_in_another_language(launch, dressed, qtbot):
    desk = launch()
    box = front_dialog().language
    box.setCurrentIndex(box.findData("traditional"))
    box.activated.emit(box.currentIndex())
    desk = reopened(qtbot, dressed, desk)
    assert front_dialog().choices["iep"].accessibleName() == "特殊教育"
    front_dialog().choices["dialogue"].click()
    qtbot.waitUntil(lambda: bool(desk.document().turns), timeout=PATIENT)
    assert desk.document().level == "tw:300"


def test_a_change_of_language_shows_at_once_and_keeps_her_text(launch, dressed, qtbot):
    desk = launch()
    front_dialog().reject()
    paste(desk.current.editor.text, "The ship is in the shop.")
    pick_from_tools(desk, "简体中文")
    desk = reopened(qtbot, dressed, desk)
    qtbot.waitUntil(lambda: desk.document().text == "The ship is in the shop.", timeout=PATIENT)
    assert (desk.shell.tabs.tabText(1), open_settings().value(LANGUAGE)) == ("对话", "simplified")


def test_the_dark_look_is_kept_for_the_next_start(launch, dressed):
    desk = launch()
    front_dialog().reject()
    pick_from_tools(desk, "Dark")
    desk.shell.close()
    apply_theme(dressed, "light")
    launch()
    assert dressed.palette().window().color().lightness() < 80
