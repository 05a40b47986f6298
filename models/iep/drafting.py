"""Drafting the form from its findings, and keeping it in step with them without losing what she typed."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from models import tables
from models.documents.drafted import Drafted
from models.documents.finding import Finding, Transcript
from models.documents.iep import BehaviourPlan, Goal, Iep, Transition
from models.documents.ladders import Ladder
from models.iep.bank import Bank, table
from models.iep.dates import step_periods
from models.iep.matching import Match, Need, best, rank
from models.iep.schooling import LEAVING_GRADES, stage_of, standard_grade
from models.iep.statements import made_particular, need_summary, strength_statement
from models.iep.stepping import annual_goal, area_of, term_goals
from models.iep.supports import draft_supports

if TYPE_CHECKING:
    from models.language.encoder import Encoder

Row = TypeVar("Row", bound=Drafted)

_NEIGHBOURS = 4
"""Characters: a stop and a word such as 然後."""
_ASKED = re.compile(r"[^。！!？?\n：]{2,40}[？?]\s*(?:[^\n：]{0,12}：)?[^。\n？?]{0,8}$")


def add_findings(iep: Iep, findings: Sequence[Finding], bank: Bank, encoder: "Encoder | None" = None) -> None:
    """Put findings into the plan, each need with its ladder and in written words, and draft what follows from them."""
    iep.findings += findings
    needs = [finding for finding in findings if finding.kind == "need"]
    previous = None
    for need, matches in zip(needs, ladder_matches(iep, needs, bank, encoder), strict=True):
        chosen = best(matches, need.domain, bank)
        if previous and iep.ladders[previous.id] == chosen.ladder.id and _join(iep, previous, need):
            continue
        previous = need
        iep.ladders[need.id] = chosen.ladder.id
        need.domain = need.domain or chosen.ladder.domain
        need.write("bank", summary=need_summary(need, chosen, matches, bank))
    for strength in (finding for finding in findings if finding.kind == "strength"):
        strength.write("bank", summary=strength_statement(strength) or strength.summary)
    refresh(iep, bank, {finding.id for finding in findings})


def unread_transcripts(iep: Iep) -> list[Transcript]:
    read = {finding.transcript for finding in iep.findings}
    return [transcript for transcript in iep.transcripts if transcript.id not in read]


def fill_blanks(iep: Iep, facts: Mapping[str, object]) -> None:
    """What an interview says of the pupil never replaces what she has typed."""
    for field, value in facts.items():
        setattr(iep.pupil, field, getattr(iep.pupil, field) or value)


def take_findings(iep: Iep, drafted: Iep, bank: Bank) -> None:
    """Copy what was found into the plan that she has gone on editing meanwhile."""
    known, transcripts = {each.id for each in iep.findings}, {each.id for each in iep.transcripts}
    new = {each.id: each for each in drafted.findings if each.id not in known and each.transcript in transcripts}
    iep.findings += new.values()
    iep.goals += [goal for goal in drafted.goals if goal.finding in new]
    iep.ladders |= {need: ladder for need, ladder in drafted.ladders.items() if need not in known}
    fill_blanks(iep, drafted.pupil.model_dump(include={"name", "grade", "category"}))
    # With no findings before, no goal of hers depends on a grade that has only now been found.
    same = not known and (iep.start, iep.pupil.grade) == (drafted.start, drafted.pupil.grade)
    refresh(iep, bank, () if same else None)


def _join(iep: Iep, first: Finding, second: Finding) -> bool:
    """Two neighbouring clauses that one ladder answers are one need, and would otherwise be two identical goals."""
    text = next((each.text for each in iep.transcripts if each.id == first.transcript == second.transcript), "")
    if (
        not text
        or second.typed
        or not 0 <= second.start - first.end <= _NEIGHBOURS
        or "\n" in text[first.end : second.start]
    ):
        return False
    first.end, first.quote = second.end, text[first.start : second.end]
    first.baseline = "；".join(filter(None, (first.baseline, second.baseline))) or None
    iep.findings.remove(second)
    return True


def ladder_matches(
    iep: Iep, needs: Sequence[Finding], bank: Bank, encoder: "Encoder | None" = None
) -> list[list[Match]]:
    """Every ladder for each need, the best first. Her own wording of a need counts for more than its quote."""
    texts = {transcript.id: transcript.text for transcript in iep.transcripts}
    described = []
    for need in needs:
        earlier = texts.get(need.transcript or "", "")[max(0, need.start - 70) : need.start]
        asked = _ASKED.search(earlier)
        # Words that belong to another finding are about that one.
        ends = [each.end for each in iep.findings if each.transcript == need.transcript and each.end <= need.start]
        before = earlier[max(0, len(earlier) - need.start + max(ends, default=0)) :]
        words = need.summary if need.wording_of("summary") == "typed" else need.quote or need.summary
        question = asked[0] if asked else ""
        described.append(Need(words, need.domain, question, need.baseline or "", iep.pupil.category, before))
    return rank(described, bank, stage_of(iep.pupil.grade), encoder) if needs else []


def ladder_of(iep: Iep, need: Finding, bank: Bank) -> Ladder:
    """A need whose ladder is not chosen yet, or was one of her own that is gone, is matched afresh."""
    if iep.ladders.get(need.id) not in bank.ladders:
        iep.ladders[need.id] = best(ladder_matches(iep, [need], bank)[0], need.domain, bank).ladder.id
    return bank.ladders[iep.ladders[need.id]]


def refresh(iep: Iep, bank: Bank, only: Collection[str | None] | None = None) -> None:
    """Draft again whatever she has not typed. Call it after any change to the findings, the pupil or the term.
    Where `only` names the findings that changed, the other goals are not stepped again."""
    ladders = {need.id: ladder_of(iep, need, bank) for need in iep.kept("need")}
    _refresh_goals(iep, ladders, only)
    iep.supports = _merged(iep, iep.supports, draft_supports(iep, ladders))
    iep.behaviour_plans = _merged(iep, iep.behaviour_plans, list(_behaviour_plans(iep, ladders)))
    iep.transitions = _merged(iep, iep.transitions, list(_transitions(iep)))


def is_drafted(row: Drafted) -> bool:
    """A drafted row's id says what it was drafted from, as in goal:<finding>. One of her own has a random id."""
    return ":" in row.id


