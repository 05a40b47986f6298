"""My documents, pupil records and backups, through the real window."""

import os
import shutil
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QAbstractItemView, QApplication, QDialog, QLineEdit, QMessageBox, QPushButton, QWidget

from models.documents.classroom import Classroom
from studio.store.archive import Archive
from studio.store.backups import AutomaticBackups
from studio.store.documents import Store
from studio.store.keys import new_recovery_key
from studio.window.store import pupil_records
from studio.window.store.claim import claim_window
from studio.window.store.privacy import PRIVATE_MARKS, export_folder
from tests.store.conftest import secret_service, use_keyring  # noqa: F401
from tests.store.samples import DETAIL, NAME, PASSPHRASE, RECOVERY_KEY, files_showing, plan, restored, store_in, story
from tests.store.test_vault import opens, secrets_held
from tests.window.teacher import PATIENT
from tests.window.tour import laid_out
from widgets.store.set_up_dialog import FolderPart, LoginPart, RecoveryPart, SetUpDialog


@pytest.fixture
def dialog(qtbot):
    """Waits for the window to show the dialog with this title."""

    def wait(desk, title):
        def shown():
            return [
                each for each in desk.shell.findChildren(QDialog) if each.isVisible() and each.windowTitle() == title
            ]

        qtbot.waitUntil(lambda: bool(shown()), timeout=PATIENT)
        return shown()[-1]

    return wait


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENT)


@pytest.fixture
def pupil(home, tmp_path):
    """A saved IEP, in records that have a passphrase and a backup folder."""
    store = store_in(home, PASSPHRASE)
    AutomaticBackups(store).choose(tmp_path / "stick")
    store.save(document := plan())
    return document


@pytest.fixture
def unlock(dialog, until):
    def unlock(desk):
        desk.my_documents.with_pupil_records(lambda: None)
        answer(dialog(desk, "Open pupil records"), PASSPHRASE)
        until(lambda: any(entry.kind == "iep" for entry in desk.my_documents.entries))

    return unlock


def answer(asking, secret):
    asking.secret.setText(secret)
    asking.confirm.click()


def fill(passphrase, text):
    passphrase.first.setText(text)
    passphrase.again.setText(text)


def press(parent, name):
    next(each for each in parent.findChildren(QPushButton) if each.text() == name and each.isVisible()).click()


def choose(desk, name):
    next(action for action in desk.shell.file_menu.actions() if action.text().replace("&", "") == name).trigger()


def titles(listing):
    return [listing.table.topLevelItem(row).text(0) for row in range(listing.table.topLevelItemCount())]


def test_typing_saves_itself_with_no_prompt_and_the_app_reopens_there(start, qtbot, until):
    desk = start()
    qtbot.keyClicks(desk.current.editor.text, "Sam has a ship.")
    until(lambda: [each.text for each in Store().all("story")] == ["Sam has a ship."])
    until(lambda: desk.my_documents.shelf.list.count() == 1)
    desk.classes.put(Classroom(title="2B"))
    qtbot.keyClicks(desk.show("dialogue").editor.text, "Ann: Hi!")
    assert desk.shell.close()
    again = start()
    assert (again.kind, again.document().text) == ("dialogue", "Ann: Hi!")
    assert again.show("story").document().text == "Sam has a ship."
    assert [each.title for each in again.classes.all()] == ["2B"]
    assert Store().vault.locks() is None


def test_search_duplicate_bin_put_back_and_open(start, dialog, until):
    for document in (story("A cat.", title="Cat"), story("A fish.", title="Fish")):
        Store().save(document)
    desk = start()
    desk.my_documents.shelf.search.click()
    listing = dialog(desk, "My documents")
    listing.search.setText("a cat")
    until(lambda: titles(listing) == ["Cat"])
    press(listing, "Duplicate")
    until(lambda: titles(listing) == ["Cat (copy)", "Cat"])
    press(listing, "Move to the bin")
    until(lambda: titles(listing) == ["Cat (copy)"])
    listing.tabs.setCurrentIndex(1)
    press(listing, "Put back")
    until(lambda: titles(listing) == [])
    listing.tabs.setCurrentIndex(0)
    press(listing, "Open")
    until(lambda: desk.document().title == "Cat (copy)")
    assert len(Store().all("story")) == 3


