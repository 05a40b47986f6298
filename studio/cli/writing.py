"""The story and dialogue commands."""

import json
import re
import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from models.writing.requests import DialogueRequest, Draft, StoryRequest

Topic = Annotated[str, typer.Option(help="What it is about, in English or Chinese.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same text again.")]
Count = Annotated[int, typer.Option(help="How many different drafts to write, best first.")]
Model = Annotated[str | None, typer.Option(help="A model's name, a GGUF file, or none.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a draft.")]
Out = Annotated[Path | None, typer.Option(help="A .docx or .pdf file to hold them all.")]
MustUse = Annotated[str, typer.Option(help="Words to use, parted by commas. Hard ones are listed to teach first.")]
Free = Annotated[bool | None, typer.Option("--free/--library", help="Only freely written drafts, or none of them.")]


def story(
    lesson: Annotated[str, typer.Option(help="A phonics lesson, such as ufli:45 or las:3.")],
    topic: Topic = "",
    seed: Seed = None,
    count: Count = 1,
    model: Model = None,
    as_json: AsJson = False,
    out: Out = None,
    names: Annotated[str, typer.Option(help='The children, such as "Sam, Mia (girl)".')] = "",
    must_use: MustUse = "",
    length: Annotated[int | None, typer.Option(help="About how many words, from 40 to 250.")] = None,
    free: Free = None,
) -> None:
    """Write a decodable story. Before lesson 8 it is word practice."""
    from models.writing.requests import StoryRequest

    request = StoryRequest(lesson=lesson, topic=topic, count=count, length=length, free=free)
    _write(request, seed, names, must_use, model, as_json, out)


def dialogue(
    level: Annotated[str, typer.Option(help="A vocabulary level, such as cn:L2, tw:1200 or cefr:A1.")],
    topic: Topic = "",
    seed: Seed = None,
    count: Count = 1,
    model: Model = None,
    as_json: AsJson = False,
    out: Out = None,
    roles: Annotated[str, typer.Option(help='The speakers, such as "Amy, Doctor".')] = "",
    must_use: MustUse = "",
    turns: Annotated[int | None, typer.Option(help="About how many turns, from 4 to 16.")] = None,
    grammar: Annotated[str | None, typer.Option(help="A grammar focus, such as past or comparative.")] = None,
    free: Free = None,
) -> None:
    """Write a dialogue within a level's words and grammar."""
    from models.writing.requests import DialogueRequest

    request = DialogueRequest(level=level, topic=topic, count=count, turns=turns, grammar=grammar, free=free)
    _write(request, seed, roles, must_use, model, as_json, out)


def _write(
    request: "StoryRequest | DialogueRequest",
    seed: int | None,
    names: str,
    must_use: str,
    model: str | None,
    as_json: bool,
    out: Path | None,
) -> None:
    from models.writing.requests import Draft
    from studio.process import ModelProcess
    from studio.writing import write

    if out:
        from studio.exporting import check_destination

        check_destination(out)
    request.seed = secrets.randbelow(1_000_000) if seed is None else seed
    request.names, request.must_use = (re.split("[,，、]", listed) for listed in (names, must_use))
    documents = []
    with ModelProcess(model) as process:
        for draft in process.run(write, request):
            if isinstance(draft, Draft):
                documents.append(draft.document)
                print(_as_json(draft, request.seed) if as_json else _as_text(draft), flush=True)
    if out:
        from studio.cli.export import write_out

        write_out(documents, out)


def _as_json(draft: "Draft", seed: int) -> str:
    document = draft.document.model_dump(include={"title", "text", "scene", "turns", "model", "preteach"})
    return json.dumps(document | {"origin": draft.origin, "note": draft.note, "offered": draft.offered, "seed": seed})


def _as_text(draft: "Draft") -> str:
    document = draft.document
    origin = {"library": "From the library", "free": "Freely written", "practice": "Practice"}[draft.origin]
    made = f"{origin}, {f'with {document.model}' if document.model else 'with no model'}."
    teach = f"Teach first: {', '.join(document.preteach)}." if document.preteach else ""
    return f"{document.title}\n\n{document.text}\n\n({' '.join(filter(None, [made, teach, draft.note]))})\n"
