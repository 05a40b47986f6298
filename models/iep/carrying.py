"""Carrying a reviewed plan into the next term."""

from models.documents.base import new_id
from models.documents.finding import Finding
from models.documents.iep import Goal, Iep, Meeting, TermGoal
from models.iep.bank import Bank
from models.iep.dates import next_term_start, roc_date, step_periods, term_of
from models.iep.drafting import is_drafted, ladder_of, refresh
from models.iep.schooling import next_grade
from models.iep.stepping import criteria_from, without_need


def next_term(iep: Iep, bank: Bank) -> Iep:
    """A new plan for the same pupil. Goals that were met become strengths, and the rest go on from their results."""
    plan = iep.model_copy(deep=True, update={"id": new_id(), "start": next_term_start(iep.start)})
    plan.meetings = [Meeting()]
    if term_of(plan.start)[1] == 1:
        plan.pupil.grade, plan.pupil.class_name = next_grade(plan.pupil.grade), ""
    for goal in list(plan.goals):
        _carry(plan, goal, bank)
    refresh(plan, bank)
    return plan


def redate(plan: Iep, steps: list[TermGoal]) -> None:
    for step, period in zip(steps, step_periods(plan.start, len(steps)), strict=False):
        step.start, step.end = period
        step.wording = {field: wording for field, wording in step.wording.items() if field not in ("start", "end")}


def _passed(step: TermGoal) -> bool:
    return bool(step.reviews) and step.reviews[-1].decision == "通過"


def _carry(plan: Iep, goal: Goal, bank: Bank) -> None:
    need = plan.finding(goal.finding)
    reviews = [review for step in goal.steps for review in step.reviews if review.result]
    latest = max(reversed(reviews), key=lambda review: review.date, default=None)
    if goal.steps and all(map(_passed, goal.steps)):
        plan.goals.remove(goal)
        plan.findings.append(
            Finding(
                kind="strength",
                domain=need.domain if need else None,
                summary=without_need(goal.annual),
                source="IEP目標評量通過",
                date=roc_date(goal.steps[-1].reviews[-1].date),
                status="confirmed",
            )
        )
        if need:
            need.status = "dropped"
        return
    measured = bool(need and latest and criteria_from(ladder_of(plan, need, bank), latest.result))
    if need and latest and any(map(str.isdigit, latest.result)):
        need.write("typed", baseline=latest.result, source="IEP目標評量", date=roc_date(latest.date))
    # A result that can be stepped from gives a whole new ladder; otherwise she goes on with the steps not yet passed.
    done = [step for step in goal.steps if _passed(step) and not (measured and is_drafted(step) and not step.typed)]
    plan.removed += [step.id for step in done if is_drafted(step)]
    goal.steps = [step for step in goal.steps if step not in done]
    for step in goal.steps:
        step.reviews = []
    redate(plan, goal.steps)
