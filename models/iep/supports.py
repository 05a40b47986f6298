"""Services, strategies and adjustments: those that an interview names, and those that its needs call for."""

import re
from functools import lru_cache

from models.documents.finding import Finding
from models.documents.iep import SERVICE_KINDS, Iep, Support
from models.documents.ladders import Ladder
from models.iep.bank import table
from models.iep.characters import fold
from models.iep.key_words import key_length
from models.iep.numerals import arabic

_DAY = r"(?:[週周]|禮拜|星期)[一二三四五六日]"
_FREQUENCY = re.compile(
    rf"(?:每|隔|[一\d]+(?=個?(?:[週周月天]|禮拜|星期)))[\d一兩個]*(?:[週周月天日]|禮拜|星期|學[期年]|節|次)[一二三四五六](?![節堂次天個])(?:[、跟和]?(?:{_DAY}|[一二三四五六](?![節堂次天個])))*"
    rf"|(?:每|隔|[一\d]+(?=個?(?:[週周月天]|禮拜|星期)))[\d一兩個]*(?:[週周月天日]|禮拜|星期|學[期年]|次)|{_DAY}(?![節堂次天個])"
)
_AMOUNT = re.compile(r"(?:\d+(?:至\d+)?|一|半)個?(?:節|堂|次|天|小時|分鐘|下午|上午)")
_OUTSIDE = re.compile("診所|醫院|自費|校外(?!實習)|外面|復健科")
_EXAM = re.compile("考|測驗|試卷|作答")


@lru_cache(maxsize=1024)
def recognise(name: str) -> dict[str, str] | None:
    """The catalogue's entry for a service in anybody's words."""
    said, in_exam = fold(name), bool(_EXAM.search(name))

    def weight(row: dict[str, str]) -> float:
        # A named entry is more particular than a catch-all such as 考試 or 課程.
        length = key_length(f"{row['keys']} {row['name']}", said)
        return length and length + 1.5 * bool(row["name"]) + 2 * (in_exam and row["kind"] == "評量調整")

    entry = max(table("supports").values(), key=weight)
    return entry if weight(entry) else None


def frequency_of(name: str) -> str:
    """How often, in the words said: 每2週晤談1次 gives 每2週1次."""
    name = arabic(name)
    when = _FREQUENCY.search(name)
    amounts = _AMOUNT.findall(name[when.end() :] if when else name)
    if not when:
        return next((amount for amount in amounts if amount[-1] in "節堂"), "")
    return when[0] + "，".join(amounts[:2]).replace("一", "1")


def draft_supports(iep: Iep, ladders: dict[str, Ladder]) -> list[Support]:
    """`ladders` has the ladder of each standing need, by the finding's id."""
    rows: list[Support] = []
    by_entry: dict[str, Support] = {}
    for finding in iep.kept("service"):
        row, named = _requested(finding)
        rows.append(row)
        by_entry.setdefault(named, row)
    requested = set(by_entry)
    said = fold("\n".join([each.text for each in iep.transcripts] + [each.summary for each in iep.findings]))
    passed_over = {key for key, entry in table("supports").items() if _passed_over(entry, said)} - requested
    for need, ladder in ladders.items():
        for entry in (table("supports").get(name) for name in ladder.supports.split()):
            if entry is None or (ladder.steps and entry["id"] in passed_over):
                continue
            if entry["id"] not in by_entry:
                by_entry[entry["id"]] = Support.model_validate(entry | {"id": f"support:{entry['id']}"})
                rows.append(by_entry[entry["id"]])
            by_entry[entry["id"]].findings.append(need)
    taught = [need for need, ladder in ladders.items() if ladder.steps]
    if taught and not any(row.kind == "特殊教育" for row in rows):
        name = "依教育目標實施特殊教育課程"
        rows.append(
            Support(id="support:teaching", kind="特殊教育", name=name, provider="特殊教育教師", findings=taught)
        )
    return rows


def _passed_over(entry: dict[str, str], said: str) -> bool:
    """A service that came up but was not asked for may have been declined, so it is not proposed."""
    return entry["kind"] != "支持策略" and entry["facet"] != "學習內容" and key_length(entry["keys"], said) > 0


def _requested(finding: Finding) -> tuple[Support, str]:
    name = finding.summary
    entry = recognise(name) or {"id": "", "kind": "支持策略", "provider": "", "frequency": "", "facet": ""}
    row = Support.model_validate(entry | {"id": f"request:{finding.id}", "name": name, "findings": [finding.id]})
    if row.kind in SERVICE_KINDS:
        # How often a service is given is a fact about the school: it is what was said, or missing.
        row.frequency = frequency_of(name)
        if "資源班" in name:
            row.provider = "資源班教師"
        elif _OUTSIDE.search(name):
            row.provider = f"校外{row.provider}"
    elif row.kind == "支持策略":
        row.frequency = frequency_of(name) or row.frequency
    return row, entry["id"]
