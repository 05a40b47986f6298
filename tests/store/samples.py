"""Documents for the store's tests. The pupils are made up."""

from models.documents.finding import Transcript
from models.documents.iep import Iep, Pupil
from models.documents.text import Story
from studio.store.archive import Archive
from studio.store.documents import Store
from studio.store.restoring import restore

RECOVERY_KEY = "0A1BC-DEFGH-JKMNP-QRSTV-WXYZ2-34567"
PASSPHRASE = "綠色的 teapot 42"
NAME, DETAIL = "歐陽堃喆", "每天早上要吃抗癲癇的藥"


def story(text="Sam has a ship.", **fields):
    return Story(lesson="ufli:45", text=text, **{"title": "The Ship", **fields})


def plan(name=NAME, detail=DETAIL, **fields):
    transcript = Transcript(name=f"{name}訪談", text=f"媽媽：{name}{detail}。")
    return Iep(**{"pupil": Pupil(name=name), "transcripts": [transcript], **fields})


def store_in(folder, passphrase=None, recovery_key=RECOVERY_KEY):
    store = Store(folder / "documents.sqlite")
    if passphrase is not None:
        store.vault.set_up(recovery_key, passphrase)
    return store


def restored(store, path, secret=PASSPHRASE):
    archive = Archive(path)
    archive.unlock(secret)
    return restore(store, archive)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and not path.is_symlink()}


def files_showing(folder, *texts):
    """The files that hold any of these texts in the clear, in their names or in any usual encoding."""
    forms = [text.encode(code, "ignore") for text in texts for code in ("utf-8", "utf-16-le", "utf-16-be", "gbk")]
    forms += [text.encode("unicode_escape") for text in texts]
    forms += ["".join(f"\\x{ord(letter):x}" for letter in text).encode() for text in texts]
    return [path for path, data in contents(folder).items() if any(form in data + bytes(path) for form in forms)]
