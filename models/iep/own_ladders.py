"""A ladder as she writes it, and one made from a goal that she has worded."""

from collections.abc import Mapping

from models.documents.base import new_id
from models.documents.iep import Goal, Iep
from models.documents.ladders import Ladder
from models.iep.bank import Bank, table
from models.iep.measures import STEPS
from models.iep.schooling import STAGES
from models.iep.stepping import without_need


def ladder_fields(ladder: Ladder) -> dict[str, str]:
    """Its steps are fields of their own: step1, step2 and step3."""
    steps = [*ladder.steps.split(">"), *[""] * STEPS]
    return ladder.model_dump() | {f"step{n + 1}": steps[n] for n in range(STEPS)}


def written_ladder(ladder: Ladder, fields: Mapping[str, str]) -> Ladder:
    steps = (fields[f"step{n + 1}"].strip().replace(">", "＞").replace(",", "，") for n in range(STEPS))
    typed = {name: text.strip() for name, text in fields.items()}
    return Ladder.model_validate(ladder.model_dump() | typed | {"steps": ">".join(filter(None, steps))})


def stage_choices(stages: str) -> dict[str, str]:
    keys = ("".join(STAGES), *STAGES, "PE", "EJ", "JS", "EJS", stages)
    return {key: "、".join(name for stage, name in STAGES.items() if stage in key) for key in keys}


def method_choices() -> dict[str, str]:
    return {key: f"{key}（{row['name']}）" for key, row in table("methods").items()}


def blank_ladder() -> Ladder:
    return Ladder(domain="attention_learning", method=next(iter(table("methods"))))


def ladder_from(iep: Iep, goal: Goal, bank: Bank) -> Ladder:
    """The goal's wording without the pupil's name, since her ladders are not among the encrypted records."""

    def unnamed(text: str) -> str:
        name = iep.pupil.name
        return text.replace(name, "學生").replace(name[-2:], "學生") if len(name) > 1 else text

    need = iep.finding(goal.finding)
    base = bank.ladders.get(iep.ladders.get(goal.finding or "", "")) or blank_ladder()
    wording = {
        "need": base.need or (need.summary if need else ""),
        "annual": without_need(goal.annual),
        "steps": ">".join(step.aim for step in goal.steps[:STEPS]),
    }
    return base.model_copy(update={"id": new_id(), **{name: unnamed(text) for name, text in wording.items()}})
