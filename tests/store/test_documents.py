import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from models.documents.classroom import Classroom, ListedWord
from models.documents.ladders import Ladder, OwnLadders
from models.documents.text import Dialogue, Turn
from models.errors import StudioError
from studio.store import documents
from studio.store.documents import Store
from studio.store.errors import Damaged, Locked
from studio.store.records import DOCUMENT_LIMIT
from tests.store.samples import DETAIL, NAME, PASSPHRASE, RECOVERY_KEY, files_showing, plan, restored, store_in, story

FIXTURES = Path(__file__).parents[1] / "fixtures"


def texts(store, document):
    return [store.load(document.id, saved).text for saved in store.versions(document.id)]


def test_reading_makes_nothing_on_disk(home):
    assert Store().entries() == Store().all("class") == []
    assert not home.exists()


def test_every_kind_comes_back_as_it_was_saved(store):
    kinds = [
        story(),
        Dialogue(level="cn:L1", turns=[Turn(speaker="Ann", text="Hi!")]),
        Classroom(title="2B", words=[ListedWord(word="apple", unit=1, gloss="蘋果")]),
        OwnLadders(ladders=[Ladder(domain="math")]),
        plan(),
    ]
    for document in kinds:
        store.save(document)
    again = Store()
    again.vault.unlock(PASSPHRASE)
    assert [again.load(document.id) for document in kinds] == kinds


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(), st.text())
def test_any_text_comes_back_and_is_found(title, text):
    document = story(text, title=title)
    Store().save(document)
    assert Store().load(document.id) == document
    assert document.id in [entry.id for entry in Store().entries(text)]


def test_half_a_character_does_not_stop_a_save():
    document = story().model_copy(update={"text": "a\ud83db", "title": "\ud83d"})
    Store().save(document)
    assert Store().load(document.id).text == "a\ufffdb"


def test_stories_need_no_key_beside_closed_pupil_records(store):
    store.save(secret := plan())
    closed = Store()
    closed.save(document := story())
    assert [entry.id for entry in closed.entries()] == [document.id]
    assert closed.entries(NAME) == []
    for refused in (lambda: closed.load(secret.id), lambda: closed.save(plan())):
        with pytest.raises(Locked):
            refused()


def test_pupil_text_and_titles_are_encrypted_not_just_compressed(store, home):
    store.save(document := plan(title=f"{NAME}的計畫"))
    assert files_showing(home, NAME, DETAIL, document.pupil.id) == []
    with closing(sqlite3.connect(store.database.path)) as connection, connection:
        connection.execute("UPDATE documents SET kind = 'story'")
    assert [entry.title for entry in Store().entries()] == ["?"]
    with pytest.raises(Damaged):
        Store().load(document.id)


def test_search_finds_words_in_any_order_width_and_case_but_not_field_names(store):
    store.save(fish := story("A fish is in the shop."))
    store.save(pupil := plan())
    for words, expected in (
        ("ＳＨＯＰ fish", [fish.id]),
        ("癲癇", [pupil.id]),
        ("lesson", []),
        ("%", []),
        ("' OR 1", []),
    ):
        assert [entry.id for entry in store.entries(words)] == expected


def test_typing_shares_a_version_but_the_first_draft_and_a_large_cut_do_not():
    store, document = Store(), story("First")
    long = "Sam has a ship. " * 10
    for text in ("First", "First a", "First ab", long, long, ""):
        store.save(document.model_copy(update={"text": text}))
    assert texts(store, document) == ["", long, "First"]


def test_two_copies_of_the_app_do_not_write_over_each_other():
    one, other, document = Store(), Store(), story("0")
    for store, text in ((one, "0"), (one, "mine"), (other, "hers"), (one, "mine again")):
        store.save(document.model_copy(update={"text": text}))
    assert texts(one, document) == ["mine again", "hers", "mine", "0"]


def test_a_clock_set_back_does_not_hide_new_work(monkeypatch):
    Store().save(document := story("old"))
    monkeypatch.setattr(time, "time", lambda: 1000.0)
    Store().save(document.model_copy(update={"text": "new"}))
    assert texts(Store(), document) == ["new", "old"]


def test_old_versions_thin_out_to_one_a_day(monkeypatch):
    store, document, start = Store(), story(), time.mktime((2026, 3, 1, 9, 0, 0, 0, 0, -1))
    for day in range(40):
        for hour in range(4):
            monkeypatch.setattr(time, "time", lambda at=start + day * 86400 + hour * 3600: at)
            store.save(document.model_copy(update={"text": f"{day} {hour}"}))
    kept = texts(store, document)
    assert kept[documents.RECENT_VERSIONS :] == [f"{day} 3" for day in range(34, 4, -1)] + ["0 0"]


def test_the_bin_gives_back_and_a_duplicate_is_its_own_document():
    store = Store()
    store.save(document := story())
    copy = store.duplicate(document.id)
    store.set_binned(document.id, True)
    assert store.all("story") == [copy]
    store.set_binned(document.id, False)
    assert [(each.title, each.text) for each in store.all("story")] == [
        ("The Ship (2)", document.text),
        ("The Ship", document.text),
    ]


def test_a_document_past_the_limit_is_refused_and_the_saved_one_stays():
    Store().save(document := story("word " * 200_000))
    with pytest.raises(StudioError, match="32 MB"):
        Store().save(document.model_copy(update={"text": "a" * DOCUMENT_LIMIT}))
    assert Store().load(document.id) == document


def test_a_document_from_a_newer_app_is_refused():
    Store().save(document := story(version=2))
    with pytest.raises(StudioError, match="newer"):
        Store().load(document.id)


@pytest.mark.parametrize("secret", [PASSPHRASE, RECOVERY_KEY])
def test_a_version_1_store_and_backup_still_open(tmp_path, secret):
    shutil.copy(FIXTURES / "store-v1.sqlite", tmp_path / "documents.sqlite")
    old, fresh = store_in(tmp_path), Store()
    old.vault.unlock(secret)
    restored(fresh, FIXTURES / "backup-v1.lsbackup", secret)
    for store in (old, fresh):
        assert sorted(entry.kind for entry in store.entries()) == ["class", "dialogue", "iep", "ladders", "story"]
        assert DETAIL in store.all("iep")[0].transcripts[0].text
        assert texts(store, store.all("story")[0]) == ["Sam has a big ship.", "Sam has a ship."]
        assert store.all("class")[0].words[0].gloss == "蘋果"
        assert store.load(next(entry.id for entry in store.entries() if entry.binned)).text == "Ann: Hi!"
