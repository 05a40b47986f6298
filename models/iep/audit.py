"""What an inspector would mark in a plan, each item with the field that mends it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from models import tables
from models.documents.iep import MISSING, SERVICE_KINDS, Goal, Iep, TermGoal
from models.iep.bank import Bank, is_general
from models.iep.dates import term_of, year_end
from models.iep.mainland_wording import mainland_terms
from models.iep.private_numbers import private_spans
from models.iep.schooling import CATEGORIES, GRADES, LEAVING_GRADES, standard_grade
from models.iep.sections import BEHAVIOUR_LABELS, PUPIL_LABELS, goals_by_area
from models.iep.stepping import criteria_from

_COPIED_LENGTH = 15
_NAMED_LENGTH = 12


@dataclass(frozen=True)
class Item:
    section: str
    """A key of `sections.TITLES`."""
    row: str
    """The id of the finding, goal, step, support, behaviour plan or transition row. For the team and the meetings,
    an index; for the pupil and for a section as a whole, empty."""
    field: str
    message: str


def audit(iep: Iep, bank: Bank, others: Sequence[Iep] = (), today: date | None = None) -> list[Item]:
    """`others` are other plans, to find text and names that came from another pupil's."""
    return [
        *_unconfirmed(iep),
        *_basics(iep),
        *_findings(iep, bank),
        *_supports(iep),
        *_goals(iep, today or date.today()),
        *_behaviour(iep),
        *_transition(iep),
        *_meetings(iep),
        *_wording(iep, [other for other in others if other.pupil.id != iep.pupil.id]),
    ]


def _blank(text: str | None) -> bool:
    return not text or not text.strip() or MISSING in text


def _named(text: str) -> str:
    return f"「{text[:_NAMED_LENGTH]}{'…' * (len(text) > _NAMED_LENGTH)}」"


def marked(rule: str, text: str) -> str | None:
    """The words of the text that break a rule of resources/iep/audit.tsv."""
    words = next(row["words"] for row in tables.rows("iep/audit.tsv") if row["rule"] == rule)
    match = re.search(words, text)
    return match[0] if match else None


def _unconfirmed(iep: Iep) -> Iterator[Item]:
    if waiting := iep.unconfirmed():
        yield Item("present", waiting[0].id, "status", f"有{len(waiting)}項訪談發現尚未確認。")


def _basics(iep: Iep) -> Iterator[Item]:
    pupil = iep.pupil
    for field in ("name", "birthday", "school", "grade", "category", "placement", "guardian"):
        if not getattr(pupil, field):
            yield Item("basics", "", field, f"未填{PUPIL_LABELS[field]}。")
    if pupil.category and not any(category in pupil.category for category in CATEGORIES):
        yield Item("basics", "", "category", f"「{pupil.category}」不是法定的13類特教類別之一。")
    if pupil.birthday and (grade := standard_grade(pupil.grade)):
        age = (date(year_end(iep.start).year - 1, 9, 1) - pupil.birthday).days // 365
        # A year early, or two years late after a deferred entry, is possible.
        if not -1 <= age - (GRADES.index(grade) + 2) <= 2:
            yield Item("basics", "", "grade", f"年級與出生日期不符：本學年開始時為{age}歲。")
    for index, member in enumerate(iep.team):
        if not iep.name_of(member) and member.role != "相關專業人員":
            yield Item("team", str(index), "name", f"未填{member.role}的姓名。")
    for role, words in (("學生本人", "學生"), ("法定代理人或實際照顧者", "代理人|照顧者|家長|[父母]")):
        if not any(re.search(words, member.role) for member in iep.team):
            yield Item("team", "", "role", f"小組應邀請{role}。")


