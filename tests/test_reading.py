import zipfile

import docx
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models import reading
from models.errors import StudioError
from models.reading import office_file, read_text

TRADITIONAL = "老師：他在學校的時候，常常需要別人提醒才會完成作業。\n媽媽：他在家裡也是這樣。\n"
SIMPLIFIED = "apple 苹果\nteacher 老师\nschool 学校\nlibrary 图书馆\nbanana 香蕉\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(TRADITIONAL, name) for name in ("utf-8", "utf-8-sig", "utf-16", "big5")],
        (SIMPLIFIED, "gbk"),
        ("“I don’t know,” said Tom at the café.\r\n", "cp1252"),
        ("plain words\n" * 30_000 + "café 苹果\n", "utf-8"),
    ],
    ids=range(7),
)
def test_text_is_read_in_any_usual_encoding(tmp_path, text, encoding):
    path = tmp_path / "王　小明.txt"
    path.write_bytes(text.encode(encoding))
    assert read_text(path) == text


WORDS = ["desk", "chair", "door", "bag", "ruler", "window", "pencil", "sister", "yellow", "monkey", "garden", "winter"]


@pytest.mark.parametrize(
    ("encoding", "lines"),
    [("gbk", SIMPLIFIED), ("big5", "apple 蘋果\nteacher 老師\nlibrary 圖書館\n")],
    ids=["gbk", "big5"],
)
@pytest.mark.parametrize(
    "bare_words",
    [12, pytest.param(1200, marks=pytest.mark.xfail(strict=True, reason="The limit that docs/vocabulary.md states"))],
)
def test_a_mostly_english_list_keeps_its_few_chinese_glosses(encoding, lines, bare_words):
    text = lines + "\n".join(WORDS * (bare_words // len(WORDS)))
    assert reading.decode(text.encode(encoding), "list.txt") == text


def test_word_paragraphs_and_tables_come_in_order(tmp_path):
    document = docx.Document()
    document.add_paragraph("Before").paragraph_format.tab_stops.add_tab_stop(100_000)
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "apple", "蘋果"
    document.add_paragraph("After\nthat")
    document.save(tmp_path / "a.docx")
    assert read_text(tmp_path / "a.docx") == "Before\napple\t蘋果\nAfter\nthat"


def test_every_sheet_of_a_workbook_is_read_under_its_name(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Unit 1"
    book.active.append([1, "cat"])
    book.create_sheet("Unit 2").append([None, "dog"])
    book.save(tmp_path / "a.xlsx")
    assert read_text(tmp_path / "a.xlsx") == "# Unit 1\n1\tcat\n# Unit 2\n\tdog"


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"", "no text"),
        (b" \n\n", "no text"),
        (b"%PDF-1.7 ...", "is a PDF"),
        (b"\xd0\xcf\x11\xe0" + bytes(500), "older format"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "not a text"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"word " * 500_000, "longer than"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_read_says_what_to_do(tmp_path, data, advice):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(StudioError, match=advice):
        read_text(tmp_path / "file")


def test_a_folder_and_a_missing_file_are_named(tmp_path):
    with pytest.raises(StudioError, match="is a folder"):
        read_text(tmp_path)
    with pytest.raises(StudioError, match="does not exist"):
        read_text(tmp_path / "gone.txt")


@pytest.mark.parametrize(
    ("piece", "limit"), [(b" ", reading.MARKUP_LIMIT), (b"<a>", reading.TAG_LIMIT), (b"<!ENTITY", 0)]
)
def test_an_archive_that_unpacks_too_large_is_refused_unparsed(tmp_path, piece, limit):
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", piece * (limit + 1))
    with pytest.raises(StudioError, match="too large"), office_file(tmp_path / "a.docx"):
        pass


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.sampled_from([b"", b"PK\x03\x04", b"\xff\xfe"]), st.binary(max_size=80))
def test_any_bytes_give_text_or_one_line_of_advice(tmp_path_factory, start, rest):
    path = tmp_path_factory.mktemp("fuzz") / "file"
    path.write_bytes(start + rest)
    try:
        assert read_text(path).strip()
    except StudioError as error:
        assert "\n" not in str(error)
