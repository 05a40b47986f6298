"""The editor: marks, undo, pasting and the status line."""

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent, QInputMethodEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QToolTip

from models.documents.text import Dialogue, Story, parse_turns
from models.phonics.check import PhonicsChecker, phonics_checker
from tests.window.teacher import PATIENT, choose, front_dialog, marked, paste, pick, point_at, right_click, settle
from widgets.marked_text import LONGEST_TEXT, MarkedText
from widgets.theme import colour


@pytest.fixture
def story(desk, qtbot):
    desk.open(Story(lesson="ufli:41a"))
    settle(qtbot, desk.current)
    return desk.current


def test_words_are_marked_as_she_types_and_follow_the_lesson(story, qtbot):
    qtbot.keyClicks(story.editor.title, "The ship")
    qtbot.keyClicks(story.editor.text, "A duck sat on a ship")
    assert (marked(story.editor.title), marked(story.editor.text)) == (["ship"], ["duck", "ship"])
    pick(story, "ck")
    settle(qtbot, story)
    assert (story.document().lesson, marked(story.editor.text)) == ("ufli:44", ["ship"])


@pytest.mark.parametrize("before", ["𡘙", "😀😀", "👩‍👧", "e\u0301𡘙"])
def test_exactly_the_word_after_a_wide_character_is_marked(story, before):
    paste(story.editor.text, f"{before} ship sat {before} duck")
    assert [word for word in marked(story.editor.text) if word.isascii()] == ["ship", "duck"]


def test_the_editor_marks_what_the_checker_marks_in_any_paste(dressed):
    checker, field = phonics_checker("ufli:41a"), MarkedText("Text", 12)
    field.set_checker(checker, lambda flag: flag.reason)
    pieces = ["ship", "cat", " ", "𡘙", "😀", "\n", "\r\n", "\u2028", "\x0c", "\u200b", "’s", "中", "\u00a0"]

    @given(st.lists(st.sampled_from(pieces)).map("".join))
    def agree(text):
        field.clear()
        paste(field, text)
        assert marked(field) == [flag.text for flag in checker.check(text).flags]

    agree()


def test_marks_refresh_without_touching_a_zhuyin_composition(story, qtbot):
    field = story.editor.text
    paste(field, " duck ship")
    box_before = point_at(field, "ship")
    field.moveCursor(QTextCursor.MoveOperation.Start)
    QApplication.sendEvent(field, QInputMethodEvent("ㄋㄧˇ", []))
    pick(story, "ck")
    settle(qtbot, story)
    field.viewport().repaint()
    assert field.document().firstBlock().layout().preeditAreaText() == "ㄋㄧˇ"
    assert point_at(field, "ship").x() > box_before.x()
    commit = QInputMethodEvent()
    commit.setCommitString("你")
    QApplication.sendEvent(field, commit)
    assert (field.toPlainText(), marked(field)) == ("你 duck ship", ["ship"])


def test_a_keystroke_checks_only_its_own_line(story, qtbot):
    lines = []

    class Watched(PhonicsChecker):
        def check_line(self, line, offset, report):
            lines.append(line)
            super().check_line(line, offset, report)

    field = story.editor.text
    field.setPlainText("\n".join(f"{number} ducks sat" for number in range(3000)))
    field.set_checker(Watched(story.editing.checker.decoder, story.editing.checker.step), str)
    field.viewport().repaint()
    lines.clear()
    qtbot.keyClicks(field, "x")
    field.viewport().repaint()
    assert lines == ["x0 ducks sat"]


def test_word_and_grammar_marks_are_painted_differently(desk, qtbot):
    desk.open(Dialogue(level="cn:L1", turns=parse_turns("Amy: I went to a magnificent park.")))
    settle(qtbot, desk.current)
    field = desk.current.editor.text
    assert (marked(field), marked(field, grammar=True)) == (["magnificent"], ["went"])
    picture = field.viewport().grab().toImage()
    tinted = {
        mark.grammar: picture.pixelColor(box.toRect().left() + 1, box.toRect().top() + 1) == colour("word_mark_fill")
        for mark, box in field.marks_in_view()
    }
    assert tinted == {False: True, True: False}


def test_hover_gives_the_reason_and_the_first_lesson(story):
    field = story.editor.text
    paste(field, "a ship")
    point = point_at(field, "ship")
    QApplication.sendEvent(field.viewport(), QHelpEvent(QEvent.Type.ToolTip, point, field.mapToGlobal(point)))
    assert "sh is taught in lesson 45" in QToolTip.text()
    assert "First readable: Lesson 45" in QToolTip.text()


def test_the_keyboard_walks_through_the_marks(story):
    paste(story.editor.text, "a duck\n\na ship")
    selected = []
    for _ in range(3):
        story.editor.text.go_to_next_mark()
        selected.append(story.editor.text.textCursor().selectedText())
    assert selected == ["duck", "ship", "duck"]


def test_a_replacement_keeps_the_article_right_and_is_one_undo_step(story, qtbot):
    field = story.editor.text
    paste(field, "😀 It is an enormous dog.")
    choose(right_click(qtbot, field, point_at(field, "enormous")), "big")
    assert field.toPlainText() == "😀 It is a big dog."
    field.undo()
    assert field.toPlainText() == "😀 It is an enormous dog."


