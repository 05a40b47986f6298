"""What a GGUF file says of itself, read without loading it. The gguf package's reader takes seconds a file."""

import hashlib
import math
import mmap
import struct
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from models.errors import StudioError

_SCALARS = dict(enumerate("BbHhIif?")) | {10: "Q", 11: "q", 12: "d"}
_STRING, _ARRAY = 8, 9
_FINGERPRINTED = "output_norm.weight"


@dataclass(frozen=True)
class Header:
    fields: dict[str, Any]
    complete: bool
    parameters: int = 0
    fingerprint: str = ""
    """The same for every quantisation of one model, as the last norm's weights are never quantised."""


class _Cursor:
    def __init__(self, data: mmap.mmap) -> None:
        self.data, self.at = data, 4

    def number(self, code: str) -> Any:
        (value,) = struct.unpack_from("<" + code, self.data, self.at)
        self.at += struct.calcsize(code)
        return value

    def string(self) -> str:
        size = self.number("Q")
        self.at += size
        return self.data[self.at - size : self.at].decode(errors="replace")

    def value(self, kind: int) -> Any:
        """Arrays are passed over."""
        if kind != _ARRAY:
            return self.string() if kind == _STRING else self.number(_SCALARS[kind])
        item, count = self.number("I"), self.number("Q")
        if item == _STRING:
            size = struct.Struct("<Q").unpack_from
            for _ in range(count):
                self.at += 8 + size(self.data, self.at)[0]
        else:
            self.at += count * struct.calcsize(_SCALARS[item])
        return None


def read_header(path: Path) -> Header:
    try:
        status = path.stat()
        return _read(path, status.st_size, status.st_mtime_ns)
    except OSError as error:
        raise StudioError(f"The model file {path} cannot be read: {error.strerror}.") from error


@lru_cache(maxsize=64)
def _read(path: Path, size: int, _changed: int) -> Header:
    with path.open("rb") as file:
        if file.read(4) != b"GGUF":
            raise StudioError(f"{path.name} is not a GGUF model file.")
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            try:
                return _parse(_Cursor(data), size)
            except (struct.error, KeyError, OverflowError, ValueError, TypeError, ZeroDivisionError):
                return Header({}, complete=False)


def _parse(cursor: _Cursor, size: int) -> Header:
    from gguf import GGML_QUANT_SIZES

    _version, tensor_count, field_count = cursor.number("I"), cursor.number("Q"), cursor.number("Q")
    fields = {cursor.string(): cursor.value(cursor.number("I")) for _ in range(field_count)}
    extents, parameters = {}, 0
    for _ in range(tensor_count):
        name = cursor.string()
        count = math.prod(cursor.number("Q") for _ in range(cursor.number("I")))
        block, block_bytes = GGML_QUANT_SIZES.get(cursor.number("I"), (8, 1))
        offset = cursor.number("Q")
        extents[name] = offset, offset + count // block * block_bytes
        parameters += count
    alignment = fields.get("general.alignment", 32)
    base = math.ceil(cursor.at / alignment) * alignment
    start, end = max(extents.values())
    # Windows gives a copy its full size at once, so an interrupted one ends in zeros.
    complete = base + end <= size and any(cursor.data[base + max(start, end - 65536) : base + end])
    start, end = extents.get(_FINGERPRINTED, (0, 0))
    return Header(fields, complete, parameters, fingerprint(cursor.data[base + start : base + end]))


def fingerprint(norm_weights: bytes) -> str:
    return hashlib.sha256(norm_weights).hexdigest()[:16]
