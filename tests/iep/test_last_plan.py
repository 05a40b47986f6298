from datetime import date

import docx
import pytest

from models.errors import StudioError
from models.iep.dates import plan_start, term_of, term_start
from models.iep.drafting import refresh
from models.iep.editing import record_review
from models.iep.last_plan import read_last_plan
from studio.exporting import export

LAST_YEAR = term_of(plan_start())[0] - 1


def test_our_own_export_is_read_back_a_grade_on(confirmed_plan, bank, tmp_path):
    old = confirmed_plan
    old.start, old.pupil.birthday = term_start(LAST_YEAR, 1), date(2017, 3, 4)
    refresh(old, bank)
    record_review(old.goals[0].steps[0], "每週3次", "通過")
    export([old], tmp_path / "去年.docx")
    new = read_last_plan(tmp_path / "去年.docx", bank)
    assert (new.pupil.name, new.pupil.grade, new.pupil.birthday) == ("范小安", "國小四年級", date(2017, 3, 4))
    for kind in ("need", "strength", "family"):
        stated = [{(each.summary, each.domain, each.baseline) for each in iep.kept(kind)} for iep in (old, new)]
        assert stated[0] == stated[1]
    assert all(finding.status == "proposed" for finding in new.findings)
    assert [step.text for goal in new.goals for step in goal.steps] == [
        step.text for goal in old.goals for step in goal.steps
    ][1:]
    assert all(new.finding(goal.finding) and goal.steps[0].start == new.start for goal in new.goals)
    assert sorted(row.name[:6] for row in new.supports) == sorted(row.name[:6] for row in old.supports)


def test_a_schools_own_form_is_read_by_its_labels(bank, tmp_path):
    document = docx.Document()
    document.add_paragraph(f"{LAST_YEAR}學年度個別化教育計畫")
    for rows in (
        [["姓 名", "游小晴", "班級", "二年3班"], ["障礙類別", "□智能障礙 ■學習障礙", "電話", "0900-000-123"]],
        [["項目", "現況描述"], ["感官功能", "正常"], ["國語", "1.聽寫十個只對三個。\n2.喜歡聽故事。"]],
        [
            ["學年目標", "學期目標", "評量方式", "評量標準", "是否通過"],
            ["能正確聽寫生字", "1-1 能聽寫第一課生字", "紙筆", "80%", "通過"],
            ["能正確聽寫生字", "1-2 練習後，能聽寫語詞", "紙筆", "70%", "未通過"],
        ],
    ):
        table = document.add_table(len(rows), len(rows[0]))
        for row, texts in zip(table.rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
    document.save(tmp_path / "舊.docx")
    iep = read_last_plan(tmp_path / "舊.docx", bank)
    assert (iep.pupil.name, iep.pupil.grade, iep.pupil.category) == ("游小晴", "國小三年級", "學習障礙")
    assert [(each.kind, each.domain) for each in iep.findings] == [("need", "literacy"), ("strength", "literacy")]
    (goal,) = iep.goals
    assert goal.finding == iep.findings[0].id and [step.text for step in goal.steps] == ["練習後，能聽寫語詞，70%。"]


def test_a_word_file_that_is_no_iep_is_refused(bank, tmp_path):
    document = docx.Document()
    document.add_paragraph("運動會通知")
    document.save(tmp_path / "通知.docx")
    with pytest.raises(StudioError, match="present levels"):
        read_last_plan(tmp_path / "通知.docx", bank)
