import docx
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.documents.classroom import ListedWord
from models.errors import StudioError
from models.vocabulary.lists import WORD_LIMIT, combine, parse_list, read_list

TABLE = [
    ["Grade 5 word list"],
    ["No.", "Unit", "中文", "English", "Example"],
    ["1", "1", "蘋果", "apple", "I eat an apple."],
    ["2", "", "冰淇淋", "ice cream", "It is cold."],
    ["3", "2", "圖書館", "library", "We read, and rest."],
]
READ = [("apple", 1, "蘋果"), ("ice cream", 1, "冰淇淋"), ("library", 2, "圖書館")]


def triples(listed):
    return [(entry.word, entry.unit, entry.gloss) for entry in listed]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a / an *", "a|an"),
        ("be (am, is, are)", "be|am|is|are"),
        ("colour (AmE color)\nmetre（NAmE: meter）", "colour|color|metre|meter"),
        ("child (pl. children)\nfoot (复feet) [fʊt] n. 脚", "child|children|foot|feet"),
        ("shoe (s)\ntoward(s)\nagree(ment) v.(n.) 同意", "shoe|shoes|toward|towards|agree|agreement"),
        ("according (to)", "according|according to"),
        ("doctor医生\n苹果 apple", "doctor|apple"),
        ("1. cat /kæt/ n. 猫\n2) dog [dɒɡ] 狗\n(3) hen - a bird\n４、pig：猪\n⑤ fox", "cat|dog|hen|pig|fox"),
        ("*abbey n.修道院\nfly(2)v.飛\nvivid adj生動的\nable a. 能", "abbey|fly|vivid|able"),
        ("1. cat 2. dog 3. hen", "cat|dog|hen"),
        ("cat 猫 dog 狗", "cat|dog"),
        ("cat, dog, ice cream\nhen; pig", "cat|dog|ice cream|hen|pig"),
        ("cat dog hen pig fox rat duck", "cat|dog|hen|pig|fox|rat|duck"),
        ("a.m.\nP.E.\no'clock\nT-shirt\nMr.\nart\nad\ncafé", "a.m.|P.E.|o'clock|T-shirt|Mr|art|ad|cafe"),
        ("A\na\nable\nB\nbig\nI\nI\nice", "a|able|big|I|ice"),
        ("A\nant\nB\nbig", "ant|big"),
        ("Apple\nChina\nI\nMonday\nTV\nIce cream", "apple|China|I|Monday|TV|ice cream"),
        ("word\nEnglish\nunit\nlesson\nname", "word|English|unit|lesson|name"),
        ("Grade 5 Vocabulary\n五年级上册单词表\ncat", "cat"),
        ("1\tcat\tnoun\tkæt\t猫\n2\trun\tverb\trʌn\t跑", "cat|run"),
        ("cat\t猫\tdog\t狗\nhen\t母鸡\tpig\t猪", "cat|dog|hen|pig"),
        ("word,meaning\ncat,a small animal\nrun,move fast", "cat|run"),
        ("cat n. 猫,猫科\ndog n. 狗,犬", "cat|dog"),
        ("How are you? 你好吗\ncat p.12", "How are you|cat"),
    ],
)
def test_lines_as_teachers_have_them(text, words):
    assert "|".join(entry.word for entry in parse_list(text)) == words


def test_headings_give_units():
    text = "hi\nUnit 1 My school\ncat n. 猫\n第二单元\ndog 狗\nUnit Three: hen, pig\nU4 fox 狐狸"
    expected = [
        ("hi", None, ""),
        ("cat", 1, "猫"),
        ("dog", 2, "狗"),
        ("hen", 3, ""),
        ("pig", 3, ""),
        ("fox", 4, "狐狸"),
    ]
    assert triples(parse_list(text)) == expected


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), (";", "big5"), ("\t", "utf-16")])
def test_a_table_in_a_text_file(tmp_path, separator, encoding):
    text = "\r\n".join(separator.join(f'"{cell}"' for cell in row) for row in TABLE)
    (tmp_path / "list.csv").write_bytes(text.encode(encoding))
    assert triples(read_list(tmp_path / "list.csv")) == READ


def test_a_simplified_table_in_gbk(tmp_path):
    (tmp_path / "list.csv").write_bytes("单元,单词,释义\r\n1,apple,苹果\r\n2,library,图书馆\r\n".encode("gbk"))
    assert triples(read_list(tmp_path / "list.csv")) == [("apple", 1, "苹果"), ("library", 2, "图书馆")]


def test_columns_may_stand_in_any_order():
    assert triples(parse_list("\n".join("\t".join(reversed(row)) for row in TABLE[1:]))) == READ


def test_a_table_in_excel_and_in_word(tmp_path):
    book, document = openpyxl.Workbook(), docx.Document()
    table = document.add_table(0, 5)
    for row in TABLE:
        book.active.append(row)
        for cell, text in zip(table.add_row().cells, row, strict=False):
            cell.text = text
    book.save(tmp_path / "list.xlsx")
    document.save(tmp_path / "list.docx")
    assert triples(read_list(tmp_path / "list.xlsx")) == triples(read_list(tmp_path / "list.docx")) == READ


def test_a_second_list_replaces_or_merges():
    first = [ListedWord(word="cat", unit=3, gloss="猫"), ListedWord(word="dog")]
    second = [ListedWord(word="Cat", unit=1), ListedWord(word="hen")]
    assert combine(first, second, replace=True) == second
    assert triples(combine(first, second, replace=False)) == [("cat", 1, "猫"), ("dog", None, ""), ("hen", None, "")]


def test_a_list_with_no_words_or_too_many_is_refused():
    with pytest.raises(StudioError, match="no English words"):
        parse_list("苹果\n123")
    letters = str.maketrans("0123456789", "bcdfghjklm")
    with pytest.raises(StudioError, match="more than"):
        parse_list("\n".join(f"wo{number}".translate(letters) for number in range(WORD_LIMIT + 1)))


PIECES = ["cat", "Unit ", "a", "I", "n.", "猫", "第", "十", "单元", "word", "ə", *'()[]/,;"\t\n 1.=-*（']


@given(st.one_of(st.text(max_size=80), st.lists(st.sampled_from(PIECES), max_size=40).map("".join)))
def test_any_text_gives_tidy_words_or_a_refusal(text):
    try:
        words = [entry.word for entry in parse_list(text)]
    except StudioError as error:
        assert "\n" not in str(error)
    else:
        assert all(word.isascii() and word[0].isalpha() and word == word.strip() for word in words)
