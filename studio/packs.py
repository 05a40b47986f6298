"""Packs: a story for each lesson of a range, or one text at several levels. Both are tasks for the model process."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from models.documents.base import new_id
from models.documents.classroom import Classroom
from models.documents.sheet import Sheet
from models.documents.text import Dialogue, Story
from models.errors import StudioError
from models.phonics.sequence import Step, find_sequence, find_step
from models.writing.requests import Draft, Partial, StoryRequest

if TYPE_CHECKING:
    from models.language.runtime import Runtime

PLOTS_REMEMBERED = 30


class Made(NamedTuple):
    done: int
    total: int
    target: str
    """The lesson or level."""
    document: Story | Dialogue | None
    """None where nothing could be written; `note` then says why."""
    note: str = ""


def lesson_range(first: str, last: str, classroom: Classroom | None = None) -> list[Step]:
    start, end = find_step(first, classroom), find_step(last, classroom)
    steps = find_sequence(first, classroom).steps
    if end not in steps:
        raise StudioError(f"{first} and {last} are in different sequences: choose two lessons of one.")
    if end.index < start.index:
        raise StudioError(f"{last} comes before {first}: choose the earlier lesson first.")
    return steps[start.index : end.index + 1]


def _last_draft(results: Iterator[Draft | Partial]) -> tuple[Draft | None, str]:
    try:
        drafts = [result for result in results if isinstance(result, Draft)]
    except StudioError as error:  # One lesson that carries no story must not cost her the others.
        return None, str(error)
    return (drafts[-1], drafts[-1].note) if drafts else (None, "No draft passed the checks.")


def _on_sheet(draft: Draft | None, sheet: Sheet) -> Story | Dialogue | None:
    """A document of its own. Her edits belong to another text, so only the options carry over."""
    options = sheet.model_copy(update={"changes": []})
    return draft.document.model_copy(update={"id": new_id(), "sheet": options}) if draft else None


def lesson_pack(runtime: "Runtime", request: StoryRequest, last: str, sheet: Sheet) -> Iterator[Made]:
    """A story for each lesson from the request's to `last`, with no plot soon repeated."""
    from studio.writing import write

    steps = lesson_range(request.lesson, last, request.classroom)
    plots: list[str] = []
    for done, step in enumerate(steps, 1):
        runtime.raise_if_stopped()
        asked = {"lesson": step.id, "count": 1, "seed": request.seed + done, "avoid": plots[-PLOTS_REMEMBERED:]}
        draft, note = _last_draft(write(runtime, request.model_copy(update=asked)))
        plots += [draft.source] if draft and draft.source else []
        yield Made(done, len(steps), step.id, _on_sheet(draft, sheet), note)


def level_pack(
    runtime: "Runtime", document: Story | Dialogue, classroom: Classroom | None, targets: list[str], seed: int
) -> Iterator[Made]:
    """The text at each lesson or level. At its own it is left as she wrote it."""
    from studio.writing import make_easier

    for done, target in enumerate(targets, 1):
        runtime.raise_if_stopped()
        if target == document.audience:
            yield Made(done, len(targets), target, document)
        else:
            draft, note = _last_draft(make_easier(runtime, document, classroom, target, seed))
            yield Made(done, len(targets), target, _on_sheet(draft, document.sheet), note)
