"""What the form says, once, for the export and for copying a section."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from models.documents.finding import Finding
from models.documents.iep import MISSING, SERVICE_KINDS, Goal, Iep, TermGoal
from models.iep.dates import roc_date, short_date, term_name, year_end
from models.iep.private_numbers import without_private
from models.iep.schooling import DOMAINS

UNCONFIRMED = "【待確認】"

TITLES = {
    "basics": "基本資料",
    "team": "個別化教育計畫小組成員及簽名",
    "present": "一、學生能力現況、家庭狀況及需求評估",
    "services": "二、學生所需特殊教育、相關服務及支持策略",
    "goals": "三、學年與學期教育目標、達成學期教育目標之評量方式、日期及標準",
    "behaviour": "四、具情緒與行為問題學生所需之行為功能介入方案及行政支援",
    "transition": "五、學生之轉銜輔導及服務內容",
    "meetings": "會議紀錄",
}
PUPIL_LABELS = {
    "name": "學生姓名",
    "sex": "性別",
    "birthday": "出生日期",
    "school": "就讀學校",
    "grade": "年級",
    "class_name": "班級",
    "category": "特教類別",
    "placement": "安置方式",
    "assessment": "鑑定文號",
    "guardian": "法定代理人",
    "contact": "聯絡方式",
}
BEHAVIOUR_LABELS = {
    "behaviour": "標的行為",
    "setting": "發生時間與地點",
    "triggers": "前事（誘發因素）",
    "frequency": "發生頻率",
    "function": "行為功能",
    "before": "前事控制策略",
    "teaching": "行為教導策略",
    "after": "後果處理策略",
    "support": "行政支援",
}
MEETING_LABELS = {
    "date": "會議日期",
    "place": "會議地點",
    "chair": "主席",
    "recorder": "紀錄",
    "attendees": "出席人員",
    "views": "學生及家長意見",
    "discussion": "討論事項",
    "decisions": "決議",
}


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class Fields:
    """Labelled values. An empty value is a box to fill in by hand."""

    rows: list[tuple[str, str]]
    across: int = 1
    """How many label and value pairs fit on a line."""


@dataclass(frozen=True)
class Table:
    name: str
    """What a school's own form calls it. Every goal's table is named 學期目標."""
    columns: list[str]
    widths: list[int]
    """Each column's share of the page, in percent."""
    rows: list[list[str]]
    """A cell may hold several lines."""
    caption: str = ""
    """A line across the whole table, above its header."""
    signed: bool = False
    """Whether each row needs room for a signature."""


Part = Heading | Note | Fields | Table


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    parts: list[Part]


@dataclass(frozen=True)
class Form:
    title: str
    draft: bool
    """Whether findings are unconfirmed. The title then begins with 草稿 and `notice` explains the marks."""
    notice: str
    sections: list[Section]


def describe(iep: Iep) -> Form:
    """The whole form as it is exported."""
    writer = _Writer(iep, confirmed_only=False)
    waiting = len(iep.unconfirmed())
    title = " ".join(filter(None, (iep.pupil.school, term_name(iep.start), "個別化教育計畫")))
    notice = f"尚有{waiting}項訪談發現未經確認，相關內容以{UNCONFIRMED}標示；未確認的家庭狀況不列入。"
    sections = [writer.section(key) for key in TITLES]
    return Form(f"【草稿】{title}" if waiting else title, bool(waiting), notice if waiting else "", sections)


def section_text(iep: Iep, key: str) -> str:
    """One section as plain text for a county's web system, without what rests on unconfirmed findings."""
    writer = _Writer(iep, confirmed_only=True)
    lines = _section_lines(writer.section(key))
    if writer.left_out:
        lines.append(f"（另有{len(writer.left_out)}項訪談發現尚未確認，相關內容未列入。）")
    return "\n".join(lines)


def form_text(iep: Iep) -> str:
    """The exported form as plain text."""
    form = describe(iep)
    blocks = ["\n".join(_section_lines(section)) for section in form.sections]
    return "\n\n".join(filter(None, (form.title, form.notice, *blocks)))


def _section_lines(section: Section) -> list[str]:
    return [section.title, *(line for part in section.parts for line in part_lines(part))]


