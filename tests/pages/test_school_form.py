import re

import docx
import pytest

from exporters.placeholders import placeholders
from exporters.school_form import EXAMPLE, check_form
from models.errors import StudioError
from studio.exporting import export


@pytest.fixture
def form(tmp_path):
    """A form of paragraphs, each a list of runs, and one table."""

    def make(*paragraphs, rows=()):
        file = docx.Document()
        for runs in paragraphs:
            paragraph = file.add_paragraph()
            for run in runs:
                paragraph.add_run(run)
        table = file.add_table(len(rows), 2)
        for row, texts in zip(table.rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
        file.save(tmp_path / "form.docx")
        return tmp_path / "form.docx"

    return make


@pytest.fixture
def filled(iep, tmp_path):
    def fill(path):
        iep.school_form = str(path)
        export([iep], tmp_path / "filled.docx")
        return docx.Document(tmp_path / "filled.docx")

    return fill


def cells(file):
    return [[cell.text for cell in row.cells] for row in file.tables[0].rows]


def test_placeholders_are_found_however_word_and_the_input_method_left_them(form, filled):
    file = filled(form(["姓名：{", "{學生", "姓名}", "}，{{ 年級 }}。"], ["｛｛知覺動作．優勢能力｝｝", " {備註}"]))
    assert file.paragraphs[0].text == "姓名：王堃𡘙，三年級。"
    assert file.paragraphs[1].text.startswith("喜歡畫畫") and file.paragraphs[1].text.endswith(" {備註}")


def test_a_row_repeats_for_each_term_goal(form, filled):
    rows = cells(filled(form(rows=[("領域", "目標"), ("{{學年目標.領域}}", "{{學期目標.內容}}")])))
    assert [(area, goal[:3]) for area, goal in rows[1:]] == [
        ("社會技巧", "1-1"),
        ("社會技巧", "1-2"),
        ("國語文", "2-1"),
        ("國語文", "2-2"),
    ]


def test_an_annual_goals_rows_repeat_together(form, filled):
    rows = [
        ("學年", "{{學年目標.編號}}"),
        ("學期", "標準"),
        ("{{學期目標.內容}}", "{{學期目標.達成標準}}"),
        ("簽名", ""),
    ]
    firsts = [first[:3] for first, _ in cells(filled(form(rows=rows)))]
    assert firsts == ["學年", "學期", "1-1", "1-2", "學年", "學期", "2-1", "2-2", "簽名"]


def test_an_empty_list_leaves_one_empty_row(form, filled, iep):
    iep.goals = []
    assert cells(filled(form(rows=[("{{學年目標.內容}}", "{{學期目標.內容}}")]))) == [["", ""]]


def test_her_text_stays_text(form, filled, iep):
    iep.pupil.name = "R&D <80% {{年級}}\x07\n{% x %}"
    assert filled(form(["{{學生姓名}}"])).paragraphs[0].text == "R&D <80% {{年級}}\n{% x %}"


@pytest.mark.parametrize(
    "typed", ["{{學生性名}}", "{{學生姓名}", "{學生姓名}", "{{7*7}}", "{{學生姓名.__class__}}", "{% if x %}"]
)
def test_a_mistyped_placeholder_or_code_is_named(typed, form):
    with pytest.raises(StudioError, match=re.escape(typed)):
        check_form(form(["{{年級}}", typed]))


def test_the_nearest_name_is_offered(form):
    with pytest.raises(StudioError, match=re.escape("did you mean {{學生姓名}}")):
        check_form(form(["{{學生性名}}"]))


def test_every_listed_placeholder_fills_and_a_draft_says_so(form, filled, iep, tmp_path, word_text):
    iep.findings[0].status = "proposed"
    filled(form(*(["{{" + name + "}}"] for names in placeholders().values() for name in names)))
    text = word_text(tmp_path / "filled.docx")
    assert text.startswith("【草稿】") and "{" not in text and "【待確認】能以適當方式" in text


def test_the_example_fills_its_header_and_goals(filled, tmp_path, word_text):
    assert filled(EXAMPLE).sections[0].header.paragraphs[0].text == "王堃𡘙"
    text = word_text(tmp_path / "filled.docx")
    assert "{" not in text and "2-2 沒有提示時" in text


def test_the_blank_form_is_never_overwritten(form, iep):
    path = form(["{{學生姓名}}"])
    iep.school_form = str(path)
    with pytest.raises(StudioError, match="blank form"):
        export([iep], path)


@pytest.mark.parametrize(
    ("data", "says"), [(b"\xd0\xcf\x11\xe0old", "older format"), (b"%PDF-1.4", "PDF"), (b"", "damaged")]
)
def test_a_file_that_is_no_word_form_says_how_to_save_it(data, says, tmp_path):
    (tmp_path / "form.docx").write_bytes(data)
    with pytest.raises(StudioError, match=says):
        check_form(tmp_path / "form.docx")
