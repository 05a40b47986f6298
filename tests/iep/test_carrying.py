from datetime import date

from models.iep.carrying import next_term
from models.iep.editing import record_review


def test_next_terms_plan_steps_from_the_last_result_and_leaves_the_old_one_alone(confirmed_plan, bank):
    record_review(confirmed_plan.goals[0].steps[0], "每週2次", "通過", date(2026, 11, 10))
    before = confirmed_plan.model_copy(deep=True)
    plan = next_term(confirmed_plan, bank)
    assert confirmed_plan == before and plan.id != before.id and plan.pupil == before.pupil
    steps = plan.goals[0].steps
    assert plan.findings[0].baseline == "每週2次" and steps[0].criterion.endswith("每週不超過1次")
    assert (len(steps), steps[0].start, steps[0].reviews) == (3, date(2027, 2, 1), [])


def test_passed_steps_are_not_taught_again(confirmed_plan, bank):
    first, *rest = confirmed_plan.goals[1].steps
    record_review(first, "做得到", "通過")
    assert [step.aim for step in next_term(confirmed_plan, bank).goals[1].steps] == [step.aim for step in rest]


def test_a_goal_that_was_met_becomes_a_strength(confirmed_plan, bank):
    goal = confirmed_plan.goals[1]
    for step in goal.steps:
        record_review(step, "做得到", "通過")
    plan = next_term(confirmed_plan, bank)
    assert len(plan.goals) == 1 and plan.kept("strength")[-1].summary == goal.annual


def test_a_new_school_year_moves_the_pupil_up(confirmed_plan, bank):
    plan = next_term(next_term(confirmed_plan, bank), bank)
    assert (plan.pupil.grade, plan.start) == ("國小四年級", date(2027, 9, 1))
