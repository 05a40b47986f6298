"""Faults of the disk and the process."""

import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from itertools import count

import pytest

from models.errors import StudioError
from studio.store import restoring
from studio.store.backups import AutomaticBackups, back_up
from studio.store.documents import Store
from tests.store.samples import contents, plan, restored, story

ON_A_SMALL_DISK = """
import os, pathlib, subprocess, pytest
from models.errors import StudioError
from studio.store.backups import back_up
from studio.store.documents import Store
from tests.store.samples import story

store = Store()
def mount(*options): subprocess.run(["mount", *options, store.folder], check=True)
def refused(cause, act):
    with pytest.raises(StudioError, match=cause):
        act()
    store.database.check()
    assert Store().load(first.id) == first

mount("-t", "tmpfs", "-o", "size=400k", "tmpfs")
store.save(first := story(os.urandom(20_000).hex()))
back_up(store, copy := store.folder / "copy")
good, longer = copy.read_bytes(), story(os.urandom(30_000).hex(), id=first.id)
filler = store.folder / "filler"
filler.write_bytes(bytes(os.statvfs(store.folder).f_bavail * 4096 - 8192))
refused("is full", lambda: store.save(longer))
refused("is full", lambda: back_up(store, copy))
filler.unlink()
mount("-o", "remount,bind,ro")
refused("read-only", lambda: store.save(longer))
refused("Read-only", lambda: back_up(store, copy))
mount("-o", "remount,bind,rw")
store.save(longer)
assert Store().load(first.id) == longer and copy.read_bytes() == good
assert sorted(os.listdir(store.folder)) == ["copy", "documents.sqlite"]
"""


def test_a_full_disk_and_a_read_only_folder_are_named_lose_nothing_and_pass(needs, home):
    home.mkdir()
    needs("unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "tmpfs", str(home))
    subprocess.run(["unshare", "--map-root-user", "--mount", sys.executable, "-c", ON_A_SMALL_DISK], check=True)


def test_a_newer_store_is_refused_untouched(store, home, tmp_path):
    store.save(story())
    back_up(store, tmp_path / "all")
    with closing(sqlite3.connect(store.database.path)) as connection:
        connection.execute("PRAGMA user_version = 2")
    before = contents(home)
    for act in (Store.entries, lambda each: each.save(story()), lambda each: restored(each, tmp_path / "all")):
        with pytest.raises(StudioError, match="newer"):
            act(Store())
    assert contents(home) == before


def test_no_new_store_takes_the_place_of_one_whose_drive_is_away(home, tmp_path):
    store = Store()
    store.save(first := story())
    home.rename(tmp_path / "pulled out")
    with pytest.raises(StudioError, match="drive is away"):
        store.save(second := story())
    assert not home.exists()
    (tmp_path / "pulled out").rename(home)
    store.save(second)
    assert store.all("story") == [second, first]


def test_a_stick_pulled_in_the_middle_of_a_save_holds_a_whole_store(home, tmp_path):
    store = Store()
    store.save(first := story(os.urandom(50_000).hex()))
    whole = store.database.path.read_bytes()
    with store.database.writing() as connection:
        connection.execute("PRAGMA cache_size = 1")
        connection.execute("UPDATE versions SET body = randomblob(900000)")
        shutil.copytree(home, tmp_path / "as it was pulled")
    path = tmp_path / "as it was pulled" / store.database.path.name
    assert path.read_bytes() != whole
    restoring.check(Store(path))
    assert Store(path).all("story") == [first]


def test_a_folder_with_the_signs_of_an_address_in_its_name_works(tmp_path):
    path = tmp_path / "100% #1 a?mode=ro" / "documents.sqlite"
    Store(path).save(document := story())
    assert path.exists() and Store(path).all("story") == [document]


def test_200_kills_while_saving_and_backing_up_lose_no_finished_save(store):
    chance, pupil, tale = random.Random(7), plan(detail=os.urandom(20_000).hex(), pass_mark="0"), story("0")
    store.save(pupil)
    store.save(tale)
    finished = in_a_save = 0
    for _ in range(200):
        listening, telling = os.pipe()
        if not (child := os.fork()):
            try:
                for number in count(finished + 1):
                    store.save(tale.model_copy(update={"text": str(number)}))
                    store.save(pupil.model_copy(update={"pass_mark": str(number)}))
                    os.write(telling, b".")
                    if number % 10 == 0:
                        AutomaticBackups(store).run()
            finally:
                os._exit(1)
        os.close(telling)
        with os.fdopen(listening, "rb") as told:
            assert told.read(1)
            time.sleep(chance.uniform(0, 0.03))
            os.kill(child, signal.SIGKILL)
            assert os.waitpid(child, 0)[1] == signal.SIGKILL
            finished += 1 + len(told.read())
        in_a_save += (store.folder / "documents.sqlite-journal").exists()
        restoring.check(Store())
        assert int(Store().load(tale.id).text) - finished in (0, 1)
        assert int(store.load(pupil.id).pass_mark) - finished in (0, 1)
    assert in_a_save > 0
    assert AutomaticBackups(store).latest() == AutomaticBackups(store).files()[0]
