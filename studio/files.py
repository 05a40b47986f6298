"""Writing a file whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from models.errors import StudioError

UNFINISHED = ".part"


def not_written(path: Path, error: OSError) -> StudioError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return StudioError(f"{path.name} was not saved because the disk is full: free some space or choose another.")
    if isinstance(error, PermissionError) and error.filename2:
        return StudioError(f"{path.name} is open in another program, such as Word: close it there and try again.")
    return StudioError(f"{path.name} cannot be written in {path.parent} ({error.strerror}): choose another place.")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is all on the disk. Any failure leaves what was there."""
    target = Path(os.path.realpath(path))
    unfinished = target.parent / f".{uuid4().hex[:12]}{UNFINISHED}"
    try:
        with unfinished.open("xb") as file:
            with suppress(OSError):  # a new file, or a USB stick that has no permissions to copy
                shutil.copymode(target, unfinished)
            yield file
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(target)
    except OSError as error:
        raise not_written(path, error) from None
    finally:
        with suppress(OSError):
            unfinished.unlink()


def save(data: bytes, path: Path) -> None:
    with replacing(path) as file:
        file.write(data)
