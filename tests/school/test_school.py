import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from exporters.school_form import EXAMPLE
from models.documents.iep import Iep
from models.errors import StudioError
from models.language import catalogue
from models.language.fetch import fetch
from models.language.runtime import Runtime
from models.school import school
from studio import folders


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "big5"])
def test_the_file_is_read_however_notepad_saved_it(settle, tmp_path, encoding):
    settle("Downloads = false\r\nlists = '學校的英語單字表'\r\n", encoding)
    assert (school().downloads, school().lists) == (False, tmp_path / "學校的英語單字表")


def test_each_user_gets_her_own_data_folder_and_the_variable_still_wins(settle, tmp_path, home, monkeypatch):
    settle("data = 'staff/$ACCOUNT'")
    assert folders.home() == home
    monkeypatch.delenv("LESSON_STUDIO_HOME")
    monkeypatch.setenv("ACCOUNT", "lin")
    assert folders.home() == tmp_path / "staff/lin"


def test_a_portable_copy_keeps_its_data_beside_itself_and_obeys_the_pc(settle, tmp_path, monkeypatch):
    settle("downloads = false\ndata = 'elsewhere'")
    stick = tmp_path / "stick"
    stick.mkdir()
    (stick / "settings.toml").write_text("data = 'data'")
    monkeypatch.delenv("LESSON_STUDIO_HOME")
    monkeypatch.setenv("LESSON_STUDIO_PACKAGE", str(stick))
    assert (folders.home(), school().downloads) == (stick / "data", False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("download = false", "sets download,"),
        ("downloads = 'no'", "true or false"),
        ('data = "C:\\Users"', "single quotes"),
        ('data = "D:\\teachers"', "single quotes"),
        ("form = 3", "must be a path"),
    ],
)
def test_a_mistake_is_named_and_never_passed_over(settle, text, cause):
    settle(text)
    with pytest.raises(StudioError, match=cause):
        school()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["", "data = ", "downloads = ", "[models]\n"]), st.text(max_size=20))
def test_any_text_gives_settings_or_a_message_that_names_the_file(settle, start, rest):
    settle(start + rest)
    try:
        assert school().downloads in (True, False)
    except StudioError as error:
        assert "settings.toml" in str(error)


def test_downloads_off_touches_nothing(settle, home):
    settle("downloads = false")
    with pytest.raises(StudioError, match="switched off"):
        list(fetch(Runtime(home), "starter"))
    assert not home.exists()


def test_a_shared_model_is_used_and_cannot_be_removed(settle, tmp_path, home, small_model):
    settle("models = 'share'")
    assert catalogue.installed(home) == []
    (tmp_path / "share").mkdir()
    (tmp_path / "share" / small_model.name).symlink_to(small_model)
    assert catalogue.find_chat(home, None).path == tmp_path / "share" / small_model.name
    with pytest.raises(StudioError, match="only IT"):
        catalogue.remove(home, small_model.stem)


def test_a_new_plan_takes_the_schools_form_and_she_can_still_choose_the_standard_one(settle, tmp_path):
    settle("form = 'form.docx'")
    shutil.copy(EXAMPLE, tmp_path / "form.docx")
    assert Iep().school_form == str(tmp_path / "form.docx")
    assert Iep.model_validate_json(Iep(school_form="").model_dump_json()).school_form == ""