def test_going_back_to_an_earlier_version_keeps_the_present_one(desk, dialog, until):
    Store().save(document := story("First."))
    desk.open(document)
    desk.current.editor.text.insertPlainText("Then. ")
    choose(desk, "Earlier versions…")
    versions = dialog(desk, "Earlier versions")
    until(versions.confirm.isEnabled)
    versions.confirm.click()
    until(lambda: desk.document().text == "First.")
    kept = [Store().load(document.id, saved).text for saved in Store().versions(document.id)]
    assert kept == ["First.", "Then. First.", "First."]


def test_the_first_iep_waits_for_a_passphrase_a_kept_recovery_key_and_a_folder(
    desk, dialog, until, answer_file_dialog, tmp_path
):
    went_on = []
    desk.my_documents.with_pupil_records(lambda: went_on.append(True))
    set_up = dialog(desk, "Before your first IEP")
    login, recovery, place = set_up.parts
    answer_file_dialog(tmp_path / "key.txt")
    for missing, supply in (
        ("passphrase", lambda: fill(login.new_passphrase, PASSPHRASE)),
        ("recovery key", recovery.save.click),
        ("backups", lambda: place.folder.setText(str(tmp_path / "no drive" / "backups"))),
        ("cannot be written", lambda: place.folder.setText(str(tmp_path / "stick"))),
    ):
        set_up.confirm.click()
        until(lambda missing=missing: missing in set_up.problem.text())
        assert Store().vault.locks() is None and not went_on
        supply()
    set_up.confirm.click()
    until(lambda: went_on)
    desk.changed.emit(document := plan())
    assert desk.shell.close()
    (made,) = (tmp_path / "stick").iterdir()
    restored(wiped := store_in(tmp_path / "wiped"), made, (tmp_path / "key.txt").read_text("utf-8").splitlines()[2])
    assert wiped.load(document.id) == document


def test_pupil_records_start_closed_and_close_when_idle(pupil, start, unlock, dialog, until, monkeypatch):
    desk = start()
    assert desk.my_documents.entries == [] and desk.my_documents.store.vault.key is None
    unlock(desk)
    desk.my_documents.show_dialog()
    listing = dialog(desk, "My documents")
    until(lambda: titles(listing) and NAME in titles(listing)[0])
    desk.changed.emit(pupil.model_copy(update={"pass_mark": "the last edit"}))
    monkeypatch.setattr(pupil_records, "IDLE_SECONDS", 0)
    until(lambda: desk.my_documents.dialog is None)
    assert desk.my_documents.entries == []
    until(lambda: desk.my_documents.store.vault.key is None)
    store = Store()
    store.vault.unlock(PASSPHRASE)
    assert store.load(pupil.id).pass_mark == "the last edit"


def test_closing_takes_the_pupil_off_the_iep_tab_and_opening_brings_the_plan_back(pupil, start, unlock, dialog, until):
    def name_on_screen():
        shown = [each for each in desk.shell.findChildren(QWidget) if each.isVisible()]
        texts = [each.property(name) for each in shown for name in ("text", "plainText", "windowTitle")]
        rows = [each.model() for each in shown if isinstance(each, QAbstractItemView)]
        texts += [model.index(row, 0).data() for model in rows for row in range(model.rowCount())]
        return any(NAME in str(text) for text in texts)

    desk = start()
    unlock(desk)
    desk.open(pupil)
    until(name_on_screen)
    desk.my_documents.shelf.records.click()
    assert not name_on_screen()
    desk.shell.close()
    desk = start()
    assert desk.kind == "iep" and not name_on_screen()
    desk.my_documents.shelf.records.click()
    answer(dialog(desk, "Open pupil records"), PASSPHRASE)
    until(lambda: desk.document() == pupil)


