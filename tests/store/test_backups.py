import os
import random
import shutil
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.documents.classroom import Classroom
from models.errors import StudioError
from studio.store import archive, restoring
from studio.store.archive import Archive
from studio.store.backups import SET_ASIDE, AutomaticBackups, back_up, hand_over
from studio.store.documents import Store
from studio.store.errors import Damaged, Locked, NotSetUp
from studio.store.keys import new_recovery_key
from studio.store.sharing import add_shared, share
from tests.store.samples import (
    DETAIL,
    NAME,
    PASSPHRASE,
    RECOVERY_KEY,
    contents,
    files_showing,
    plan,
    restored,
    store_in,
    story,
)


@pytest.fixture
def clock(monkeypatch):
    """Names backups as if this many hours had passed."""
    strftime = time.strftime

    def set_to(hours):
        moment = time.localtime(time.mktime((2026, 1, 1, 0, 0, 0, 0, 0, -1)) + hours * 3600)
        monkeypatch.setattr(time, "strftime", lambda form: strftime(form, moment))

    return set_to


def ids_in(path):
    backup = Archive(path)
    backup.unlock(RECOVERY_KEY)
    return {record.id for record in backup.records()}


@pytest.mark.parametrize("secret", [PASSPHRASE, RECOVERY_KEY, "the file's own"])
def test_one_file_restores_everything_on_another_pc(store, tmp_path, secret):
    documents = [story(), plan(), Classroom(title="2B")]
    for document in documents:
        store.save(document)
    store.save(story("Later.", id=documents[0].id))
    store.set_binned(documents[2].id, True)
    assert back_up(store, tmp_path / "all", "the file's own") == 3
    assert all(record.body not in (tmp_path / "all").read_bytes() for record in store.records(store.ids()))
    restored(store_in(tmp_path / "other"), tmp_path / "all", secret)
    other = store_in(tmp_path / "other")
    other.vault.unlock(secret)
    assert other.entries() == store.entries()
    assert other.load(documents[1].id) == documents[1]
    assert other.versions(documents[0].id) == store.versions(documents[0].id)


def test_restoring_loses_nothing_that_is_there_and_adds_nothing_twice(store, tmp_path):
    other = store_in(tmp_path / "other", "another passphrase", new_recovery_key())
    older_here, newer_here, hers, his = story("hers 1"), story("his 1"), plan("林小華"), plan()
    other.save(older_here)
    for document in (story("his 2", id=older_here.id), newer_here, his):
        store.save(document)
    for document in (story("hers 2", id=newer_here.id), hers):
        other.save(document)
    back_up(store, tmp_path / "all")
    assert restored(other, tmp_path / "all").added == {older_here.id, his.id}
    assert restored(other, tmp_path / "all").added == set()
    for document, expected in ((older_here, ["his 2", "hers 1"]), (newer_here, ["hers 2", "his 1"])):
        assert [other.load(document.id, saved).text for saved in other.versions(document.id)] == expected
    other = store_in(tmp_path / "other")
    other.vault.unlock("another passphrase")
    assert (other.load(hers.id), other.load(his.id)) == (hers, his)


def test_restoring_into_closed_records_of_another_key_changes_nothing(store, tmp_path):
    store.save(plan())
    back_up(store, tmp_path / "all")
    store_in(tmp_path / "other", "another passphrase").save(plan("林小華"))
    before = contents(tmp_path / "other")
    with pytest.raises(Locked):
        restored(store_in(tmp_path / "other"), tmp_path / "all")
    assert contents(tmp_path / "other") == before


def test_an_empty_store_does_not_replace_a_backup_and_a_backup_does_not_replace_the_store(tmp_path):
    with pytest.raises(StudioError, match="nothing to back up"):
        back_up(Store(), tmp_path / "all")
    Store().save(story())
    with pytest.raises(StudioError, match="store itself"):
        back_up(Store(), Store().database.path)


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    store = store_in(folder, PASSPHRASE)
    store.save(story())
    store.save(plan())
    back_up(store, folder / "all")
    return folder, (folder / "all").read_bytes()