def part_lines(part: Part) -> list[str]:
    """A part as plain lines, without its empty boxes."""
    if isinstance(part, Heading | Note):
        return [part.text]
    if isinstance(part, Fields):
        return [f"{label}：{value}" for label, value in part.rows if value]
    lines = [part.caption] if part.caption else []
    for row in part.rows:
        cells = [(column, cell.replace("\n", " ")) for column, cell in zip(part.columns, row, strict=True) if cell]
        if rest := "；".join(f"{column}：{cell.rstrip('。')}" for column, cell in cells[1:]):
            lines.append(f"{cells[0][1]}｜{rest}")
        elif cells:
            lines.append(cells[0][1])
    return lines


def goals_by_area(iep: Iep) -> dict[str, list[Goal]]:
    """The goals in the order in which the form numbers them."""
    areas: dict[str, list[Goal]] = {}
    for goal in iep.goals:
        if iep.stands(goal.finding):
            areas.setdefault(goal.area, []).append(goal)
    return areas


def _fields(record: object, labels: dict[str, str]) -> list[tuple[str, str]]:
    values = ((label, getattr(record, name)) for name, label in labels.items())
    return [(label, value if isinstance(value, str) else roc_date(value)) for label, value in values]


def _step_row(number: str, step: TermGoal) -> list[str]:
    period = f"{short_date(step.start)}～\n{short_date(step.end)}" if step.start or step.end else ""
    results = "\n".join(f"{short_date(review.date)} {review.result}" for review in step.reviews)
    decisions = "\n".join(review.decision for review in step.reviews)
    return [f"{number} {step.aim}。", period, step.method, step.criterion, step.support, results, decisions]