def _holds_her_work(row: Drafted) -> bool:
    steps = row.steps if isinstance(row, Goal) else []
    return row.typed or not is_drafted(row) or bool(getattr(row, "reviews", None)) or any(map(_holds_her_work, steps))


def _merged(iep: Iep, rows: list[Row], drafts: list[Row]) -> list[Row]:
    """The rows in her order, each brought up to date with its draft, and then the new drafts."""
    fresh = {draft.id: draft for draft in drafts if draft.id not in iep.removed}
    merged = []
    for row in rows:
        draft = fresh.pop(row.id, None)
        # A step with a recorded result is history: changing it would change what the result means.
        if draft and draft is not row and not getattr(row, "reviews", None):
            row.write("bank", **{name: value for name, value in draft if name not in ("id", "wording", "steps")})
        if draft or _holds_her_work(row):
            merged.append(row)
    return [*merged, *fresh.values()]


def _refresh_goals(iep: Iep, ladders: dict[str, Ladder], only: Collection[str | None] | None) -> None:
    stage = stage_of(iep.pupil.grade)
    her_own = {goal.finding for goal in iep.goals if not is_drafted(goal)}
    settled = {goal.finding: goal for goal in iep.goals if only is not None and goal.finding not in only}
    drafts = []
    for need in _once_each(iep, ladders):
        ladder = ladders[need.id]
        if not ladder.steps or need.id in her_own:
            continue
        if need.id in settled:
            drafts.append(settled[need.id])
            continue
        ladder = made_particular(ladder, need.quote)
        steps = term_goals(ladder, need.baseline, stage)
        for number, step in enumerate(steps, 1):
            step.id = f"step:{need.id}:{number}"
        steps = [step for step in steps if step.id not in iep.removed]
        for step, period in zip(steps, step_periods(iep.start, len(steps)), strict=False):
            step.start, step.end = period
        area, annual = area_of(ladder, stage), annual_goal(ladder, need.summary)
        drafts.append(Goal(id=f"goal:{need.id}", finding=need.id, area=area, annual=annual, steps=steps))
    steps_of = {draft.id: draft.steps for draft in drafts}
    iep.goals = _merged(iep, iep.goals, drafts)
    for goal in iep.goals:
        if goal.id in steps_of and steps_of[goal.id] is not goal.steps:
            goal.steps = _merged(iep, goal.steps, steps_of[goal.id])


def _once_each(iep: Iep, ladders: dict[str, Ladder]) -> Iterator[Finding]:
    """The needs, less any that repeats another without a baseline of its own: it would only repeat the goal."""
    needs = iep.kept("need")
    answered = {(ladders[need.id].id, need.summary) for need in needs if need.baseline}
    for need in needs:
        if need.baseline or (ladders[need.id].id, need.summary) not in answered:
            answered.add((ladders[need.id].id, need.summary))
            yield need


def _behaviour_plans(iep: Iep, ladders: dict[str, Ladder]) -> Iterator[BehaviourPlan]:
    for need in _once_each(iep, ladders):
        for name in ladders[need.id].supports.split():
            if plan := table("behaviour").get(name):
                facts = {"finding": need.id, "behaviour": need.summary, "frequency": need.baseline or ""}
                yield BehaviourPlan.model_validate(plan | facts | {"id": f"behaviour:{need.id}"})
                break


def _transitions(iep: Iep) -> Iterator[Transition]:
    stage = stage_of(iep.pupil.grade)
    when = "leaving" if standard_grade(iep.pupil.grade) in LEAVING_GRADES else "staying"
    for row in tables.rows("iep/transition.tsv"):
        if row["when"] == when and (stage or "PEJS") in row["stages"]:
            yield Transition.model_validate(row | {"id": f"transition:{row['area']}"})
