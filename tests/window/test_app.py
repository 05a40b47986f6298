"""The window as a whole."""

import re
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from tests.window.teacher import PATIENT, drafts, front_dialog
from widgets.theme import apply_theme, colour


@pytest.fixture
def views(desk):
    """The panels of both text tabs, and their dialogs."""
    found = []
    for kind in ("story", "dialogue"):
        workspace = desk.show(kind)
        found += [workspace.left, workspace.middle, workspace.right]
    desk.models.set_up_asked.emit(False)
    found.append(front_dialog())
    workspace.picker.edit_class.click()
    found.append(front_dialog())
    front_dialog().import_words.click()
    return [widget for view in found for widget in view.findChildren(QWidget)]


def test_every_control_has_a_name_for_a_screen_reader(views):
    inputs = QLineEdit | QPlainTextEdit | QComboBox | QAbstractSpinBox | QAbstractItemView
    parts_of_others = [
        widget
        for owner in views
        if isinstance(owner, QComboBox | QAbstractSpinBox)
        for widget in owner.findChildren(QWidget)
    ]
    controls = [
        w for w in views if isinstance(w, inputs) and not isinstance(w, QHeaderView) and w not in parts_of_others
    ]
    assert len(controls) > 30
    assert [control for control in controls if not control.accessibleName()] == []
    assert all(button.text() for button in views if isinstance(button, QPushButton) and button.isVisible())


def test_a_teacher_meets_no_jargon(views):
    words = " ".join(f"{w.text()} {w.toolTip()}" for w in views if isinstance(w, QLabel | QAbstractButton))
    assert "Must-use words" in words
    assert not re.search("token|temperature|quanti[sz]", words, re.IGNORECASE)


@pytest.mark.parametrize("kind", ["story", "dialogue"])
def test_it_fits_a_small_screen_with_no_button_cut_short(desk, qtbot, kind):
    desk.show(kind)
    desk.shell.resize(1280, 660)
    qtbot.wait(10)
    assert (desk.shell.width(), desk.shell.height()) == (1280, 660)
    for button in filter(QWidget.isVisible, desk.shell.findChildren(QPushButton)):
        assert button.width() >= button.fontMetrics().horizontalAdvance(button.text())
        assert desk.shell.rect().contains(button.mapTo(desk.shell, QPoint(button.width() - 1, button.height() - 1)))


def test_she_picks_a_lesson_and_writes_with_the_keyboard_alone(desk, qtbot):
    story, control = desk.current, Qt.KeyboardModifier.ControlModifier
    qtbot.waitUntil(desk.shell.isActiveWindow, timeout=PATIENT)
    qtbot.keyClick(desk.shell, Qt.Key.Key_L, control)
    qtbot.keyClicks(desk.shell.focusWidget(), "ck\r")
    qtbot.keyClick(desk.shell.focusWidget(), Qt.Key.Key_Return, control)
    assert drafts(qtbot, story)[0].draft.document.lesson == "ufli:44"
    qtbot.keyClick(desk.shell, Qt.Key.Key_2, control)
    assert desk.kind == "dialogue"


def test_an_unexpected_error_reaches_the_dialog_without_its_words(desk, qtbot):
    desk.jobs.call(int, "王小明")
    qtbot.waitUntil(lambda: desk.shell.error_box is not None, timeout=PATIENT)
    assert "ValueError" in desk.shell.error_box.text()
    assert "王小明" not in desk.shell.error_box.text() + desk.shell.error_box.detailedText()


def test_the_bundled_fonts_show_chinese_and_space_the_editors_lines(desk):
    metrics = QFontMetrics(desk.current.editor.text.font())
    assert all(metrics.inFontUcs4(ord(character)) for character in "學学𡘙ㄋ")
    assert metrics.leading() > 0


def test_the_dark_theme_has_its_own_colours(dressed):
    light = colour("word_mark")
    apply_theme(dressed, "dark")
    dark, text = colour("word_mark"), dressed.palette().text().color()
    apply_theme(dressed, "light")
    assert dark != light == colour("word_mark")
    assert text.lightness() > 200


def test_typing_the_moment_that_the_window_opens_adds_to_her_reopened_text(start, qtbot):
    first = start()
    first.current.editor.text.insertPlainText("Sam had a ship.")
    kept = first.document().id
    first.shell.close()
    desk = start()
    qtbot.keyClicks(desk.current.editor.text, "Yes. ")
    desk.shell.close()
    assert desk.my_documents.store.load(kept).text == "Yes. Sam had a ship."


def test_opening_the_window_imports_no_heavy_library():
    script = """
import sys
from studio.window.app import QApplication, dress, open_desk
dress(QApplication([]))
desk = open_desk()
print(*{"numpy", "llama_cpp", "docx", "reportlab", "huggingface_hub", "openpyxl", "gguf"} & set(sys.modules))
print(*{"cryptography", "keyring", "exporters.blocks", "models.vocabulary.check"} & set(sys.modules))
desk.shell.close()
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.split() == []