@given(st.integers(0, 10**6), st.integers(0, 10**6), st.binary(max_size=8))
def test_any_change_to_a_backup_is_refused_with_nothing_made(sample, place, cut, inserted):
    folder, data = sample
    place %= len(data)
    changed = data[:place] + inserted + data[place + (cut % 9 if cut % 2 else len(data)) :]
    if changed != data:
        (folder / "changed").write_bytes(changed)
        with pytest.raises(StudioError):
            restored(store_in(folder / "new"), folder / "changed", RECOVERY_KEY)
        assert not (folder / "new").exists()


@pytest.mark.parametrize(
    ("start", "size", "cause"),
    [
        (b"", 0, "not a Lesson Studio backup"),
        (b"PK\x03\x04", 500, "not a Lesson Studio backup"),
        (b"Lesson Studio backup 2\n", 500, "newer"),
        (b"Lesson Studio backup 1\n\x7f\xff\xff\xff", 2**30, "damaged"),
        (b"Lesson Studio backup 1\n", archive.BACKUP_LIMIT + 1, "over 2 GB"),
    ],
)
def test_what_is_not_a_backup_is_refused_by_its_cause(tmp_path, start, size, cause):
    (tmp_path / "file").write_bytes(start)
    os.truncate(tmp_path / "file", size)
    with pytest.raises(StudioError, match=cause):
        Archive(tmp_path / "file")


def test_a_hand_over_holds_one_pupil_and_nothing_of_her_key(store, tmp_path):
    first = plan(school_form="//server/form.docx")
    second = plan(pupil=first.pupil)
    store.save(plan(pupil=first.pupil.model_copy(update={"name": "A duplicate, renamed"})))
    for document in (plan(detail="寫錯了", id=first.id), first, second, plan("林小華"), story()):
        store.save(document)
    assert hand_over(store, first.id, tmp_path / "pupil", "for the next teacher") == 2
    for hers in (PASSPHRASE, RECOVERY_KEY):
        with pytest.raises(Locked):
            Archive(tmp_path / "pupil").unlock(hers, store.vault.key)
    with pytest.raises(NotSetUp):
        restored(store_in(tmp_path / "next"), tmp_path / "pupil", "for the next teacher")
    following = store_in(tmp_path / "next", "her own passphrase")
    restored(following, tmp_path / "pupil", "for the next teacher")
    assert following.all("iep") == [second, first.model_copy(update={"school_form": ""})]
    assert len(following.ids()) == 2 and following.entries("寫錯了") == [] and len(following.versions(first.id)) == 1


def test_a_worksheet_is_shared_as_a_plain_file_and_an_iep_never(store, tmp_path):
    store.save(document := story(classroom="2B"))
    share(document, tmp_path / "ship.lesson")
    assert document.text in (tmp_path / "ship.lesson").read_text(encoding="utf-8")
    added = add_shared(store, tmp_path / "ship.lesson")
    assert (added.text, added.classroom, len(store.ids())) == (document.text, None, 2)
    with pytest.raises(StudioError, match="never"):
        share(plan(), tmp_path / "pupil.lesson")
    for data in (plan().model_dump_json(), "[" * 100_000, "", '{"kind": "story"}'):
        (tmp_path / "bad.lesson").write_text(data, encoding="utf-8")
        with pytest.raises(StudioError, match="not a story"):
            add_shared(store, tmp_path / "bad.lesson")


@pytest.mark.parametrize("secret", [PASSPHRASE, RECOVERY_KEY])
def test_a_backup_made_while_records_are_closed_restores_on_a_wiped_pc(store, home, tmp_path, secret):
    store.save(document := plan())
    AutomaticBackups(store).choose(tmp_path / "stick")
    made = AutomaticBackups(Store()).run()
    assert AutomaticBackups(Store()).run() is None
    assert files_showing(tmp_path, NAME, DETAIL) == []
    shutil.rmtree(home)
    restored(wiped := Store(), made, secret)
    assert wiped.load(document.id) == document
    assert (AutomaticBackups(wiped).folder, AutomaticBackups(wiped).files()) == (tmp_path / "stick", [made])


def test_backups_are_known_again_by_their_key_when_the_note_of_their_folder_is_lost(store, home, tmp_path):
    store.save(plan())
    AutomaticBackups(store).choose(tmp_path / "stick")
    made = AutomaticBackups(store).run()
    (home / "backups.json").write_bytes(b"\0")
    AutomaticBackups(store).choose(tmp_path / "stick")
    assert AutomaticBackups(store).files() == [made]