def test_allowing_a_word_makes_a_class_and_holds_for_its_next_story(story, desk, qtbot):
    field = story.editor.text
    paste(field, "a duck on a ship")
    choose(right_click(qtbot, field, point_at(field, "ship")), "Allow")
    settle(qtbot, story)
    choose(right_click(qtbot, field, point_at(field, "duck")), "Teach")
    settle(qtbot, story)
    assert (marked(field), story.document().preteach) == ([], ["duck"])
    assert [room.heart_words for room in desk.classes.all()] == [["ship"]]
    story.new()
    settle(qtbot, story)
    paste(field, "a duck on a ship")
    assert marked(field) == ["duck"]


def test_a_paste_is_plain_text(story):
    paste(story.editor.text, "<b>cat</b>", html='<h1>cat</h1><img src="picture.png">')
    paste(story.editor.title, "two\nlines")
    assert (story.document().text, story.document().title) == ("<b>cat</b>", "two lines")


def test_a_paste_past_the_limit_is_refused_and_nothing_is_lost(story, desk):
    paste(story.editor.text, "cat")
    paste(story.editor.text, "a" * LONGEST_TEXT)
    assert story.document().text == "cat"
    assert "2,000,000 characters" in desk.shell.error_box.text()


def test_the_status_line_gives_the_profile_and_the_earliest_lesson(story, qtbot):
    paste(story.editor.text, "The cat sat on a ship.")
    qtbot.waitUntil(lambda: "6 words" in story.editor.profile.text(), timeout=PATIENT)
    assert "83% decodable" in story.editor.profile.text()
    assert "revised Spache" in story.editor.reading.text()
    assert "Earliest: Lesson 45" in story.editor.reading.text()
    assert story.editor.next_mark.text().startswith("1 marked")


def test_picking_another_lesson_does_not_refile_the_story(story, desk, qtbot):
    saved = []
    desk.changed.connect(saved.append)
    qtbot.keyClicks(story.editor.text, "a cat")
    pick(story, "46")
    desk.flush()
    assert [(document.lesson, document.text) for document in saved] == [("ufli:41a", "a cat")]


def test_making_a_text_easier_is_one_undo_step_with_its_title_and_lesson(desk, qtbot):
    hard = Story(lesson="ufli:128", title="The Enormous Dog", text="Sam had a dog.\nIt was an enormous dog.")
    desk.open(hard)
    story = desk.current
    story.editor.easier.click()
    front_dialog().audience.setCurrentIndex(front_dialog().audience.findData("ufli:45"))
    front_dialog().confirm.click()
    qtbot.waitUntil(lambda: not story.reworking.busy, timeout=PATIENT)
    easy = story.document()
    assert (easy.id, easy.lesson, easy.title) == (hard.id, "ufli:45", "The Big Dog")
    assert easy.text == "Sam had a dog.\nIt was a big dog."
    qtbot.keyClick(story.editor.text, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert (story.document(), story.picker.current.id) == (hard, "ufli:128")
    story.editor.text.redo()
    assert story.document() == easy
    story.editor.text.undo()
    qtbot.keyClicks(story.editor.text, "Yes. No.")
    assert story.document().lesson == "ufli:128"


def test_what_she_types_during_a_rewrite_is_not_overwritten(desk, qtbot):
    desk.open(Story(lesson="ufli:45", text="It is an enormous dog."))
    story = desk.current
    story.editor.easier.click()
    front_dialog().confirm.click()
    qtbot.keyClicks(story.editor.text, "Yes! ")
    qtbot.waitUntil(lambda: not story.reworking.busy, timeout=PATIENT)
    assert story.document().text == "Yes! It is an enormous dog."
    assert [card.draft.document.text for card in story.pane.drafts.cards] == ["It is a big dog."]


def test_she_opens_a_big5_file_and_saves_it_for_word_with_a_count_of_marks(story, tmp_path, answer_file_dialog, qtbot):
    (tmp_path / "in.txt").write_bytes("這是我們今天要讀的故事。\r\nA duck sat on a ship.".encode("big5"))
    answer_file_dialog(tmp_path / "in.txt")
    story.open_file()
    qtbot.waitUntil(lambda: story.document().text == "這是我們今天要讀的故事。\nA duck sat on a ship.", timeout=PATIENT)
    answer_file_dialog(tmp_path / "out.docx")
    story.editor.word.click()
    qtbot.waitUntil(story.editor.notice.isVisible, timeout=PATIENT)
    assert story.editor.notice.words.text().endswith("cannot read yet: 2.")
    assert "A duck sat on a ship." in [line.text for line in docx.Document(tmp_path / "out.docx").paragraphs]


def test_a_binary_file_gets_one_sentence_and_the_text_stays(story, desk, tmp_path, answer_file_dialog, qtbot):
    paste(story.editor.text, "a cat")
    (tmp_path / "photo.txt").write_bytes(bytes(range(256)) * 20)
    answer_file_dialog(tmp_path / "photo.txt")
    story.open_file()
    qtbot.waitUntil(lambda: desk.shell.error_box is not None, timeout=PATIENT)
    assert "photo.txt" in desk.shell.error_box.text()
    assert story.document().text == "a cat"
