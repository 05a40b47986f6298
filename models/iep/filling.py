"""Filling in the form's cards: each function takes a row as `cards` and `audit` name it."""

import unicodedata
from datetime import date
from typing import Any

from models.documents.drafted import Drafted
from models.documents.finding import Finding
from models.documents.iep import BehaviourPlan, Goal, Iep, Meeting, Member, Pupil, Review, Support, TermGoal, Transition
from models.errors import StudioError
from models.iep.bank import Bank
from models.iep.cards import review_row
from models.iep.carrying import redate
from models.iep.dates import parse_date, short_date, year_end
from models.iep.drafting import is_drafted, refresh
from models.iep.editing import edit_finding, record_review, remove_row

Place = tuple[str, str]
"""A row and one of its fields."""

_YEARS = range(1950, 2200)


def record_at(iep: Iep, section: str, row: str) -> Any:
    """None if the row has gone."""
    if not row:
        return iep.pupil
    if section in ("team", "meetings"):
        return next((each for at, each in enumerate(getattr(iep, section)) if str(at) == row), None)
    steps = [step for goal in iep.goals for step in goal.steps]
    rows: list[Drafted] = [*iep.findings, *iep.goals, *steps, *iep.supports, *iep.behaviour_plans, *iep.transitions]
    reviews = (each for step in steps for at, each in enumerate(step.reviews) if review_row(step, at) == row)
    return next((each for each in rows if each.id == row), None) or next(reviews, None)


def fill(iep: Iep, section: str, row: str, field: str, text: str, bank: Bank) -> None:
    record = iep if not row and field not in Pupil.model_fields else record_at(iep, section, row)
    if record is None:
        return
    kind = type(record).model_fields[field].annotation
    value: Any = text.strip()
    if kind in (date, date | None):
        value = _date(value) if value or kind is date else None
    elif field in ("domain", "finding"):
        value = value or None
    if isinstance(record, Finding):
        if value or field != "summary":  # she has only cleared it to type anew
            edit_finding(iep, record, bank, **{field: value})
    elif isinstance(record, Drafted):
        record.write("typed", **{field: value})
    else:
        setattr(record, field, value)
    if (not row and field in ("grade", "start")) or field == "finding":
        refresh(iep, bank)


def _date(text: str) -> date:
    day = parse_date(unicodedata.normalize("NFKC", text))
    if not day or day.year not in _YEARS:
        raise StudioError(f"That is not a date: write it as {short_date(date.today())}.")
    return day


def add_row(iep: Iep, section: str) -> Place:
    """Add an empty row of her own to the section, and say where to start typing."""
    if section == "team":
        iep.team.append(Member(role=""))
        return str(len(iep.team) - 1), "role"
    if section == "meetings":
        iep.meetings.append(Meeting(name="個別化教育計畫檢討會議") if iep.meetings else Meeting())
        return str(len(iep.meetings) - 1), "date"
    tables: dict[str, tuple[list[Any], Drafted, str]] = {
        "services": (iep.supports, Support(), "name"),
        "goals": (iep.goals, Goal(steps=[TermGoal(start=iep.start, end=year_end(iep.start))]), "annual"),
        "behaviour": (iep.behaviour_plans, BehaviourPlan(), "behaviour"),
        "transition": (iep.transitions, Transition(), "area"),
    }
    rows, row, field = tables[section]
    rows.append(row)
    return row.id, field


def add_step(iep: Iep, goal: Goal) -> Place:
    last = goal.steps[-1] if goal.steps else TermGoal(start=iep.start, end=year_end(iep.start))
    goal.steps.append(step := TermGoal(method=last.method, start=last.start, end=last.end))
    if not is_drafted(goal) and not any(each.reviews or "end" in each.wording for each in goal.steps):
        redate(iep, goal.steps)
    return step.id, "condition"


def add_review(step: TermGoal) -> Place:
    record_review(step, "")
    return review_row(step, len(step.reviews) - 1), "result"


def remove(iep: Iep, section: str, row: str, bank: Bank) -> None:
    record = record_at(iep, section, row)
    if isinstance(record, Drafted):
        remove_row(iep, record, bank)
    elif isinstance(record, Review):
        step, _, index = row.rpartition("#")
        del record_at(iep, section, step).reviews[int(index)]
    elif record:
        del getattr(iep, section)[int(row)]