class _Writer:
    def __init__(self, iep: Iep, confirmed_only: bool) -> None:
        self.iep = iep
        self.confirmed_only = confirmed_only
        self.left_out: set[str] = set()

    def section(self, key: str) -> Section:
        return Section(key, TITLES[key], getattr(self, f"_{key}")())

    def _mark(self, *finding_ids: str | None) -> str | None:
        """What to put before a row that rests on these findings, or None to leave the row out."""
        if not self.iep.stands(*finding_ids):
            return None
        kept = [each for each in map(self.iep.finding, finding_ids) if each and each.status != "dropped"]
        if not kept or any(finding.status == "confirmed" for finding in kept):
            return ""
        if self.confirmed_only or all(finding.kind == "family" for finding in kept):
            self.left_out.update(finding.id for finding in kept)
            return None
        return UNCONFIRMED

    def _statements(self, findings: Iterable[Finding]) -> str:
        """Two speakers often say the same, so a bare statement that a fuller one holds is left out."""
        shown = [(finding, mark) for finding in findings if (mark := self._mark(finding.id)) is not None]
        clauses = [(set(re.split("[，；。]", each.summary)) - {""}, mark) for each, mark in shown]
        lines = []
        for (finding, mark), (own, _) in zip(shown, clauses, strict=True):
            source = " ".join(filter(None, (finding.source, finding.date)))
            level = "" if (finding.baseline or "") in finding.summary else finding.baseline
            details = "；".join(filter(None, (level, source)))
            quote = f"〔原話：{without_private(finding.quote)}〕" if self.iep.show_quotes and finding.quote else ""
            # What she has confirmed is never hidden in a line that she has not.
            if not (details or quote) and any(own < other and its in ("", mark) for other, its in clauses):
                continue
            lines.append(f"{mark}{finding.summary.rstrip('。')}{f'（{details}）' if details else ''}。{quote}")
        return "\n".join(dict.fromkeys(lines))

    def _basics(self) -> list[Part]:
        period = f"{roc_date(self.iep.start)}至{roc_date(year_end(self.iep.start))}"
        return [Fields([*_fields(self.iep.pupil, PUPIL_LABELS), ("計畫期間", period)], across=2)]

    def _team(self) -> list[Part]:
        rows = [[member.role, self.iep.name_of(member), ""] for member in self.iep.team]
        return [Table("小組成員", ["職稱／身分", "姓名", "簽名"], [35, 25, 40], rows, signed=True)]

    def _present(self) -> list[Part]:
        levels = []
        for domain, name in [*DOMAINS.items(), (None, "其他")]:
            cells = [
                self._statements(finding for finding in self.iep.kept(kind) if finding.domain == domain)
                for kind in ("strength", "need")
            ]
            if any(cells) or (domain and not self.confirmed_only):
                levels.append([name, *cells])
        answered = dict.fromkeys(
            (mark + need.summary, self._answer(need))
            for need in self.iep.kept("need")
            if (mark := self._mark(need.id)) is not None
        )
        needs = [list(row) for row in answered]
        return [
            Heading("（一）能力現況"),
            Table("能力現況", ["領域", "優勢能力", "待加強能力"], [16, 36, 48], levels),
            Heading("（二）家庭狀況"),
            Fields([("家庭狀況", self._statements(self.iep.kept("family")) or MISSING)]),
            Heading("（三）需求評估"),
            Table("需求評估", ["需求", "對應的課程與服務"], [50, 50], needs or [["", ""]]),
        ]

    def _answer(self, need: Finding) -> str:
        goal = self.iep.goal_answering(need)
        supports = [support.name for support in self.iep.supports if need.id in support.findings]
        return "；".join([f"{goal.area}（訂定教育目標）", *supports] if goal else supports) or MISSING

    def _services(self) -> list[Part]:
        marked = [
            (mark + support.name, support)
            for support in self.iep.supports
            if (mark := self._mark(*support.findings)) is not None
        ]
        services = [
            [name, each.kind, each.provider or MISSING, each.frequency or MISSING]
            for kind in SERVICE_KINDS
            for name, each in marked
            if each.kind == kind
        ]
        strategies = [[name, each.provider, each.frequency] for name, each in marked if each.kind == "支持策略"]
        lessons = [[name, each.facet, each.provider] for name, each in marked if each.kind == "課程調整"]
        exams = [[name, each.provider, each.frequency] for name, each in marked if each.kind == "評量調整"]
        tables = [
            Table("特殊教育與相關服務", ["服務內容", "類別", "提供者", "頻率"], [42, 14, 22, 22], services),
            Table("支持策略", ["策略", "執行者", "時機"], [56, 22, 22], strategies),
            Table("課程調整", ["調整方式", "向度", "執行者"], [56, 22, 22], lessons),
            Table("評量調整", ["調整方式", "執行者", "適用時機"], [56, 22, 22], exams),
        ]
        parts: list[Part] = []
        for number, table in zip("一二三四", tables, strict=True):
            parts += [Heading(f"（{number}）{table.name}"), table if table.rows else Note("目前未列項目。")]
        return [*parts, Fields([("及格標準與成績計算", self.iep.pass_mark or "未調整")])]

    def _goals(self) -> list[Part]:
        columns = ["學期目標", "起訖日期", "評量方式", "達成標準", "評量支持", "日期／結果", "教學決定"]
        parts: list[Part] = []
        number = 0
        for area, goals in goals_by_area(self.iep).items():
            tables = []
            for goal in goals:
                number += 1
                if (mark := self._mark(goal.finding)) is None:
                    continue
                need = self.iep.finding(goal.finding)
                caption = f"{mark}學年目標{number}：{goal.annual.rstrip('。')}。"
                if need:
                    caption += f"\n需求：{need.summary.rstrip('。')}；起點行為：{need.baseline or MISSING}"
                rows = [_step_row(f"{number}-{n}", step) for n, step in enumerate(goal.steps, 1)]
                tables.append(Table("學期目標", columns, [31, 14, 10, 17, 10, 11, 7], rows, caption))
            parts += [Heading(f"領域／科目：{area or MISSING}"), *tables] if tables else []
        return parts or [Note("目前未列目標。")]

    def _behaviour(self) -> list[Part]:
        parts: list[Part] = []
        for plan in self.iep.behaviour_plans:
            if (mark := self._mark(plan.finding)) is not None:
                (label, behaviour), *rest = _fields(plan, BEHAVIOUR_LABELS)
                parts.append(Fields([(label, mark + behaviour), *((name, text or MISSING) for name, text in rest)]))
        return parts or [Note("目前未列需要行為功能介入方案的行為。")]

    def _transition(self) -> list[Part]:
        rows = [[each.area, each.plan, each.provider] for each in self.iep.transitions]
        return [Table("轉銜服務", ["項目", "輔導及服務內容", "負責人員"], [18, 60, 22], rows or [["", "", ""]])]

    def _meetings(self) -> list[Part]:
        parts: list[Part] = []
        for meeting in self.iep.meetings:
            rows = _fields(meeting, MEETING_LABELS)
            parts += [Heading(meeting.name), Fields(rows[:4], across=2), Fields(rows[4:])]
        return parts