def test_backups_roll_and_leave_a_colleagues_alone(tmp_path, clock):
    mine, hers = AutomaticBackups(Store()), AutomaticBackups(store_in(tmp_path / "her PC"))
    for backups in (mine, hers):
        backups.choose(tmp_path / "staff")
    clock(0)
    store_in(tmp_path / "her PC").save(story())
    her_file = hers.run()
    for hours in [*range(0, 70 * 24, 5 * 24), *range(70 * 24, 70 * 24 + 8)]:
        clock(hours)
        Store().save(story())
        mine.run()
    days = [path.name[19:24] for path in mine.files()]
    assert days == ["03-12"] * 5 + ["03-07", "03-02", "02-25", "02-20", "02-15", "02-10", "01-31"]
    assert her_file.exists()


def test_deleting_a_pupil_removes_every_version_from_the_store_and_every_automatic_backup(store, tmp_path, clock):
    backups, first, other = AutomaticBackups(store), plan(detail=os.urandom(20_000).hex()), plan("林小華")
    second, sealed = plan(pupil=first.pupil), []
    for hour, document in enumerate((other, first, second, first.model_copy(update={"pass_mark": "50"}))):
        store.save(document)
        sealed += [record.body for record in store.records([first.id, second.id])]
        clock(hour)
        backups.run()
        backups.choose(tmp_path / f"folder {hour % 2}")
    store.set_binned(second.id, True)
    (tmp_path / "folder 0").rename(tmp_path / "pulled out")
    assert backups.delete_plans([each.id for each in store.records_of_pupil(first.id)]) == [tmp_path / "folder 0"]
    (tmp_path / "pulled out").rename(tmp_path / "folder 0")
    clock(9)
    AutomaticBackups(Store()).run()
    assert [ids_in(path) for path in backups.files()] == [{other.id}] * 5
    left = store.database.path.read_bytes()
    assert not any(body[at : at + 24] in left for body in sealed for at in range(0, len(body) - 24, 200))
    assert store.all("iep") == [other]


@pytest.mark.parametrize("damage", ["header", "page", "cut", "emptied", "removed"])
def test_a_damaged_store_is_noticed_spoils_no_backup_and_is_restored(store, home, damage):
    for document in (pupil := plan(), *(story(os.urandom(3000).hex()) for _ in range(9))):
        store.save(document)
    made = AutomaticBackups(store).run()
    store.save(story("after the backup"))
    path, good = store.database.path, made.read_bytes()
    data = path.read_bytes()
    noise = random.Random(1).randbytes(4096)
    broken = {"header": noise + data[4096:], "page": data[:20480] + noise + data[24576:], "cut": data[:9000]}
    path.write_bytes(broken.get(damage, b""))
    if damage == "removed":
        path.unlink()
    with pytest.raises(Damaged):
        restoring.check(Store())
    with pytest.raises(StudioError):
        AutomaticBackups(store).run()
    assert AutomaticBackups(Store()).latest() == made and made.read_bytes() == good
    result = restored(again := Store(), made)
    restoring.check(again)
    assert again.load(pupil.id) == pupil and len(again.all("story")) >= 9
    assert damage == "removed" or result.set_aside.read_bytes() == broken.get(damage, b"")
    AutomaticBackups(again).delete_plans([pupil.id])
    assert not list(home.glob(SET_ASIDE))


@pytest.mark.parametrize("with_backup", [True, False])
def test_work_since_the_backup_is_taken_from_the_damaged_file(store, with_backup):
    store.save(story())
    made = AutomaticBackups(store).run()
    later = [plan(), story("after the backup")]
    for document in (*later, story(os.urandom(40_000).hex())):
        store.save(document)
    data = store.database.path.read_bytes()
    store.database.path.write_bytes(data[:-12288] + bytes(4096) + data[-8192:])
    restored(Store(), made) if with_backup else restoring.start_again(Store())
    again = Store()
    restoring.check(again)
    again.vault.unlock(PASSPHRASE)
    assert [again.load(document.id) for document in later] == later
