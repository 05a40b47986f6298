from datetime import date

import pytest

from models.documents.iep import Iep
from models.iep import editing
from models.iep.audit import audit
from models.iep.mainland_wording import mainland_terms

TODAY = date(2026, 9, 2)


@pytest.fixture
def complete(confirmed_plan, bank):
    iep = confirmed_plan
    facts = {"school": "示範國小", "category": "自閉症", "placement": "分散式資源班", "guardian": "母"}
    iep.pupil = iep.pupil.model_copy(update=facts | {"birthday": date(2018, 3, 1)})
    editing.edit_finding(iep, iep.findings[1], bank, baseline="10次成功1次")
    for member in iep.team:
        member.name = "某人"
    for support in iep.supports:
        support.write("typed", frequency=support.frequency or "每月1次")
    iep.behaviour_plans[0].write("typed", setting="體育課", triggers="輸球", function="表達挫折")
    iep.meetings[0].date, iep.meetings[0].decisions = date(2026, 8, 28), "通過"
    return iep


def marks(iep, bank, others=(), today=TODAY):
    return [(item.row, item.field) for item in audit(iep, bank, others, today)]


def test_a_complete_plan_has_nothing_to_mark(complete, bank):
    assert audit(complete, bank, today=TODAY) == []


@pytest.mark.parametrize(
    ("row", "field", "value"),
    [
        (lambda iep: iep.goals[0].steps[0], "behaviour", "能了解分數"),
        (lambda iep: iep.goals[0].steps[0], "behaviour", "老師提供提示"),
        (lambda iep: iep.goals[0].steps[0], "criterion", "有進步"),
        (lambda iep: iep.goals[0].steps[2], "end", date(2028, 6, 30)),
        (lambda iep: iep.supports[0], "frequency", ""),
        (lambda iep: iep.supports[0], "provider", "待補"),
        (lambda iep: iep.behaviour_plans[0], "after", "罰站一節課"),
        (lambda iep: iep.findings[0], "summary", "小時候會咬人"),
        (lambda iep: iep.findings[0], "summary", "有孤獨症"),
        (lambda iep: iep.findings[4], "summary", "母親電話0900-000-123"),
        (lambda iep: iep.findings[0], "baseline", None),
        (lambda iep: iep.findings[0], "status", "proposed"),
    ],
)
def test_each_fault_is_marked_at_its_own_field(complete, bank, row, field, value):
    row(complete).write("typed", **{field: value})
    assert marks(complete, bank) == [(row(complete).id, field)]


def test_a_need_left_without_goal_or_service_is_marked(complete, bank):
    need = complete.findings[2]
    for support in [row for row in complete.supports if need.id in row.findings]:
        editing.remove_row(complete, support, bank)
    assert marks(complete, bank) == [(need.id, "ladder")]


def test_a_grade_that_the_birthday_rules_out_a_missing_transition_and_adhd_are_marked(complete, bank):
    complete.pupil.grade, complete.pupil.category, complete.transitions = "國中九年級", "ADHD", []
    assert marks(complete, bank) == [("", "category"), ("", "grade"), ("", "plan")]


def test_a_step_past_its_date_wants_a_result(complete, bank):
    assert marks(complete, bank, today=date(2026, 12, 1)) == [(goal.steps[0].id, "reviews") for goal in complete.goals]


def test_text_from_another_pupils_plan_is_marked(complete, bank):
    other = Iep()
    text = "上課時需要教師在旁反覆提醒才能完成學習單"
    editing.type_finding(other, bank, "need", text)
    complete.findings[0].write("typed", summary=text)
    assert marks(complete, bank, [other, complete]) == [(complete.findings[0].id, "summary")]


def test_mainland_terms_are_not_seen_inside_innocent_words():
    assert mainland_terms("注視頻率低，最初中斷，受干擾，支持策略") == []
    assert mainland_terms("孤獨症譜系障礙") == [("孤獨症譜系障礙", "自閉症類群障礙")]
