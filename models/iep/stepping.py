"""From a ladder and a pupil's baseline to rising term goals."""

import re

from models.documents.iep import TermGoal
from models.documents.ladders import Ladder
from models.iep.bank import is_general, table
from models.iep.measures import STEPS, Criteria, parse_measures, stepped
from models.iep.schooling import Stage


def area_of(ladder: Ladder, stage: Stage | None) -> str:
    areas = table("areas")[ladder.domain]
    return areas["preschool"] if stage == "P" else ladder.area or areas["area"]


def annual_goal(ladder: Ladder, summary: str) -> str:
    """A domain's last resort would otherwise not say which need it answers."""
    is_vague = is_general(ladder) and summary and summary != ladder.need
    return f"針對「{summary}」的情形，{ladder.annual}" if is_vague else ladder.annual


def without_need(annual: str) -> str:
    """The annual goal less what `annual_goal` added about the pupil."""
    return re.sub("^針對「.*」的情形，", "", annual, flags=re.DOTALL)


def criteria_from(ladder: Ladder, baseline: str | None) -> Criteria | None:
    """Criteria stepped from the baseline, if there is one that this ladder can measure."""
    if not (baseline and ladder.steps):
        return None
    return stepped(baseline, parse_measures(f"{ladder.measure};{table('methods')[ladder.method]['measure']}"))


def term_goals(ladder: Ladder, baseline: str | None, stage: Stage | None = None) -> list[TermGoal]:
    """The ladder's three steps, without dates. With no usable baseline they count trials, which assumes no level."""
    method = table("methods")[ladder.method]
    if stage == "P":
        method = table("methods")[method["preschool"] or ladder.method]
    criteria = criteria_from(ladder, baseline) or Criteria(method["criteria"].split(">"))
    aims = ladder.steps.split(">")
    aims += aims[-1:] * (STEPS - len(aims))
    steps = []
    for aim, fading, criterion in zip(aims, method["help"].split(">"), criteria.texts, strict=True):
        given = fading if "~" in aim and not criteria.counts_prompts else ""
        if given.endswith("下"):
            # 能在提示下在時限內 would be clumsy, so there the help joins the condition.
            aim = aim.replace("，能~在", "，~，能在")
        condition, behaviour = split_aim(_suited(aim.replace("~", given), stage))
        steps.append(
            TermGoal(
                condition=condition,
                behaviour=behaviour,
                criterion=criterion,
                method=method["name"],
                support=_suited(_support(given), stage),
            )
        )
    return steps


def _suited(text: str, stage: Stage | None) -> str:
    for row in table("stage-words").values():
        if stage and stage in row["stages"]:
            text = text.replace(row["words"], row["instead"])
    return text


def split_aim(aim: str) -> tuple[str, str]:
    """A term goal's condition and its behaviour, which begins with 能."""
    condition, comma, behaviour = aim.strip().rstrip("。").partition("，能")
    return (condition, f"能{behaviour}") if comma else ("", condition)


def _support(given: str) -> str:
    """在一次口語提示下 is printed as 一次口語提示 in the column 評量支持."""
    if given in ("自行", "獨立", "在沒有提示下"):
        return "不需協助"
    return given.removeprefix("在").removesuffix("下") or "如目標所述"
