"""The form as she edits it: for each section, a card for each thing in it, with the fields that it opens into."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, get_args

from pydantic import BaseModel

from models.documents.drafted import Drafted
from models.documents.finding import Finding
from models.documents.iep import MISSING, SERVICE_KINDS, Decision, Goal, Iep, SupportKind, TermGoal
from models.iep.dates import roc_date, short_date
from models.iep.drafting import is_drafted
from models.iep.schooling import CATEGORIES, DOMAINS, GRADES, PLACEMENTS
from models.iep.sections import BEHAVIOUR_LABELS, MEETING_LABELS, PUPIL_LABELS, goals_by_area
from models.iep.statements import has_bank_wording

SHORT_TITLES = {
    "basics": "基本",
    "team": "小組",
    "present": "現況",
    "services": "服務",
    "goals": "目標",
    "behaviour": "行為",
    "transition": "轉銜",
    "meetings": "會議",
}
KINDS = {"strength": "優勢能力", "need": "待加強能力", "family": "家庭狀況", "service": "服務"}
WHOLE = 6
"""A card is this many columns wide."""

_DATES = ("birthday", "start", "end", "date")
_FACETS = ("學習內容", "學習歷程", "學習環境", "學習評量")


@dataclass(frozen=True)
class Entry:
    """One field. `row` and `field` name it as the audit does."""

    row: str
    field: str
    label: str
    value: str = ""
    span: int = WHOLE
    kind: Literal["line", "lines", "date", "choice", "suggestion"] = "line"
    choices: Mapping[str, str] | None = None
    """What is shown for each value."""
    hint: str = ""
    wording: str = "bank"


@dataclass(frozen=True)
class Group:
    entries: list[Entry]
    title: str = ""
    row: str = ""
    actions: tuple[str, ...] = ()

    def alone(self) -> list["Group"]:
        return [self]


@dataclass(frozen=True)
class Card:
    row: str
    groups: Callable[[], list[Group]] = field(compare=False)
    """Worked out only for the card that she opens."""
    title: str = ""
    """A card without one is always open."""
    heading: str = ""
    lines: tuple[tuple[str, str], ...] = ()
    """Each is a label and its text."""
    alerts: tuple[str, ...] = ()
    wording: str = ""
    """bank, model, typed or interview."""
    findings: tuple[str, ...] = ()
    actions: tuple[str, ...] = ()
    holds: tuple[str, ...] = ()
    """The other rows that its fields belong to."""


def cards(iep: Iep, section: str) -> list[Card]:
    return list(getattr(_Cards(iep), section)())


def _entry(record: BaseModel, row: str, name: str, label: str, span: int = WHOLE, hint: str = "") -> Entry:
    value = getattr(record, name)
    wording = record.wording_of(name) if isinstance(record, Drafted) else "bank"
    if name in _DATES and not isinstance(value, str):
        return Entry(row, name, label, roc_date(value), span, "date", None, f"如 {short_date(date.today())}", wording)
    return Entry(row, name, label, value or "", span, "lines" if span == WHOLE else "line", None, hint, wording)


def _pick(record: BaseModel, row: str, name: str, label: str, choices: Mapping[str, str], span: int = 3) -> Entry:
    return Entry(row, name, label, getattr(record, name) or "", span, "choice", choices)


def _suggest(record: BaseModel, row: str, name: str, label: str, usual: Iterable[str], span: int = 3) -> Entry:
    return Entry(row, name, label, getattr(record, name), span, "suggestion", _same(usual))


def _same(values: Iterable[str]) -> dict[str, str]:
    return {value: value for value in values}


def domain_choices() -> dict[str, str]:
    return {"": "", **{str(key): name for key, name in DOMAINS.items()}}


def _wording(fields: tuple[str, ...], *rows: Drafted) -> str:
    used = {row.wording_of(name) for row in rows for name in fields}
    if "model" in used:
        return "model"
    return "typed" if "typed" in used or not is_drafted(rows[0]) else "bank"


def _details(*pairs: tuple[str, str | None]) -> tuple[tuple[str, str], ...]:
    return tuple((label, value) for label, value in pairs if value)


def _baseline(need: Finding, span: int) -> Entry:
    return _entry(need, need.id, "baseline", "起點行為", span, f"{MISSING}，如：每週3次、10題對6題")


class _Cards:
    def __init__(self, iep: Iep) -> None:
        self.iep = iep

    def _waiting(self, *ids: str | None) -> tuple[str, ...]:
        statuses = {finding.status for finding in map(self.iep.finding, ids) if finding}
        return ("待確認",) if "proposed" in statuses and "confirmed" not in statuses else ()

    def basics(self) -> Iterator[Card]:
        usual = {"sex": ("男", "女"), "grade": GRADES, "category": CATEGORIES, "placement": PLACEMENTS}
        entries = [
            _suggest(self.iep.pupil, "", name, label, usual[name])
            if name in usual
            else _entry(self.iep.pupil, "", name, label, 3)
            for name, label in PUPIL_LABELS.items()
        ]
        yield Card("", lambda: [Group([*entries, _entry(self.iep, "", "start", "計畫開始日期", 3)])])

    def team(self) -> Iterator[Card]:
        rows = tuple(map(str, range(len(self.iep.team))))
        groups = [
            Group(
                [
                    _entry(member, row, "role", "職稱／身分", 3),
                    _entry(member, row, "name", "姓名", 3, self.iep.name_of(member)),
                ],
                row=row,
                actions=("remove",),
            )
            for row, member in zip(rows, self.iep.team, strict=True)
        ]
        yield Card("", lambda: groups, holds=rows)

    def present(self) -> Iterator[Card]:
        kept = self.iep.kept()
        for domain, name in [*DOMAINS.items(), (None, "其他")]:
            for kind in ("strength", "need"):
                found = (each for each in kept if each.kind == kind and each.domain == domain)
                yield from (self._finding(each, f"{name}｜{KINDS[kind]}") for each in found)
        yield from (self._finding(each, KINDS["family"]) for each in kept if each.kind == "family")

    def _finding(self, finding: Finding, heading: str) -> Card:
        row, is_need = finding.id, finding.kind == "need"

        def groups() -> list[Group]:
            entries = [_entry(finding, row, "summary", KINDS[finding.kind])]
            if finding.kind != "family":
                entries += [_pick(finding, row, "domain", "領域", domain_choices(), 2), _baseline(finding, 4)]
            entries += [_entry(finding, row, "source", "資料來源", 3), _entry(finding, row, "date", "日期", 3)]
            return [Group(entries)]

        wording: str = finding.wording_of("summary")
        return Card(
            row,
            groups,
            finding.summary or MISSING,
            heading,
            _details(("起點行為" if is_need else "表現", finding.baseline), ("資料來源", finding.source)),
            self._waiting(row),
            "interview" if wording == "bank" and not has_bank_wording(finding) else wording,
            (row,),
            (*["confirm"] * (finding.status == "proposed"), *["ladder"] * is_need, "drop"),
        )

    def services(self) -> Iterator[Card]:
        standing = [each for each in self.iep.supports if self.iep.stands(*each.findings)]
        kinds = get_args(SupportKind)
        for support in sorted(standing, key=lambda each: kinds.index(each.kind)):

            def groups(support: BaseModel = support, row: str = support.id, kind: str = support.kind) -> list[Group]:
                last = (
                    _suggest(support, row, "facet", "向度", _FACETS, 2)
                    if kind == "課程調整"
                    else _entry(support, row, "frequency", "頻率" if kind in SERVICE_KINDS else "時機", 2)
                )
                about = [
                    _pick(support, row, "kind", "類別", _same(kinds), 2),
                    _entry(support, row, "provider", "提供者", 2),
                ]
                return [Group([_entry(support, row, "name", "內容"), *about, last])]

            lacking = not support.provider or (support.kind in SERVICE_KINDS and not support.frequency)
            wording = _wording(("name",), support)
            yield Card(
                support.id,
                groups,
                support.name or MISSING,
                support.kind,
                _details(("提供者", "，".join(filter(None, (support.provider, support.frequency))))),
                (*self._waiting(*support.findings), *[MISSING] * lacking),
                "interview" if wording == "bank" and support.id.startswith("request:") else wording,
                tuple(support.findings),
                ("remove",),
            )
        yield Card("", lambda: [Group([_entry(self.iep, "", "pass_mark", "及格標準與成績計算", hint="未調整")])])

    def goals(self) -> Iterator[Card]:
        ordered = (goal for goals in goals_by_area(self.iep).values() for goal in goals)
        for number, goal in enumerate(ordered, 1):
            yield self._goal(number, goal)

    def _goal(self, number: int, goal: Goal) -> Card:
        need = self.iep.finding(goal.finding)

        def groups() -> list[Group]:
            entries = [_entry(goal, goal.id, "annual", "學年目標"), _entry(goal, goal.id, "area", "領域／科目", 3)]
            if need:
                entries.append(_baseline(need, 3))
            if not is_drafted(goal):
                needs = {"": "", **{each.id: each.summary for each in self.iep.kept("need")}}
                entries.append(_pick(goal, goal.id, "finding", "對應的需求", needs, WHOLE))
            steps = (group for n, step in enumerate(goal.steps, 1) for group in _step(f"{number}-{n}", step))
            return [Group(entries), *steps]

        lines = _details(("需求", need.summary), ("起點行為", need.baseline)) if need else ()
        wording = _wording(("annual", "condition", "behaviour", "criterion"), goal, *goal.steps)
        return Card(
            goal.id,
            groups,
            f"{number}. {goal.annual or MISSING}",
            goal.area or MISSING,
            (*lines, *(_step_line(f"{number}-{n}", step) for n, step in enumerate(goal.steps, 1))),
            (*self._waiting(goal.finding), *[f"起點行為{MISSING}"] * bool(need and not need.baseline)),
            wording,
            (need.id,) if need else (),
            (
                *["ladder"] * bool(need and is_drafted(goal)),
                "add_step",
                *["bank_wording"] * (wording != "bank" and is_drafted(goal)),
                *["keep"] * (wording != "bank"),
                "remove",
            ),
            (goal.finding or goal.id, *(step.id for step in goal.steps)),
        )

    def behaviour(self) -> Iterator[Card]:
        for plan in self.iep.behaviour_plans:
            if self.iep.stands(plan.finding):
                entries = [_entry(plan, plan.id, name, label, hint=MISSING) for name, label in BEHAVIOUR_LABELS.items()]
                yield Card(
                    plan.id,
                    Group(entries).alone,
                    plan.behaviour or MISSING,
                    lines=tuple((entry.label, entry.value or MISSING) for entry in entries[1:]),
                    alerts=(*self._waiting(plan.finding), *[MISSING] * (not all(entry.value for entry in entries))),
                    wording=_wording(("before", "teaching", "after", "support"), plan),
                    findings=(plan.finding or "",),
                    actions=("remove",),
                )

    def transition(self) -> Iterator[Card]:
        for each in self.iep.transitions:
            entries = [
                _entry(each, each.id, "area", "項目", 3),
                _entry(each, each.id, "provider", "負責人員", 3),
                _entry(each, each.id, "plan", "輔導及服務內容"),
            ]
            yield Card(
                each.id,
                Group(entries).alone,
                each.area or MISSING,
                lines=_details(("內容", each.plan), ("負責人員", each.provider)),
                wording=_wording(("plan",), each),
                actions=("remove",),
            )

    def meetings(self) -> Iterator[Card]:
        for index, meeting in enumerate(self.iep.meetings):
            entries = [
                _entry(meeting, str(index), name, label, 3 if at < 4 else WHOLE)
                for at, (name, label) in enumerate(MEETING_LABELS.items())
            ]
            name = _entry(meeting, str(index), "name", "會議名稱")
            yield Card(str(index), Group([name, *entries]).alone, actions=("remove",))


def _step_line(number: str, step: TermGoal) -> tuple[str, str]:
    results = (f"〔{short_date(each.date)} {each.result} {each.decision}".rstrip() + "〕" for each in step.reviews)
    return f"目標{number}", step.text + "".join(results)


def _step(number: str, step: TermGoal) -> Iterator[Group]:
    fields = (
        ("condition", "情境或條件", 3),
        ("behaviour", "目標行為", 3),
        ("criterion", "達成標準", 4),
        ("method", "評量方式", 2),
        ("support", "評量支持", 2),
        ("start", "開始日期", 2),
        ("end", "結束日期", 2),
    )
    entries = [_entry(step, step.id, *each) for each in fields]
    yield Group(entries, f"學期目標 {number}", step.id, ("review", "remove"))
    for index, review in enumerate(step.reviews):
        row = review_row(step, index)
        decision = _pick(review, row, "decision", "教學決定", _same(get_args(Decision)), 2)
        entries = [_entry(review, row, "date", "評量日期", 2), _entry(review, row, "result", "結果", 2), decision]
        yield Group(entries, row=row, actions=("remove",))


def review_row(step: TermGoal, index: int) -> str:
    return f"{step.id}#{index}"
