"""The classes that a school gives every teacher."""

from contextlib import suppress
from pathlib import Path
from uuid import NAMESPACE_URL, uuid5

from models.documents.classroom import Classroom
from models.errors import StudioError
from models.school import files_in, school
from studio.store.sharing import ENDING, read_shared


def list_files() -> list[Path]:
    endings = (ENDING, ".txt", ".csv", ".tsv", ".xlsx", ".docx")
    files = files_in(school().lists, "*")
    return [path for path in files if path.suffix.lower() in endings and not path.name.startswith(("~$", "."))]


def read_class(path: Path) -> Classroom:
    """A shared class, or a word list. Its id comes from the file's name, so that her documents find it again."""
    from models.vocabulary.lists import read_list

    shared = read_shared(path) if path.suffix.lower() == ENDING else Classroom(title=path.stem, words=read_list(path))
    if not isinstance(shared, Classroom):
        raise StudioError(f"{path.name} is not a class.")
    shared.id = uuid5(NAMESPACE_URL, path.name).hex
    return shared


def school_classes() -> list[Classroom]:
    classes = []
    for path in list_files():
        with suppress(StudioError):  # `doctor` tells IT; a teacher could do nothing about it
            classes.append(read_class(path))
    return classes