def _findings(iep: Iep, bank: Bank) -> Iterator[Item]:
    for kind, name in (("need", "需求"), ("strength", "優勢能力"), ("family", "家庭狀況")):
        if not iep.kept(kind):
            yield Item("present", "", kind, f"未記載{name}。")
    goals = {goal.finding: goal for goal in reversed(iep.goals)}
    served = {need for support in iep.supports for need in support.findings}
    for finding in iep.kept():
        name = _named(finding.summary)
        if finding.kind in ("need", "strength") and not (finding.quote or (finding.source and finding.date)):
            yield Item("present", finding.id, "date" if finding.source else "source", f"{name}未註明資料來源與日期。")
        if finding.kind != "need":
            continue
        if past := marked("history", finding.summary):
            yield Item("present", finding.id, "summary", f"{name}提到「{past}」：能力現況應寫目前的表現。")
        goal, ladder = goals.get(finding.id), bank.ladders.get(iep.ladders.get(finding.id, ""))
        if not (goal or finding.id in served or iep.goal_answering(finding)):
            yield Item("present", finding.id, "ladder", f"{name}沒有對應的目標或服務。")
        if goal and _blank(finding.baseline):
            yield Item("goals", finding.id, "baseline", f"{name}的起點行為待補。")
        elif goal and ladder and not is_worded_by_her(goal) and not criteria_from(ladder, finding.baseline):
            yield Item("goals", goal.id, "steps", f"{name}的達成標準不是由起點行為推算，請確認難度是否合適。")
        if goal and ladder and is_general(ladder) and not is_worded_by_her(goal) and not goal.wording:
            yield Item("goals", goal.id, "annual", f"{name}使用的是通用目標，請改選目標或寫得更具體。")


def is_worded_by_her(goal: Goal) -> bool:
    return goal.typed or any(step.typed or step.reviews for step in goal.steps)


def _supports(iep: Iep) -> Iterator[Item]:
    supports = [support for support in iep.supports if iep.stands(*support.findings)]
    for support in supports:
        if _blank(support.name):
            yield Item("services", support.id, "name", f"有一項{support.kind}未填內容。")
        if _blank(support.provider):
            yield Item("services", support.id, "provider", f"「{support.name}」未填提供者。")
        if support.kind in SERVICE_KINDS and _blank(support.frequency):
            yield Item("services", support.id, "frequency", f"「{support.name}」未填頻率。")
    if any("及格" in support.name for support in supports) and not iep.pass_mark.strip():
        yield Item("services", "", "pass_mark", "評量調整提到及格標準，但未寫明調整後的標準。")


def _goals(iep: Iep, today: date) -> Iterator[Item]:
    goals = [goal for area in goals_by_area(iep).values() for goal in area]
    firsts = {goal.annual: goal for goal in reversed(goals)}
    for number, goal in enumerate(goals, 1):
        for field, label in (("annual", "內容"), ("area", "領域或科目")):
            if _blank(getattr(goal, field)):
                yield Item("goals", goal.id, field, f"學年目標{number}未填{label}。")
        if not goal.steps:
            yield Item("goals", goal.id, "steps", f"學年目標{number}沒有學期目標。")
        if firsts[goal.annual] is not goal:
            yield Item("goals", goal.id, "annual", f"學年目標{number}與前面的目標重複，可以合併。")
        if not iep.finding(goal.finding):
            yield Item("goals", goal.id, "finding", f"學年目標{number}沒有對應的需求。")
        for index, step in enumerate(goal.steps, 1):
            for field, fault in _step_faults(iep, step, today):
                yield Item("goals", step.id, field, f"學期目標{number}-{index}{fault}。")
    steps = [step for goal in goals for step in goal.steps]
    if len(steps) > 3 and len({step.criterion for step in steps}) == 1:
        yield Item("goals", steps[0].id, "criterion", "所有學期目標的達成標準都相同，應依起點行為分別訂定。")


