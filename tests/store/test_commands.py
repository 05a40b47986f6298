import json
import re

import pytest

from studio.store.documents import Store
from tests.store.samples import DETAIL, NAME, PASSPHRASE, RECOVERY_KEY, contents, files_showing, plan, story

INTERVIEW = f"老師：請問{NAME}最近怎麼樣？\n媽媽：他{DETAIL}。他上課坐不住，大概五分鐘就會離開座位。\n"


@pytest.fixture
def interview(tmp_path_factory):
    path = tmp_path_factory.mktemp("given") / "interview.txt"
    path.write_text(INTERVIEW, encoding="utf-8")
    return path


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def refused(result, cause):
    return result.returncode == 2 and len(result.stderr.splitlines()) == 1 and cause in result.stderr


def test_commands_store_nothing_unless_told(command, home, interview):
    assert command("documents", "list").returncode == command("iep", interview).returncode == 0
    assert refused(command("iep", interview, "--save"), "LESSON_STUDIO_PASSPHRASE")
    assert refused(command("documents", "show", "nothing"), "No saved document")
    assert not home.exists()


def test_an_iep_is_saved_backed_up_and_restored_with_no_pupil_text_left_on_disk(
    command, tmp_path, interview, monkeypatch
):
    for name in ("HOME", "TMPDIR", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    saving = ("iep", interview, "--pupil", NAME, "--save", "--json")
    first, second = command(*saving, passphrase=PASSPHRASE), command(*saving, passphrase=PASSPHRASE)
    (recovery_key,) = re.findall(r"(?:\w{5}-){5}\w{5}", first.stderr + second.stderr)
    assert command("backup", tmp_path / "all", passphrase=PASSPHRASE).returncode == 0
    other = tmp_path / "other"
    assert refused(command("restore", tmp_path / "all", home=other, passphrase="wrong"), "does not open")
    assert refused(command("restore", tmp_path / "all", home=other), "LESSON_STUDIO_PASSPHRASE")
    assert not other.exists()
    assert command("restore", tmp_path / "all", home=other, passphrase=recovery_key).returncode == 0
    listed = objects(command("documents", "list", "--json", home=other, passphrase=PASSPHRASE))
    assert [(set(each), each["kind"]) for each in listed] == [({"id", "kind", "title"}, "iep")] * 2
    (shown,) = objects(command("documents", "show", listed[1]["id"], "--json", home=other, passphrase=recovery_key))
    assert NAME in shown["title"] and shown["needs"] == objects(first)[0]["needs"] != []
    assert files_showing(tmp_path, NAME, DETAIL, "離開座位") == []
    assert NAME not in first.stderr


def test_locked_records_are_refused_untouched_and_stories_are_still_given(command, store, home, interview):
    store.save(pupil := plan())
    store.save(tale := story())
    before = contents(home)
    listed = command("documents", "list", "--json")
    assert refused(listed, "locked") and objects(listed) == [{"id": tale.id, "kind": "story", "title": tale.title}]
    assert objects(command("documents", "show", tale.id, "--json"))[0]["text"] == tale.text
    assert refused(command("documents", "show", pupil.id, passphrase="wrong"), "neither")
    assert refused(command("iep", interview, "--save", passphrase="wrong"), "neither")
    assert contents(home) == before


def test_a_keyring_store_is_backed_up_under_a_passphrase(secret_service, command, interview, tmp_path):
    assert command("iep", interview, "--save").returncode == 0
    assert command("backup", tmp_path / "all", passphrase="for the file").returncode == 0
    assert command("restore", tmp_path / "all", home=tmp_path / "other", passphrase="for the file").returncode == 0
    assert len(objects(command("documents", "list", "--json", home=tmp_path / "other"))) == 1


def test_a_pupil_is_handed_over_and_a_story_shared(command, store, tmp_path):
    store.save(pupil := plan())
    store.save(tale := story())
    handing, following = ("documents", "hand-over", pupil.id, tmp_path / "pupil"), tmp_path / "next"
    assert refused(command(*handing, passphrase=PASSPHRASE), "LESSON_STUDIO_BACKUP_PASSPHRASE")
    assert command(*handing, passphrase=PASSPHRASE, backup_passphrase="told").returncode == 0
    taken = command("restore", tmp_path / "pupil", home=following, passphrase="hers", backup_passphrase="told")
    assert "Recovery key" in taken.stderr
    command("documents", "share", tale.id, tmp_path / "ship.lesson")
    command("documents", "add", tmp_path / "ship.lesson", home=following)
    listed = objects(command("documents", "list", "--json", home=following, passphrase="hers"))
    assert [each["kind"] for each in listed] == ["story", "iep"]


def test_a_damaged_store_names_the_backup_that_restores_it(command, store, interview):
    command("iep", interview, "--save", passphrase=PASSPHRASE)
    store.database.path.write_bytes(b"not a database" * 999)
    listed = command("documents", "list")
    assert refused(listed, "lesson-studio restore")
    assert command("restore", listed.stderr.split('"')[1], passphrase=RECOVERY_KEY).returncode == 0
    assert Store().pupil_records() == 1
