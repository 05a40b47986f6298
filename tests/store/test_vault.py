import sqlite3
from contextlib import closing

import keyring
import pytest

from studio.store.documents import Store
from studio.store.errors import Damaged, Locked, NoKeyring
from studio.store.keys import SERVICE, keyring_works, new_recovery_key
from tests.store.samples import PASSPHRASE, RECOVERY_KEY, contents, files_showing, plan, store_in


def opens(secret=""):
    try:
        Store().vault.unlock(secret)
    except Locked:
        return False
    return True


def secrets_held():
    return list(keyring.get_keyring().get_preferred_collection().search_items({"service": SERVICE}))


def test_the_passphrase_and_the_recovery_key_open_it_as_people_type_them(store, home):
    assert opens(PASSPHRASE) and opens(RECOVERY_KEY)
    assert opens("綠色的\u3000ｔｅａｐｏｔ ４２ ")
    assert opens(" oalbc defgh jkmnp qrstv wxyz2 34567\n")
    assert not opens() and not opens("teapot") and not opens(new_recovery_key())
    assert files_showing(home, PASSPHRASE, RECOVERY_KEY) == []
    assert store.vault.key not in store.database.path.read_bytes()


def test_a_real_keyring_opens_it_with_nothing_typed(secret_service, home):
    assert keyring_works() and not secrets_held()
    store_in(home, "").save(document := plan())
    again = Store()
    again.vault.unlock()
    assert again.load(document.id) == document


def test_with_the_keyring_entry_gone_the_data_is_untouched_and_the_recovery_key_opens_it(secret_service, home):
    store_in(home, "").save(document := plan())
    secrets_held()[0].delete()
    before, store = contents(home), Store()
    with pytest.raises(Locked, match="recovery key"):
        store.vault.unlock()
    with pytest.raises(Locked, match="already have a key"):
        store.vault.set_up(new_recovery_key())
    assert contents(home) == before and not secrets_held()
    store.vault.unlock(RECOVERY_KEY)
    assert store.load(document.id) == document
    assert store.vault.renew_keyring() and opens()


def test_a_shared_login_takes_the_key_out_of_the_keyring(secret_service, home):
    store = store_in(home, "")
    store.vault.protect(PASSPHRASE)
    assert not secrets_held() and not opens()
    assert opens(PASSPHRASE) and opens(RECOVERY_KEY)
    store.vault.protect()
    assert opens() and not opens(PASSPHRASE)


@pytest.mark.parametrize("backend", ["null", "fail"])
def test_without_a_working_keyring_nothing_is_made_until_there_is_a_passphrase(use_keyring, backend, home):
    use_keyring(backend)
    assert not keyring_works()
    with pytest.raises(NoKeyring):
        store_in(home, "")
    assert not home.exists()
    store_in(home, PASSPHRASE)
    assert opens(PASSPHRASE)


def test_a_new_recovery_key_replaces_the_old(store):
    store.vault.replace_recovery_key(key := new_recovery_key())
    assert opens(key) and opens(PASSPHRASE) and not opens(RECOVERY_KEY)


def test_no_new_key_is_made_over_records_whose_key_row_is_lost(store):
    store.save(plan())
    with closing(sqlite3.connect(store.database.path)) as connection, connection:
        connection.execute("DELETE FROM keys")
    with pytest.raises(Damaged):
        Store().vault.set_up(RECOVERY_KEY, PASSPHRASE)