@pytest.mark.usefixtures("secret_service")
def test_with_the_keyring_entry_gone_recovery_is_offered_and_mends_it(home, start, dialog, until):
    store = store_in(home, "")
    AutomaticBackups(store).choose(home / "backups")
    store.save(document := plan())
    secrets_held()[0].delete()
    desk, went_on = start(), []
    desk.my_documents.with_pupil_records(lambda: went_on.append(True))
    recovery = dialog(desk, "Recover pupil records")
    answer(recovery, "a wrong key")
    until(recovery.problem.text)
    answer(recovery, RECOVERY_KEY)
    dialog(desk, "Passphrase or login").confirm.click()
    until(lambda: went_on)
    assert opens() and desk.my_documents.load(document.id) == document


def test_a_backup_from_the_menu_restores_on_another_pc(
    pupil, start, unlock, dialog, until, answer_file_dialog, tmp_path, home
):
    desk = start()
    unlock(desk)
    desk.classes.put(Classroom(title="2B"))
    answer_file_dialog(tmp_path / "all.lsbackup")
    choose(desk, "Back up everything…")
    asking = dialog(desk, "Back up everything")
    fill(asking.passphrase, "for this file")
    asking.confirm.click()
    assert "all.lsbackup: 2" in dialog(desk, "Back up everything").words.text()
    desk.shell.close()
    shutil.rmtree(home)
    other = start()
    choose(other, "Restore a backup…")
    answer(dialog(other, "Restore"), "for this file")
    dialog(other, "Where backups go").reject()
    assert "restored: 2" in dialog(other, "Restore").words.text()
    until(other.classes.all)
    assert other.my_documents.load(pupil.id) == pupil


def test_a_pupil_is_handed_over_and_then_deleted_after_the_ten_year_warning(
    pupil, start, unlock, dialog, until, answer_file_dialog, tmp_path
):
    Store().save(tale := story())
    made = AutomaticBackups(Store()).run()
    desk = start()
    unlock(desk)
    desk.my_documents.show_dialog()
    listing = dialog(desk, "My documents")
    listing.search.setText(DETAIL)
    until(lambda: len(titles(listing)) == 1)
    answer_file_dialog(tmp_path / "pupil.lsbackup")
    press(listing, "Hand over…")
    asking = dialog(desk, "Hand over a pupil")
    fill(asking.passphrase, "for the next")
    asking.confirm.click()
    dialog(desk, "Hand over a pupil").confirm.click()
    press(listing, "Move to the bin")
    listing.tabs.setCurrentIndex(1)
    until(lambda: titles(listing))
    press(listing, "Delete the pupil for good…")
    warning = dialog(desk, "Delete a pupil for good")
    assert "ten years" in warning.words.text() and not warning.confirm.isEnabled()
    warning.promised.click()
    warning.confirm.click()
    until(lambda: not titles(listing))
    (backup := Archive(made)).unlock(RECOVERY_KEY)
    assert Store().ids() == [record.id for record in backup.records()] == [tale.id]
    assert restored(store_in(tmp_path / "next", "her own"), tmp_path / "pupil.lsbackup", "for the next").added == {
        pupil.id
    }
    assert files_showing(tmp_path, NAME, DETAIL) == []


@pytest.mark.parametrize("also", [False, True])
def test_plans_that_only_share_the_name_go_if_she_says_so(pupil, start, unlock, dialog, until, also):
    desk = start()
    unlock(desk)
    desk.my_documents.save(namesake := plan())
    until(lambda: len(desk.my_documents.entries) == 2)
    desk.my_documents.actions.do("delete_pupil", pupil.id)
    warning = dialog(desk, "Delete a pupil for good")
    assert warning.also.isVisible()
    warning.also.setChecked(also)
    warning.promised.click()
    warning.confirm.click()
    until(lambda: pupil.id not in Store().ids())
    assert (namesake.id not in Store().ids()) == also


def test_a_story_is_shared_and_added(desk, dialog, until, answer_file_dialog, tmp_path, qtbot):
    qtbot.keyClicks(desk.current.editor.text, "A fish.")
    mine = desk.document().id
    answer_file_dialog(tmp_path / "fish.lesson")
    choose(desk, "Share or hand over…")
    dialog(desk, "Share as a file").confirm.click()
    choose(desk, "Add a shared file…")
    until(lambda: desk.document().id != mine)
    assert [each.text for each in Store().all("story")] == ["A fish.", "A fish."]


