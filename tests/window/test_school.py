import pytest
from PySide6.QtWidgets import QMessageBox

from models.errors import StudioError
from studio.window.store.claim import claim_window


@pytest.fixture
def settings(tmp_path, monkeypatch):
    monkeypatch.setenv("LESSON_STUDIO_SETTINGS", str(tmp_path / "settings.toml"))
    return tmp_path / "settings.toml"


def test_the_schools_list_is_a_class_until_she_makes_it_her_own(settings, tmp_path, start):
    settings.write_text("lists = 'lists'")
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists/Book 5.txt").write_text("volcano\n")
    desk = start()
    (book,) = desk.classes.all()
    assert book.title == "Book 5"
    desk.classes.put(book.model_copy(update={"names": ["Mei"]}))
    desk.shell.close()
    assert [(each.title, each.names) for each in start().classes.all()] == [("Book 5", ["Mei"])]


def test_a_mistake_in_the_settings_is_shown_where_there_is_no_console(settings, dressed, monkeypatch):
    settings.write_text("download = false")
    shown = []
    monkeypatch.setattr(QMessageBox, "critical", lambda *said: shown.append(said[-1]))
    with pytest.raises(StudioError):
        claim_window(dressed)
    assert "sets download," in shown[0]
