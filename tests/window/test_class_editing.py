"""The picker and the class dialog."""

import pytest
from PySide6.QtCore import Qt

from models.vocabulary.grammar import points
from tests.window.teacher import PATIENT, front_dialog, marked, paste, pick, settle


def edit_class(workspace):
    workspace.picker.edit_class.click()
    return front_dialog()


def import_words(qtbot, dialog, text):
    dialog.import_words.click()
    importing = front_dialog()
    importing.pasted.setPlainText(text)
    qtbot.waitUntil(importing.confirm.isEnabled, timeout=PATIENT)
    return importing


@pytest.mark.parametrize(
    ("search", "lesson"), [("sh", "ufli:45"), ("35a", "ufli:35a"), ("phase 3", "las:3"), ("lesson 8", "ufli:8")]
)
def test_a_search_puts_the_lesson_that_she_means_first(desk, search, lesson):
    pick(desk.current, "128")
    pick(desk.current, search)
    assert desk.document().lesson == lesson


def test_the_picker_shows_new_heart_words_and_speaks_in_grades(desk):
    assert desk.current.picker.detail.text() == "New heart words: she, we"
    pick(desk.show("dialogue"), "taiwan 7")
    assert (desk.current.picker.list.currentItem().text(), desk.document().level) == ("Taiwan, grade 7", "tw:1200")


def test_her_own_sequence_names_and_heart_words_decide_the_marks(desk, qtbot):
    story = desk.current
    dialog = edit_class(story)
    dialog.names.setPlainText("Xiaoming")
    dialog.heart_words.setPlainText("the")
    dialog.sequence.setPlainText("1 | s a t ?")
    assert '"?"' in dialog.problem.text()
    assert not dialog.confirm.isEnabled()
    dialog.sequence.setPlainText("1 | s a t\n2 | m p | said")
    dialog.confirm.click()
    pick(story, "s a t")
    settle(qtbot, story)
    paste(story.editor.text, "Xiaoming sat at the mat")
    assert (story.document().lesson, marked(story.editor.text)) == ("own:1", ["mat"])
    edit_class(story).delete.click()
    assert (desk.classes.all(), story.document().lesson) == ([], "ufli:45")


@pytest.mark.parametrize(("replace", "expected"), [(False, ["kiwi", "mango"]), (True, ["mango"])])
def test_she_previews_a_second_list_and_chooses_to_merge_or_replace(desk, qtbot, replace, expected):
    dialog = edit_class(desk.show("dialogue"))
    first = import_words(qtbot, dialog, "1. kiwi /ˈkiːwiː/ 奇異果")
    assert [(entry.word, entry.gloss) for entry in first.preview.words] == [("kiwi", "奇異果")]
    assert not first.replace.isVisible()
    first.confirm.click()
    second = import_words(qtbot, dialog, "mango")
    second.replace.setChecked(replace)
    second.confirm.click()
    dialog.confirm.click()
    assert [entry.word for entry in desk.current.editing.classroom.words] == expected


def test_a_file_that_is_no_list_says_why_and_imports_nothing(desk, tmp_path, answer_file_dialog, qtbot):
    (tmp_path / "notes.txt").write_text("這裡沒有英文。", encoding="utf-8")
    answer_file_dialog(tmp_path / "notes.txt")
    edit_class(desk.show("dialogue")).import_words.click()
    importing = front_dialog()
    importing.choose.click()
    qtbot.waitUntil(lambda: "notes.txt" in importing.summary.text(), timeout=PATIENT)
    assert not importing.confirm.isEnabled()


def test_units_lists_only_and_grammar_ticks_decide_the_marks(desk, qtbot):
    dialogue = desk.show("dialogue")
    pick(dialogue, "china 3")
    dialog = edit_class(dialogue)
    import_words(qtbot, dialog, "Unit 1\nI\nlike\nkiwi\nUnit 2\nmango").confirm.click()
    dialog.up_to_unit.setValue(1)
    dialog.lists_only.setChecked(True)
    past = dialog.grammar.item([point.key for point in points()].index("past"))
    past.setCheckState(Qt.CheckState.Checked)
    dialog.confirm.click()
    settle(qtbot, dialogue)
    paste(dialogue.editor.text, "Amy: I liked kiwis, mangoes, cats.")
    assert (marked(dialogue.editor.text), marked(dialogue.editor.text, grammar=True)) == (["mangoes", "cats"], [])
    assert dialogue.pane.form.grammar.findData("past") > 0


def test_a_story_at_her_own_lesson_is_marked_again_after_a_restart(start, qtbot):
    desk = start()
    dialog = edit_class(desk.current)
    dialog.sequence.setPlainText("1 | s a t\n2 | m p")
    dialog.confirm.click()
    pick(desk.current, "s a t")
    paste(desk.current.editor.text, "sat mat")
    desk.shell.close()
    desk = start()
    qtbot.waitUntil(lambda: marked(desk.current.editor.text) == ["mat"], timeout=PATIENT)
    assert (desk.document().lesson, desk.shell.error_box) == ("own:1", None)
