"""Opening a teacher's file: text in any usual encoding, Word or Excel, within stated limits."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.parsers import expat

from models.errors import StudioError

MEGABYTE = 1024 * 1024
TEXT_LIMIT = 2_000_000
"""Characters: about 350,000 English words."""
FILE_LIMIT = 100 * MEGABYTE
"""A Word file may hold photographs, which are never unpacked."""
UNPACKED_LIMIT = 200 * MEGABYTE
MARKUP_LIMIT = 50 * MEGABYTE
TAG_LIMIT = 3_000_000
MEMBER_LIMIT = 5_000
ROW_LIMIT = 100_000
COLUMN_LIMIT = 100

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "big5hkscs", "gb18030", "cp1252")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_RESAVE = "open it and save it as a Word document (.docx), an Excel workbook (.xlsx) or plain text (.txt)"


def read_text(path: Path, limit: int = TEXT_LIMIT) -> str:
    """The text of a file, with its line ends as they are. A table gives a line a row, with tabs between cells."""
    data = _read_bytes(path)
    if data.startswith(_ZIP):
        text = "\n".join("\t".join(row).rstrip("\t") for row in _office_rows(data, path.name, limit))
    else:
        text = decode(data, path.name, limit)
    if not text.strip():
        raise StudioError(f"{path.name} has no text in it: type or paste the text into it, save it and try again.")
    if len(text) > limit:
        raise _too_long(path.name, limit)
    return text


def decode(data: bytes, name: str, limit: int = TEXT_LIMIT) -> str:
    """The text that the bytes of a plain file hold."""
    import chardet

    if len(data) > 4 * (limit + 1):
        raise _too_long(name, limit)
    encoding = chardet.detect(data, max_bytes=max(len(data), 1), include_encodings=_ENCODINGS)["encoding"]
    text = data.decode(encoding, errors="replace") if encoding else ""
    if data and (not text or len(_CONTROL.findall(text, 0, 4000)) > 8):
        raise StudioError(f"{name} is not a text, Word or Excel file: {_RESAVE}.")
    return text.lstrip("\ufeff")


@contextmanager
def office_file(path: Path) -> Iterator[io.BytesIO]:
    """A Word or Excel file that is safe to unpack. Whatever a library raises on it inside the block means damage."""
    data = _read_bytes(path)
    with _archive(data, path.name):
        yield io.BytesIO(data)


def _read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise StudioError(f"{path.name or path} is a folder: choose a file inside it.")
        with path.open("rb") as file:
            data = b"" if path.stat().st_size > FILE_LIMIT else file.read(FILE_LIMIT + 1)
        if max(len(data), path.stat().st_size) > FILE_LIMIT:
            raise StudioError(f"{path.name} is over {FILE_LIMIT // MEGABYTE} MB: save its text alone in a new file.")
    except FileNotFoundError:
        raise StudioError(f"{path} does not exist: check its name and folder.") from None
    except OSError as error:
        raise StudioError(f"{path.name} cannot be read ({error.strerror}): close it or save a copy.") from None
    if data.startswith(b"%PDF-"):
        raise StudioError(f"{path.name} is a PDF: copy or type its text into Word and save it as .docx or .txt.")
    if data.startswith(_OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise StudioError(f"{path.name} has a password: open it and save a copy without one (File, Info, Protect).")
    if data.startswith((_OLD_OFFICE, b"{\\rtf")):
        raise StudioError(f"{path.name} is in an older format (.doc, .xls or .rtf): {_RESAVE}.")
    return data


def _too_long(name: str, limit: int) -> StudioError:
    return StudioError(f"{name} is longer than {limit:,} characters: split it into smaller files.")


@contextmanager
def _archive(data: bytes, name: str) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if any(member.flag_bits & 1 for member in archive.infolist()):
                raise StudioError(f"{name} has a password: open it and save a copy without one.")
            if not _is_modest(archive):
                raise StudioError(f"{name} is too large once unpacked: copy the part that you need into a new file.")
            yield archive
    except StudioError:
        raise
    except Exception as error:  # The zip, XML and workbook readers raise a dozen unrelated types on a damaged file.
        raise StudioError(f"{name} is damaged or is not a Word or Excel file: {_RESAVE}.") from error


def _is_modest(archive: zipfile.ZipFile) -> bool:
    # zipfile never returns more than the size that a member declares, so the declared sizes can be trusted.
    members = archive.infolist()
    markup = [member for member in members if member.filename.lower().endswith((".xml", ".rels"))]
    if len(members) > MEMBER_LIMIT or sum(member.file_size for member in members) > UNPACKED_LIMIT:
        return False
    if sum(member.file_size for member in markup) > MARKUP_LIMIT:
        return False
    # A parser's memory grows with the tags, and without bound if entities are declared, which Office never does.
    tags = 0
    for part in map(archive.read, markup):
        tags += part.count(b"<")
        if tags > TAG_LIMIT or b"<!ENTITY" in part:
            return False
    return True


def _office_rows(data: bytes, name: str, limit: int) -> Iterator[list[str]]:
    with _archive(data, name) as archive:
        body = next((part for part in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", part)), None)
        size = 0
        for row in _word_rows(archive, body) if body else _sheet_rows(data, name):
            size += sum(map(len, row)) + 1
            if size > limit + 1:
                raise _too_long(name, limit)
            yield row


def _sheet_rows(data: bytes, name: str) -> Iterator[list[str]]:
    """The rows of every visible sheet. Where there are several, each begins with its name, which may be a unit."""
    import openpyxl

    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            sheet.reset_dimensions()
            heading = [[f"# {sheet.title}"]] if len(sheets) > 1 else []
            for count, values in enumerate(sheet.iter_rows(values_only=True)):
                row = ["" if value is None else " ".join(str(value).split()) for value in values[:COLUMN_LIMIT]]
                if any(row):
                    if count >= ROW_LIMIT:
                        raise StudioError(f"{name} has more than {ROW_LIMIT:,} rows: split it into smaller files.")
                    yield from [*heading, row]
                    heading = []
                elif count > 11 * ROW_LIMIT:  # Past Excel's own last row.
                    break


def _word_rows(archive: zipfile.ZipFile, body: str) -> Iterator[list[str]]:
    """Streamed, because a document tree takes twenty times the memory of its XML."""
    reader = _WordBody()
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = reader.start, reader.end
    parser.CharacterDataHandler = reader.characters
    with archive.open(body) as part:
        while chunk := part.read(MEGABYTE // 4):
            parser.Parse(chunk)
            yield from reader.rows
            reader.rows.clear()
    parser.Parse(b"", True)


class _WordBody:
    """Collects paragraphs and table rows in reading order, as they look with tracked changes accepted."""

    # Formatting, deleted and moved text, a text box's second copy, and the Zhuyin or pinyin printed above characters.
    UNSEEN = frozenset({"pPr", "del", "moveFrom", "Fallback", "rt"})

    def __init__(self) -> None:
        self.rows: list[list[str]] = []
        self._cells: list[str] = []
        self._pieces: list[str] = []
        self._unseen = self._tables = 0
        self._in_text = False

    def start(self, name: str, _attributes: dict[str, str]) -> None:
        tag = name.rpartition(" ")[2]
        self._in_text = tag == "t" and not self._unseen
        if tag in self.UNSEEN:
            self._unseen += 1
        elif self._unseen:
            return
        elif tag == "tbl":
            self._tables += 1
        elif tag in ("tab", "br", "cr", "noBreakHyphen"):
            self._pieces.append({"tab": "\t", "noBreakHyphen": "-"}.get(tag, "\n"))

    def characters(self, text: str) -> None:
        if self._in_text:
            self._pieces.append(text)

    def end(self, name: str) -> None:
        tag = name.rpartition(" ")[2]
        self._in_text = False
        if tag in self.UNSEEN:
            self._unseen -= 1
        elif self._unseen:
            return
        elif tag == "tbl":
            self._tables -= 1
        elif tag == "p" and self._tables:
            self._pieces.append("\n")
        elif tag == "p":
            self.rows.append([self._take()])
        elif tag == "tc":
            self._cells.append(self._take().strip())
        elif tag == "tr":
            self.rows.append(self._cells)
            self._cells = []

    def _take(self) -> str:
        text = "".join(self._pieces)
        self._pieces.clear()
        return text
