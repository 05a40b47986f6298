"""What a school's own form can ask for, by name, and what an IEP gives for each name."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

from models.documents.iep import MISSING, BehaviourPlan, Goal, Iep, Support, TermGoal
from models.iep import sections as form
from models.iep.dates import term_name
from models.iep.schooling import DOMAINS

ANNUAL, TERM = "學年目標", "學期目標"
Record = dict[str, str]


def spelling(name: str) -> str:
    """A name as it is compared: an input method may give full-width forms, spaces, or 。 for the dot."""
    return re.sub(r"\s", "", unicodedata.normalize("NFKC", name)).replace("。", ".")


@dataclass
class Values:
    single: Record = field(default_factory=dict)
    lists: dict[str, list[Record]] = field(default_factory=lambda: defaultdict(list))
    """A record's names are `list.column`. A term goal's record also holds its annual goal's."""
    notice: str = ""


def _annual(iep: Iep, table: form.Table) -> Record:
    mark, _, rest = table.caption.partition(ANNUAL)
    number = rest.partition("：")[0]
    goal = [goal for goals in form.goals_by_area(iep).values() for goal in goals][int(number) - 1]
    need = iep.finding(goal.finding)
    columns = {"編號": number, "領域": goal.area, "內容": mark + goal.annual}
    columns |= {"需求": need.summary if need else "", "起點行為": (need.baseline or MISSING) if need else ""}
    return {f"{ANNUAL}.{column}": value for column, value in columns.items()}


def _add_table(values: Values, iep: Iep, table: form.Table) -> None:
    annual = _annual(iep, table) if table.name == TERM else {}
    if annual:
        values.lists[ANNUAL].append(annual)
    names = [f"{table.name}.{'內容' if column == TERM else column}" for column in table.columns]
    values.lists[table.name] += [annual | dict(zip(names, row, strict=True)) for row in table.rows]
    if table.name == "能力現況":
        for domain, *cells in table.rows:
            values.single |= {f"{domain}.{column}": cell for column, cell in zip(table.columns[1:], cells, strict=True)}


def values_of(iep: Iep) -> Values:
    described = form.describe(iep)
    values = Values({"標題": described.title, "學年度學期": term_name(iep.start)}, notice=described.notice)
    for section in described.sections:
        for part in section.parts:
            if isinstance(part, form.Table):
                _add_table(values, iep, part)
            for label, value in part.rows if isinstance(part, form.Fields) else ():
                # Behaviour plans are listed one under another; of the meetings, the last one stands.
                earlier = values.single.get(label, "") if section.key == "behaviour" else ""
                values.single[label] = f"{earlier}\n{value}".strip()
        if section.title[1] == "、":
            lines = (line for part in section.parts for line in form.part_lines(part))
            values.single[f"第{section.title[0]}項全文"] = "\n".join(lines)
    return values


@cache
def placeholders() -> dict[str, list[str]]:
    """Every name, in groups. The group "" holds those with one value; any other is a table whose row repeats."""
    one_of_everything = Iep(
        goals=[Goal(steps=[TermGoal()])],
        supports=[Support(kind=kind) for kind in ("特殊教育", "支持策略", "課程調整", "評量調整")],
        behaviour_plans=[BehaviourPlan()],
    )
    values = values_of(one_of_everything)
    by_domain = [f"{domain}.{column}" for domain in DOMAINS.values() for column in ("優勢能力", "待加強能力")]
    groups = {"": [name for name in values.single if name not in by_domain] + by_domain}
    return groups | {name: [n for n in rows[0] if n.startswith(f"{name}.")] for name, rows in values.lists.items()}