def test_a_damaged_store_gets_the_offer_of_the_last_backup(start, dialog, until, qtbot):
    desk = start()
    qtbot.keyClicks(desk.current.editor.text, "Sam has a ship.")
    desk.shell.close()
    Store().database.path.write_bytes(os.urandom(9000))
    desk = start()
    qtbot.keyClicks(desk.current.editor.text, "Typed meanwhile.")
    press(dialog(desk, "Your documents need recovering"), "Restore the last backup")
    dialog(desk, "Restore")
    until(lambda: {each.text for each in Store().all("story")} == {"Sam has a ship.", "Typed meanwhile."})


def test_work_that_cannot_be_saved_is_kept_said_and_saved_when_the_drive_is_back(
    desk, dialog, until, qtbot, home, tmp_path
):
    qtbot.keyClicks(desk.current.editor.text, "One.")
    until(lambda: desk.my_documents.shelf.list.count())
    Store().database.path.rename(tmp_path / "away")
    qtbot.keyClicks(desk.current.editor.text, " Two.")
    until(lambda: "Not saved" in desk.my_documents.shelf.problem.text())
    assert not desk.shell.close()
    press(dialog(desk, "Close anyway?"), "Stay open")
    (tmp_path / "away").rename(Store().database.path)
    until(lambda: not desk.my_documents.shelf.problem.text())
    assert Store().all("story")[0].text == "One. Two."


def test_a_second_copy_says_so_and_does_not_open(dressed):
    said = []

    def close_the_message():
        box = QApplication.activeModalWidget()
        said.append(box.text())
        QMessageBox.defaultButton(box).click()

    assert claim_window(dressed)
    QTimer.singleShot(0, close_the_message)
    assert not claim_window(dressed)
    assert "already open" in said[0]


def test_pupil_text_is_copied_with_the_marks_that_keep_it_out_of_history(pupil, start, unlock, dialog, qtbot, until):
    def marked():
        return all(map(QApplication.clipboard().mimeData().hasFormat, PRIVATE_MARKS))

    desk = start()
    unlock(desk)
    desk.current.editor.text.insertPlainText("A story.")
    desk.current.editor.text.selectAll()
    desk.current.editor.text.copy()
    assert not marked()
    desk.my_documents.show_dialog()
    listing = dialog(desk, "My documents")
    listing.activateWindow()
    until(lambda: isinstance(QApplication.focusWidget(), QLineEdit))
    listing.search.setText(NAME)
    listing.search.selectAll()
    qtbot.keyClick(listing.windowHandle(), Qt.Key.Key_X, Qt.KeyboardModifier.ControlModifier)
    assert marked() and (QApplication.clipboard().text(), listing.search.text()) == (NAME, "")
    QApplication.clipboard().clear()


def test_exports_avoid_synced_folders_and_are_said_once_not_to_be_encrypted(start, dialog, tmp_path, monkeypatch):
    desk = start()
    desk.my_documents.exported()
    dialog(desk, "Exported files are not encrypted").confirm.click()
    desk.my_documents.exported()
    assert not any(each.isVisible() for each in desk.shell.findChildren(QDialog))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("LESSON_STUDIO_HOME", str(tmp_path / "OneDrive - School" / "Lesson Studio"))
    assert export_folder().parent == tmp_path


def test_the_window_is_killed_while_typing_and_reopens_its_text():
    run = subprocess.run([sys.executable, "-m", "tools.kill_window", "--kills", "4"], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


def test_both_passphrase_boxes_show_a_whole_passphrase(desk):
    login = LoginPart(keyring_works=False)
    SetUpDialog(desk.shell, "IEP", "IEP", login, RecoveryPart(new_recovery_key()), FolderPart()).open()
    laid_out(login.window())
    for box in (login.new_passphrase.first, login.new_passphrase.again):
        assert box.width() > box.fontMetrics().horizontalAdvance("●" * 12)
