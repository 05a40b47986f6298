"""The form's cards, and what typing in them does to the plan."""

import pytest

from models.iep.audit import audit
from models.iep.cards import cards
from models.iep.editing import possible_pupils, set_status, type_finding
from models.iep.filling import add_review, fill
from models.iep.sections import TITLES, form_text


def entries(plan, section):
    return [entry for card in cards(plan, section) for group in card.groups() for entry in group.entries]


@pytest.mark.parametrize("section", TITLES)
def test_whatever_she_types_in_any_field_is_printed(confirmed_plan, bank, section):
    add_review(confirmed_plan.goals[0].steps[0])
    typed = [entry for entry in entries(confirmed_plan, section) if entry.kind != "choice"]
    assert typed
    for entry in typed:
        plan = confirmed_plan.model_copy(deep=True)
        fill(plan, section, entry.row, entry.field, "117/11/23" if entry.kind == "date" else "獨特的字", bank)
        wanted = ("117年11月23日", "117/11/23") if entry.kind == "date" else ("獨特的字",)
        assert any(text in form_text(plan) for text in wanted), entry


def test_a_need_said_twice_has_one_goal_which_outlives_either_saying(confirmed_plan, bank):
    first, second = (type_finding(confirmed_plan, bank, "need", "上課時難以留在座位上") for _ in range(2))
    assert confirmed_plan.goal_for(second.id) is None
    assert confirmed_plan.goal_answering(second) is confirmed_plan.goal_for(first.id)
    assert not [item for item in audit(confirmed_plan, bank) if item.field == "ladder"]
    set_status(confirmed_plan, first, "dropped", bank)
    assert confirmed_plan.goal_for(second.id)


def test_being_caught_near_classmates_is_not_aggression(confirmed_plan, bank):
    need = type_finding(confirmed_plan, bank, "need", "看到同學就衝過馬路，被我抓住", "social")
    assert confirmed_plan.ladders[need.id] == "self_care.road"


@pytest.mark.parametrize(
    ("named", "asked"),
    [([], ["范小安"]), (["小安"], ["范小安"]), (["宇軒", "小安"], ["范小安"]), (["宇軒"], ["范小安", "宇軒"])],
)
def test_she_is_asked_only_when_the_transcript_may_be_another_pupils(plan, named, asked):
    assert possible_pupils(plan, named) == asked


def test_a_copy_of_a_plan_shares_nothing_with_it(plan):
    copy = plan.model_copy(deep=True)
    assert copy == plan
    copy.finding(plan.findings[0].id).write("typed", summary="改過")
    assert plan.finding(plan.findings[0].id).wording == {}
