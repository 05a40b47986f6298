"""What a coordinator does to a plan. Each function changes the plan in place and leaves the form in step."""

from datetime import date
from typing import Any, Literal

from models.documents.drafted import Drafted
from models.documents.finding import Domain, Finding
from models.documents.iep import Decision, Goal, Iep, Review, TermGoal
from models.documents.ladders import Ladder
from models.errors import StudioError
from models.iep.bank import Bank, is_general
from models.iep.drafting import add_findings, is_drafted, ladder_matches, refresh

_SUGGESTIONS = 8


def set_status(iep: Iep, finding: Finding, status: Literal["proposed", "confirmed", "dropped"], bank: Bank) -> None:
    redrafts = "dropped" in (finding.status, status)
    finding.status = status
    if redrafts:
        refresh(iep, bank, {finding.id})


def confirm_all(iep: Iep) -> None:
    for finding in iep.kept():
        finding.status = "confirmed"


def remove_transcript(iep: Iep, transcript_id: str, bank: Bank) -> None:
    """Its findings go with it, and so does all that rests on them alone."""
    gone = {finding.id for finding in iep.findings if finding.transcript == transcript_id}
    iep.transcripts = [each for each in iep.transcripts if each.id != transcript_id]
    iep.findings = [each for each in iep.findings if each.id not in gone]
    iep.goals = [each for each in iep.goals if each.finding not in gone]
    iep.behaviour_plans = [each for each in iep.behaviour_plans if each.finding not in gone]
    iep.supports = [each for each in iep.supports if not each.findings or set(each.findings) - gone]
    iep.ladders = {need: ladder for need, ladder in iep.ladders.items() if need not in gone}
    refresh(iep, bank)


def in_order_spoken(iep: Iep) -> list[Finding]:
    """Typed findings come last."""
    order: dict[str | None, int] = {transcript.id: at for at, transcript in enumerate(iep.transcripts)}
    return sorted(iep.findings, key=lambda each: (order.get(each.transcript, len(order)), each.start))


def possible_pupils(iep: Iep, named: list[str]) -> list[str]:
    """Whose plan new transcripts that name these pupils could be for. With more than one, she is asked."""
    own = iep.pupil.name.strip()
    if own and (not named or any(own.endswith(name[-2:]) for name in named)):
        return [own]
    return [own, *named] if own else named


def edit_finding(iep: Iep, finding: Finding, bank: Bank, **values: Any) -> None:
    """Type over a finding's kind, domain, summary, baseline, source or date. A new baseline steps its ladder again."""
    if "baseline" in values:
        values["baseline"] = (values["baseline"] or "").strip() or None
    changed = {field: value for field, value in values.items() if getattr(finding, field) != value}
    finding.write("typed", **changed)
    # A ladder that she chose herself stays, however she rewords the need.
    if changed.keys() & {"domain", "summary"} and finding.wording_of("ladder") != "typed":
        ladder = bank.ladders.get(iep.ladders.get(finding.id, ""))
        # Adding to the bank's own words for the need does not make it another need.
        if not ladder or "domain" in changed or is_general(ladder) or ladder.need not in finding.summary:
            iep.ladders.pop(finding.id, None)
    if changed.keys() & {"domain", "summary", "baseline"}:
        _forget_model(iep, finding)
    refresh(iep, bank, {finding.id})


def type_finding(
    iep: Iep,
    bank: Bank,
    kind: Literal["need", "strength", "family", "service"],
    summary: str,
    domain: Domain | None = None,
    baseline: str = "",
    source: str = "",
    day: str = "",
) -> Finding:
    """Add an observation or a test score of her own, which needs no confirming."""
    check_summary(summary)
    finding = Finding(kind=kind, domain=domain, source=source, date=day, status="confirmed")
    finding.write("typed", summary=summary.strip(), baseline=baseline.strip() or None)
    add_findings(iep, [finding], bank)
    return finding


def check_summary(summary: str) -> None:
    if not summary.strip():
        raise StudioError("A finding needs some words to say what was found.")


def need_for(iep: Iep, ladder: Ladder) -> Finding:
    """Add the need that a ladder answers, when she starts from the bank. The audit asks for its source."""
    iep.findings.append(Finding(kind="need", domain=ladder.domain, summary=ladder.need, status="confirmed"))
    return iep.findings[-1]


def suggest_ladders(iep: Iep, need: Finding, bank: Bank) -> list[Ladder]:
    return [match.ladder for match in ladder_matches(iep, [need], bank)[0][:_SUGGESTIONS]]


def choose_ladder(iep: Iep, need: Finding, ladder: Ladder, bank: Bank) -> None:
    """Answer the need with another ladder of the bank. Text that she typed stays."""
    iep.ladders[need.id] = ladder.id
    iep.removed = [row for row in iep.removed if need.id not in row]
    need.wording["ladder"] = "typed"
    if not is_general(ladder):
        need.write("bank", summary=ladder.need)
    need.write("bank", domain=ladder.domain)
    _forget_model(iep, need)
    refresh(iep, bank, {need.id})


def use_bank_wording(iep: Iep, row: Drafted, bank: Bank) -> None:
    """Give a drafted goal, step, support or plan the bank's wording again."""
    for each in (row, *(row.steps if isinstance(row, Goal) else ())):
        each.wording = {}
    refresh(iep, bank)


def remove_row(iep: Iep, row: Drafted, bank: Bank) -> None:
    """Delete a goal, a step, a support, a behaviour plan or a transition row, so that it is not drafted again."""
    tables: list[list[Any]] = [iep.goals, iep.supports, iep.behaviour_plans, iep.transitions]
    for rows in (*tables, *(goal.steps for goal in iep.goals)):
        rows[:] = [each for each in rows if each.id != row.id]
    if is_drafted(row):
        iep.removed.append(row.id)
    refresh(iep, bank)


def record_review(step: TermGoal, result: str, decision: Decision = "", day: date | None = None) -> None:
    step.reviews.append(Review(date=day or date.today(), result=result.strip(), decision=decision))


def _forget_model(iep: Iep, need: Finding) -> None:
    """A model's goal was verified against evidence that has now changed."""
    if goal := iep.goal_for(need.id):
        for row in (goal, *goal.steps):
            row.forget_model()
