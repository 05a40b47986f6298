"""`iep`: a draft plan from interview transcripts."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from models.errors import StudioError

if TYPE_CHECKING:
    from models.documents.finding import Finding
    from models.documents.iep import Iep, Support


def iep(
    transcripts: Annotated[list[Path], typer.Argument(help="One pupil's transcripts: text, Word, SRT or VTT.")],
    pupil: Annotated[str, typer.Option(help="The pupil's name. Needed where two pupils are discussed.")] = "",
    grade: Annotated[str, typer.Option(help="Such as 中班, 國小三年級 or 高二.")] = "",
    model: Annotated[str | None, typer.Option(help="A chat model's name, a GGUF path or none.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    out: Annotated[Path | None, typer.Option(help="The .docx or .pdf file to write.")] = None,
    save: Annotated[bool, typer.Option("--save", help="Keep the plan among the encrypted pupil records.")] = False,
) -> None:
    """Draft an IEP in Traditional Chinese from a parent interview."""
    from studio.iep import draft_iep
    from studio.process import ModelProcess
    from studio.store.documents import Store

    if out:
        from studio.exporting import check_destination

        check_destination(out)
    plan = _begin(transcripts, pupil.strip(), grade, out)
    own = [ladder for each in Store().own_ladders() for ladder in each.ladders]
    with ModelProcess(model) as process:
        *_, plan = process.run(draft_iep, plan, own)
    if not plan.kept("need"):
        typer.echo("No need was found: check that this is an interview about a pupil, in Chinese.", err=True)
    if save:
        from studio.store import scripting

        scripting.save(plan)
    if out:
        from studio.cli.export import write_out

        write_out([plan], out)
    if as_json:
        print(json.dumps(plan_json(plan)))
    elif not out:
        from models.iep.sections import form_text

        typer.echo(form_text(plan))


def _begin(paths: list[Path], pupil: str, grade: str, out: Path | None) -> "Iep":
    from models.documents.iep import Iep, Pupil
    from models.iep.pupils import pupils_named
    from models.iep.schooling import standard_grade
    from models.iep.transcripts import read_transcript

    standard = standard_grade(grade)
    if grade and not standard:
        raise StudioError(f"--grade does not take {grade!r}: write it as 中班, 國小三年級, 國二 or 高一.")
    transcripts = [read_transcript(path) for path in paths]
    if out and out.exists() and any(map(out.samefile, paths)):
        raise StudioError(f"{out.name} is a transcript: choose another name for the plan.")
    if not pupil and len(pupils_named(transcripts)) > 1:
        raise StudioError("More than one pupil is discussed: say whose plan this is with --pupil NAME.")
    return Iep(pupil=Pupil(name=pupil, grade=standard or ""), transcripts=transcripts)


def plan_json(plan: "Iep") -> dict[str, Any]:
    """`services` are those that the interview names, and those that answer a need that has no goal."""
    from models.documents.iep import SERVICE_KINDS

    named = {finding.id for finding in plan.kept("service")}
    served = {need.id for need in plan.kept("need") if not plan.goal_answering(need)}
    return {
        "needs": [_need_json(plan, need) for need in plan.kept("need")],
        "strengths": [each.model_dump(include={"domain", "summary", "quote"}) for each in plan.kept("strength")],
        "services": [
            _support_text(support)
            for support in plan.supports
            if named & set(support.findings) or (support.kind in SERVICE_KINDS and served & set(support.findings))
        ],
        "model": plan.model,
    }


def _support_text(support: "Support") -> str:
    details = [each for each in (support.provider, support.frequency) if each and each not in support.name]
    return f"{support.name}（{'，'.join(details)}）" if details else support.name


def _need_json(plan: "Iep", need: "Finding") -> dict[str, Any]:
    goal = plan.goal_answering(need)
    fields = {"condition", "behaviour", "criterion", "method", "start", "end"}
    return need.model_dump(include={"domain", "summary", "quote", "baseline"}) | {
        "area": goal.area if goal else "",
        "annual_goal": goal.annual if goal else "",
        "term_goals": [
            {"text": step.text, **step.model_dump(mode="json", include=fields)} for step in (goal.steps if goal else [])
        ],
        "supports": [_support_text(support) for support in plan.supports if need.id in support.findings],
        "wording": goal.wording_of("annual") if goal else need.wording_of("summary"),
    }
