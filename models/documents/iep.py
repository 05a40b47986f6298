"""An individualised education plan (個別化教育計畫), with the evidence that it was drafted from."""

import datetime
from functools import cached_property
from typing import Any, Literal, Self

from pydantic import BaseModel, Field

from models.documents.base import Document, new_id
from models.documents.drafted import Drafted
from models.documents.finding import Finding, Transcript
from models.iep.dates import plan_start
from models.school import school

MISSING = "待補"
"""Stands wherever the form needs a fact that nobody has given."""

Decision = Literal["", "通過", "繼續", "調整", "暫停"]
SupportKind = Literal["特殊教育", "相關服務", "支持策略", "課程調整", "評量調整"]
SERVICE_KINDS: tuple[SupportKind, ...] = ("特殊教育", "相關服務")


class Pupil(BaseModel):
    id: str = Field(default_factory=new_id)
    """The same in every term's plan for this pupil."""
    name: str = ""
    grade: str = ""
    sex: str = ""
    birthday: datetime.date | None = None
    school: str = ""
    class_name: str = ""
    category: str = ""
    placement: str = ""
    assessment: str = ""
    """The 鑑輔會's document number and date."""
    guardian: str = ""
    contact: str = ""
    """Only ever typed: no number is taken from a transcript."""


class Member(BaseModel):
    role: str
    name: str = ""


class Review(BaseModel):
    date: datetime.date = Field(default_factory=datetime.date.today)
    result: str = ""
    decision: Decision = ""


class TermGoal(Drafted):
    condition: str = ""
    behaviour: str = ""
    criterion: str = ""
    method: str = ""
    support: str = ""
    start: datetime.date | None = None
    end: datetime.date | None = None
    reviews: list[Review] = []

    @property
    def aim(self) -> str:
        """The goal without its criterion, which the form prints in a column of its own."""
        return "，".join(filter(None, (self.condition, self.behaviour)))

    @property
    def text(self) -> str:
        return "，".join(filter(None, (self.aim, self.criterion))) + "。"


class Goal(Drafted):
    """The goal ladder that answers one need."""

    finding: str | None = None
    area: str = ""
    """The subject or 特殊需求領域 that it is printed under."""
    annual: str = ""
    steps: list[TermGoal] = []


class Support(Drafted):
    """A service, a strategy or an adjustment."""

    kind: SupportKind = "支持策略"
    name: str = ""
    provider: str = ""
    frequency: str = ""
    facet: str = ""
    """For 課程調整: 學習內容, 學習歷程, 學習環境 or 學習評量."""
    findings: list[str] = []
    """The needs that it answers and the requests that name it. Empty for a row of her own."""


class BehaviourPlan(Drafted):
    finding: str | None = None
    behaviour: str = ""
    setting: str = ""
    triggers: str = ""
    frequency: str = ""
    function: str = ""
    before: str = ""
    teaching: str = ""
    after: str = ""
    support: str = ""


class Transition(Drafted):
    area: str = ""
    plan: str = ""
    provider: str = ""


class Meeting(BaseModel):
    name: str = "個別化教育計畫會議"
    date: datetime.date | None = None
    place: str = ""
    chair: str = ""
    recorder: str = ""
    attendees: str = ""
    views: str = ""
    """What the pupil and the parents said."""
    discussion: str = ""
    decisions: str = ""


def _team() -> list[Member]:
    roles = ("行政人員", "特殊教育教師", "普通班教師", "法定代理人或實際照顧者", "學生本人", "相關專業人員")
    return [Member(role=role) for role in roles]


class Iep(Document):
    kind: Literal["iep"] = "iep"
    pupil: Pupil = Field(default_factory=Pupil)
    start: datetime.date = Field(default_factory=plan_start)
    """The plan's first day, which also says its school year and term."""
    team: list[Member] = Field(default_factory=_team)
    transcripts: list[Transcript] = []
    findings: list[Finding] = []
    ladders: dict[str, str] = {}
    """The id of the bank's ladder for each need, by the finding's id."""
    goals: list[Goal] = []
    supports: list[Support] = []
    pass_mark: str = ""
    """Any adjusted pass mark or way of counting marks."""
    behaviour_plans: list[BehaviourPlan] = []
    transitions: list[Transition] = []
    meetings: list[Meeting] = Field(default_factory=lambda: [Meeting()])
    removed: list[str] = []
    """The ids of drafted rows that she deleted, so that they are not drafted again."""
    show_quotes: bool = False
    """Whether exports and copies print each finding's quote."""
    school_form: str = Field(default_factory=lambda: str(school().form or ""))
    """The path of the school's own Word form, where she exports into one."""
    model: str | None = None
    """The chat model whose wording is in the plan, if any is."""

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        """Several times faster than Python's own, and the window copies the plan whenever it saves."""
        return self.model_validate(self.model_dump())

    @cached_property
    def _places(self) -> dict[str, int]:
        """Where each finding was last seen: a long interview has too many to search for every row."""
        return {}

    def finding(self, finding_id: str | None) -> Finding | None:
        if not finding_id:
            return None
        at = self._places.get(finding_id, len(self.findings))
        if at >= len(self.findings) or self.findings[at].id != finding_id:
            self._places.update((finding.id, at) for at, finding in enumerate(self.findings))
            return next((finding for finding in self.findings if finding.id == finding_id), None)
        return self.findings[at]

    def name_of(self, member: Member) -> str:
        """The pupil and the guardian are named once, in the basic data."""
        known = {"學生本人": self.pupil.name, "法定代理人或實際照顧者": self.pupil.guardian}
        return member.name.strip() or known.get(member.role, "")

    def kept(self, kind: str | None = None) -> list[Finding]:
        """The findings that she has not dropped."""
        return [each for each in self.findings if each.status != "dropped" and kind in (None, each.kind)]

    def unconfirmed(self) -> list[Finding]:
        return [each for each in self.findings if each.status == "proposed"]

    def goal_for(self, finding_id: str) -> Goal | None:
        return next((goal for goal in self.goals if goal.finding == finding_id), None)

    def goal_answering(self, need: Finding) -> Goal | None:
        """Its own goal, or that of the same need said a second time."""
        same = (each for each in self.findings if each.summary == need.summary and each.status != "dropped")
        twins = (each for each in same if self.ladders.get(each.id) == self.ladders.get(need.id))
        return self.goal_for(need.id) or next(filter(None, (self.goal_for(each.id) for each in twins)), None)

    def stands(self, *finding_ids: str | None) -> bool:
        """Whether a row that rests on these findings is still in the plan. A dropped finding's rows are only hidden."""
        found = [finding for finding in map(self.finding, finding_ids) if finding]
        return not found or any(finding.status != "dropped" for finding in found)
