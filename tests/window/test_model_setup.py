"""Models, as the window shows and changes them."""

import re
from types import SimpleNamespace

import numpy
import psutil
import pytest
from gguf import GGUFWriter
from PySide6.QtWidgets import QLabel, QMessageBox, QPushButton

from models.language.catalogue import ADAPTER_BASE
from models.language.header import read_header
from tests.window.teacher import PATIENT, front_dialog, marked, paste, settle, write


def open_models(qtbot, desk):
    qtbot.waitUntil(lambda: desk.models.installed is not None, timeout=PATIENT)
    desk.models.set_up_asked.emit(False)
    return front_dialog()


def words_of(dialog):
    return " ".join(label.text() for label in dialog.findChildren(QLabel))


def test_a_first_start_says_what_a_model_adds_and_where_to_put_one(desk, home, qtbot):
    notice = desk.current.pane.model_notice
    qtbot.waitUntil(notice.isVisible, timeout=PATIENT)
    assert str(home / "models") in notice.words.text()
    assert "your topic" in notice.words.text()
    assert desk.shell.error_box is None


def test_one_click_starts_the_download_and_an_offline_pc_is_told_what_to_do(desk, qtbot, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    notice = desk.current.pane.model_notice
    qtbot.waitUntil(notice.isVisible, timeout=PATIENT)
    notice.action.click()
    dialog = front_dialog()
    assert dialog.progress.isVisible()
    qtbot.waitUntil(dialog.starter.isEnabled, timeout=PATIENT)
    assert "copy a GGUF file into" in desk.shell.error_box.text()


def test_a_half_copied_model_is_shown_as_incomplete_and_cannot_be_chosen(home, small_model, start, qtbot):
    (home / "models").mkdir(parents=True)
    with small_model.open("rb") as whole:
        (home / "models" / "half.gguf").write_bytes(whole.read(5_000_000))
    desk = start()
    assert "Incomplete" in words_of(open_models(qtbot, desk))
    assert (desk.models.chosen, desk.current.pane.form.model.findText("half")) == (None, -1)


def test_a_model_that_fails_to_load_gets_a_true_message_at_each_start_and_the_rest_works(
    home, small_model, start, qtbot
):
    (home / "models").mkdir(parents=True)
    (home / "models" / "broken.gguf").write_bytes(small_model.read_bytes().replace(b"blk.0.attn_q", b"blk.0.attn_x"))
    for _ in range(2):
        desk = start()
        story = desk.current
        qtbot.waitUntil(story.pane.model_notice.isVisible, timeout=PATIENT)
        assert "broken" in story.pane.model_notice.words.text()
        story.new()
        settle(qtbot, story)
        paste(story.editor.text, "an enormous ship")
        assert marked(story.editor.text) == ["enormous"]
        desk.shell.close()
    desk = start()
    desk.models.choose("none")
    assert write(qtbot, desk.current)


def test_she_adds_a_model_from_a_file_and_removes_it(desk, home, small_model, answer_file_dialog, qtbot):
    dialog = open_models(qtbot, desk)
    answer_file_dialog(small_model)
    dialog.add.click()
    qtbot.waitUntil(lambda: desk.current.pane.form.model.currentText() == "smollm2-135m", timeout=PATIENT)
    assert "Apache-2.0" in words_of(dialog)
    assert "Fits this PC's memory" in words_of(dialog)
    next(button for button in dialog.findChildren(QPushButton) if button.text() == "Remove").click()
    front_dialog().button(QMessageBox.StandardButton.Yes).click()
    qtbot.waitUntil(lambda: desk.models.chosen is None, timeout=PATIENT)
    assert list((home / "models").iterdir()) == []


def test_her_choice_of_no_model_is_remembered(installed_models, start, qtbot):
    desk = start()
    qtbot.waitUntil(lambda: desk.models.chosen == "smollm2-135m", timeout=PATIENT)
    box = desk.current.pane.form.model
    box.setCurrentIndex(box.count() - 1)
    box.activated.emit(box.currentIndex())
    desk.shell.close()
    desk = start()
    qtbot.waitUntil(lambda: desk.models.installed is not None, timeout=PATIENT)
    assert (desk.models.chosen, desk.models.writers) == (None, ["smollm2-135m"])


@pytest.mark.parametrize(("gigabytes", "name"), [(8, "gemma-4-e2b"), (6, "breeze2-3b"), (4, None)])
def test_a_chinese_model_that_fits_is_recommended_for_iep_wording(desk, qtbot, monkeypatch, gigabytes, name):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=gigabytes * 10**9))
    words = words_of(open_models(qtbot, desk))
    assert re.findall(r"(\S+) Recommended for IEP wording", words) == ([name] if name else [])


def test_an_adapter_says_which_model_it_tunes_and_can_be_chosen(installed_models, small_model, start, qtbot):
    for name, base in (("tuned", read_header(small_model).fingerprint), ("stray", "0")):
        writer = GGUFWriter(installed_models / f"{name}.gguf", "llama")
        writer.add_type("adapter")
        writer.add_string(ADAPTER_BASE, base)
        writer.add_tensor("blk.0.attn_q.weight.lora_a", numpy.ones((1, 576), numpy.float32))
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
    desk = start()
    words = words_of(open_models(qtbot, desk))
    assert "tuned An adapter that tunes smollm2-135m." in words
    assert "stray An adapter for another model, which is not on this PC." in words
    assert desk.models.writers == ["smollm2-135m", "tuned"]
