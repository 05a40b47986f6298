"""Rising criteria from a pupil's own baseline. A baseline in a unit that does not suit the goal gives none."""

import re
from dataclasses import dataclass

from models.errors import StudioError
from models.iep.numerals import arabic

STEPS = 3

_AMOUNT = r"(\d+(?:\.\d+)?)(?:至(\d+(?:\.\d+)?))?[多幾]?"
_UNITS = {
    "分鐘": "分鐘",
    "小時": "個?多?(?:小時|鐘頭)",
    "次": "[次遍回趟擺]",
    "天": "[天晚暝]|個晚上",
    "節": "[節堂]",
    "字": "個?[國生]?字|個(?=$|左右)",
    "個": "個(?!多?小時|月|禮拜|星期|鐘頭)|[字詞位]",
    "元": "[元塊]",
    "分": "分(?![鐘貝之])",
}
_PERIODS = {
    "每分鐘": "[每一1]分鐘",
    "每節": "[每一1][節堂]課?",
    "每個上午": "[上早]午|[一1]個早上",
    "每小時": "[每一1]個?小時",
    "每餐": "[每一1][餐頓]",
    "每篇": "[每一1]篇",
    "每句": "[每一1]句",
    "每百字": "(?:每百|100)個?(?:字|音節)",
    "每天": "[每一1整](?:[天日晚]|個晚上(?=.*\\d))|天天",
    "每週": "[每一1上這]個?(?:[週周]|禮拜|星期)|5天[^\\d]{0,3}(?=\\d)",
    "每月": "[每一1上這]個?月",
}
_RARER = {
    "每節": ("每2節", "每半天", "每天"),
    "每小時": ("每2小時", "每半天", "每天"),
    "每個上午": ("每天", "每2天", "每週"),
    "每天": ("每2天", "每3天", "每週"),
    "每週": ("每2週", "每3週", "每月"),
    "每月": ("每6週", "每2個月", "每學期"),
}
_PEERS = re.compile(
    r"(?:別人|同學|同儕|人家|其他人?|全班|一般|大家|標準|規定)[^\d，；他她]{0,8}\d+(?:至\d+)?[^\d，；他她]{0,4}"
)
_RATIO = re.compile(
    r"(?<![每週日月節\d.至])(?<![每一1]天)(\d+)([個題次字句球張顆下件樣項篇份組趟天條包欄])"
    rf"(?:[^\d；]{{0,8}}；)?([^\d；]{{1,12}}){_AMOUNT}\2(?![月小])([^\d；]{{0,5}})"
)
_FAILED = re.compile("不[會對懂出]|錯|漏|掉|失敗|沒|忘|要改|[擦撞]到|灑|遲到")
_SUCCEEDED = re.compile("對|會|認|成功|接|懂|記得|出(?!現)|只|才|剩|回|完成|跟|留得住|[中拿]$|^中")
_SHARE = re.compile(rf"(錯|不懂|漏)?[^\d；]{{0,3}}?(?:{_AMOUNT}(%|成)|一半)")
_OF_SUCCESS = re.compile("對|錯|懂|正確|成功|清晰|完成|寫完|聽到")
_PROMPTS = re.compile(rf"(?:提醒|提示|[叫催喊]|(?<![他她])講)[^\d；]{{0,3}}{_AMOUNT}[次遍]")
_SHORTFALL = re.compile(r"只(?!要)|[僅才]|(?:沒|不到|少於)\d")
"""每週只來3天 counts what goes right, so it is not a figure to bring down."""
_MEASURE = re.compile(r"(\S+?)([↑↓])(\d+) (\S.*)")


@dataclass(frozen=True)
class Measure:
    unit: str
    rising: bool
    target: int
    """Where the ladder ends for any pupil. One year's goal may stop short of it."""
    label: str


@dataclass(frozen=True)
class Criteria:
    texts: list[str]
    counts_prompts: bool = False
    """Whether they count reminders, so that the goal must not also name an amount of help."""