def _step_faults(iep: Iep, step: TermGoal, today: date) -> Iterator[tuple[str, str]]:
    for field, label in (("condition", "情境或條件"), ("behaviour", "目標行為"), ("method", "評量方式")):
        if _blank(getattr(step, field)):
            yield field, f"未填{label}"
    if vague := marked("unobservable", step.behaviour):
        yield "behaviour", f"的「{vague}」無法觀察，請改寫成看得到的行為"
    if marked("service", step.behaviour):
        yield "behaviour", "寫的是教師的做法，應寫學生的行為"
    if not marked("measurable", step.criterion):
        yield "criterion", "的達成標準無法測量"
    if not (step.start and step.end):
        yield "end" if step.start else "start", "未填起訖日期"
    elif step.end < step.start:
        yield "end", "的結束日期早於開始日期"
    elif {term_of(step.start)[0], term_of(step.end)[0]} != {term_of(iep.start)[0]}:
        yield "end", "的日期不在本學年內"
    elif step.end < today and not step.reviews:
        yield "reviews", "已到期，尚未記錄評量結果"


def _behaviour(iep: Iep) -> Iterator[Item]:
    plans = [plan for plan in iep.behaviour_plans if iep.stands(plan.finding)]
    if not plans and "情緒行為障礙" in iep.pupil.category:
        yield Item("behaviour", "", "behaviour", "情緒行為障礙學生未列行為功能介入方案，請確認是否需要。")
    for plan in plans:
        for field, label in BEHAVIOUR_LABELS.items():
            if _blank(getattr(plan, field)):
                yield Item("behaviour", plan.id, field, f"{_named(plan.behaviour)}的介入方案未填{label}。")
            elif field in ("before", "teaching", "after") and (word := marked("punishment", getattr(plan, field))):
                yield Item("behaviour", plan.id, field, f"{label}含有處罰（{word}），請改用正向行為支持。")


def _transition(iep: Iep) -> Iterator[Item]:
    if standard_grade(iep.pupil.grade) in LEAVING_GRADES and all(_blank(row.plan) for row in iep.transitions):
        yield Item("transition", "", "plan", f"{iep.pupil.grade}學生應有轉銜輔導及服務內容。")


def _meetings(iep: Iep) -> Iterator[Item]:
    if not iep.meetings:
        yield Item("meetings", "", "date", "沒有會議紀錄。")
    for index, meeting in enumerate(iep.meetings):
        for field, label in (("date", "日期"), ("decisions", "決議")):
            if not getattr(meeting, field):
                yield Item("meetings", str(index), field, f"{meeting.name}未填{label}。")
    first = iep.meetings[0].date if iep.meetings else None
    if first and not -120 <= (first - iep.start).days <= 31:
        yield Item("meetings", "0", "date", "會議日期與計畫期間不符：應於開學前訂定，新生或轉學生於入學後1個月內。")


def _texts(iep: Iep) -> Iterator[tuple[str, str, str, str, bool]]:
    """The section, row, field and text of all that is printed about the pupil, and whether she typed it."""
    steps = [step for goal in iep.goals for step in goal.steps]
    for section, rows, fields in (
        ("present", iep.kept(), ("summary", "baseline")),
        ("services", iep.supports, ("name",)),
        ("goals", iep.goals, ("annual",)),
        ("goals", steps, ("condition", "behaviour")),
        ("behaviour", iep.behaviour_plans, tuple(BEHAVIOUR_LABELS)),
        ("transition", iep.transitions, ("plan",)),
    ):
        for row in rows:
            for field in fields:
                yield section, row.id, field, getattr(row, field) or "", row.wording_of(field) == "typed"


def _wording(iep: Iep, others: Sequence[Iep]) -> Iterator[Item]:
    elsewhere = {text for other in others for *_, text, typed in _texts(other) if typed and len(text) >= _COPIED_LENGTH}
    names = {
        other.pupil.name for other in others if len(other.pupil.name) > 1 and other.pupil.name not in iep.pupil.name
    }
    for section, row, field, text, typed in _texts(iep):
        for wrong, taiwan in mainland_terms(text):
            yield Item(section, row, field, f"「{wrong}」在臺灣通常寫作「{taiwan}」。")
        if typed and private_spans(text):
            yield Item(section, row, field, "內容含有電話、身分證字號或地址。")
        if typed and (text in elsewhere or any(name in text for name in names)):
            yield Item(section, row, field, "內容與另一位學生的計畫相同，或含有其他學生的姓名。")