def parse_measures(text: str) -> list[Measure]:
    measures = []
    for part in filter(None, map(str.strip, text.split(";"))):
        if not (match := _MEASURE.fullmatch(part)):
            raise StudioError("A ladder's measure is a unit, ↑ or ↓, a target and a name, such as 分鐘↑20 持續專注.")
        measures.append(Measure(match[1], match[2] == "↑", int(match[3]), match[4]))
    return measures


def stepped(baseline: str, measures: list[Measure]) -> Criteria | None:
    """A share of successes comes first, then a count of reminders, then the first measure that the baseline has."""
    text = arabic(baseline).replace(" ", "")
    text = re.sub(r"(\d+)個半(?:小時|鐘頭)", r"\1.5小時", text)
    text = re.sub("半個?(?:小時|鐘頭)", "30分鐘", text)
    text = re.sub(r"(\d+)([題個次])(?:全部?|都)錯", r"\1\2錯\1\2", text)
    text = re.sub(r"(\d+([題個次顆])[^\d；]{1,5})一\2", r"\g<1>1\2", text)
    text = re.sub(r"扣了?\d+\D?分", "", text)
    percent = next((each for each in measures if each.unit == "%"), None)
    if percent and (share := _share(text)) is not None and share < percent.target:
        end = min(percent.target, share + (40 if share < 40 else 30))
        return Criteria(_held([f"{percent.label}達{n}%" for n in _between(share, end, grain=5)]))
    if (prompts := _PROMPTS.search(text)) and (times := int(float(prompts[2] or prompts[1]))) > 1:
        counts = _between(min(times, int(float(prompts[1])) + 1), max(1, times // 5))
        return Criteria(
            _held([f"{_period(text)[0] or '每次'}所需的提醒不超過{n}次" for n in counts]), counts_prompts=True
        )
    text = text.replace(ratio[0], "") if (ratio := _ratio(text)) else text
    for measure in measures:
        if texts := _step(text, measure):
            return Criteria(texts)
    return None


def _ratio(text: str) -> re.Match[str] | None:
    """So many of so many, as in 10題約對6題 or 交代3項；只記得1項."""
    for match in filter(None, (_RATIO.match(text, number.start()) for number in re.finditer(r"\d+", text))):
        is_counted = "有" in match[3] or _SUCCEEDED.search(match[3]) or _FAILED.search(match[3])
        if is_counted and float(match[5] or match[4]) <= int(match[1]) > 1 and not _PEERS.search(match[0]):
            return match
    return None


def _share(text: str) -> float | None:
    if ratio := _ratio(text):
        part, words = 100 * float(ratio[5] or ratio[4]) / int(ratio[1]), ratio[3] + ratio[6]
        # In 10句有4句, with no word either way, what is counted is the difficulty.
        return part if _SUCCEEDED.search(words) and not _FAILED.search(ratio[3][-4:] + ratio[6][:3]) else 100 - part
    for clause in text.split("；"):
        if _OF_SUCCESS.search(clause) and (share := _SHARE.search(clause)):
            value = float(share[3] or share[2]) * (10 if share[4] == "成" else 1) if share[2] else 50
            return (100 - value if re.search("錯|不懂|漏", clause) else value) if value <= 100 else None
    return None


def _amounts(text: str, unit: str) -> list[tuple[float, float]]:
    """The low and high end of every figure in this unit."""
    if unit == "到":
        patterns = [(f"到{_AMOUNT}", 1)]
    else:
        patterns = [(f"(?<![每第\\d./]){_AMOUNT}(?:{_UNITS.get(unit, re.escape(unit))})", 1)]
    if unit == "分鐘":
        patterns.append((f"{_AMOUNT}(?:{_UNITS['小時']})", 60))
    return [
        (float(match[1]) * scale, float(match[2] or match[1]) * scale)
        for pattern, scale in patterns
        for match in re.finditer(pattern, text)
    ]


def _step(text: str, measure: Measure) -> list[str]:
    peers = [high for match in _PEERS.finditer(text) for _, high in _amounts(match[0], measure.unit)]
    target = peers[0] if peers else measure.target
    own = _PEERS.sub("", text)
    timed = measure.unit in ("分鐘", "秒")
    for clause in sorted(
        own.split("；"), key=lambda clause: _worst(clause, measure) if timed else measure.unit not in clause
    ):
        period, clause = ("", clause) if timed else _period(clause)
        amounts = [each for each in _amounts(clause, measure.unit) if each[1] > 0 or measure.rising]
        if not amounts:
            continue
        # Of several counts the last is the pupil's, as in 7節課有3節在趴.
        low, high = amounts[-1] if not timed else min(amounts) if measure.rising else max(amounts)
        if not (period or _is_comparable(high, measure)):
            continue
        counts_success = measure.unit != "次" or _SHORTFALL.search(clause) or "主動" in clause
        if measure.rising and high < target and counts_success:
            values = _between(high, min(target, _reach(high, measure.unit)))
            unit = "" if measure.unit == "到" else measure.unit
            return _held([f"{measure.label}{period}{'達' if unit else '到'}{n}{unit}" for n in values])
        if not measure.rising and high > target and (timed or not _SHORTFALL.search(clause)):
            period = period or ("" if timed else _period(own)[0])
            # A count with no period, such as 被騙2次, is a history and not a rate.
            if period or target > 0:
                return _falling(measure, low, high, target, period or ("" if timed else "每次"))
    return []


def _is_comparable(figure: float, measure: Measure) -> bool:
    """A figure very far from the target is of something else: 一行有3個字不認得 is not how many she can read."""
    return figure >= measure.target // 60 if measure.rising else not 0 < 40 * measure.target < figure


def _worst(clause: str, measure: Measure) -> float:
    """Orders clauses so that the shortest span of attention, or the longest time taken, comes first."""
    highs = [high for _, high in _amounts(clause, measure.unit)] or [0]
    return min(highs) if measure.rising else -max(highs)


def _period(clause: str) -> tuple[str, str]:
    for name, pattern in _PERIODS.items():
        if match := re.search(rf"(?<![\d至])(?:{pattern})", clause):
            return name, clause[: match.start()] + clause[match.end() :]
    if match := re.search(r"(?<![\d至])\d+分鐘(?=[^；不]*\d[次遍回])", clause):
        return f"每{match[0]}", clause[match.end() :]
    return "", clause


def _reach(start: float, unit: str) -> float:
    """How far a year's teaching can be expected to take a rising figure."""
    if unit == "分":
        return start + 20
    factor = 5 if unit == "元" else 3 if start <= 10 else 2 if start <= 30 else 1.6 if start <= 100 else 1.4
    return max(start * factor, start + STEPS)


def _falling(measure: Measure, low: float, high: float, target: float, period: str) -> list[str]:
    counted = measure.unit not in ("分鐘", "秒", "小時")
    end = max(target, 1, round(high / 4 if counted else high / 2))
    values = _between(min(high, low + 1), end) if high > end else []
    values = values or ([round(end)] if high > end else [])
    texts = [f"{measure.label}{period}不超過{n}{measure.unit}" for n in values]
    if counted:
        texts += [f"{measure.label}{rarer}不超過{round(end)}{measure.unit}" for rarer in _RARER.get(period, ())]
    return _held(texts[:STEPS]) if texts else []


def _between(start: float, end: float, grain: int = 0) -> list[int]:
    """Up to three round figures after `start`, the last of them at `end`."""
    span = abs(end - start)
    grain = grain or (50 if span >= 150 else 5 if span >= 15 else 2 if span >= 8 else 1)
    values = (round((start + (end - start) * step / STEPS) / grain) * grain for step in range(1, STEPS + 1))
    beyond = [max(value, 1) for value in values if (value - start) * (end - start) > 0]
    return list(dict.fromkeys(beyond)) or [round(end)]


def _held(texts: list[str]) -> list[str]:
    """Where the figure can go no further, the later steps are to keep it up for longer."""
    return [*texts, *(f"{texts[-1]}，連續{weeks}週達成" for weeks in (2, 4))][:STEPS]
