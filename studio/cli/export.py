"""`export` and `pack`, and the `--out` of every other command."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from models.errors import StudioError

if TYPE_CHECKING:
    from exporters.pages import Printable
    from models.documents.sheet import Sheet
    from models.documents.text import Dialogue, Story

LONGEST_TEXT = 100_000
"""Characters: about a hundred pages."""
LONGEST_TITLE = 10
"""Words."""

Out = Annotated[Path, typer.Option(help="The .docx or .pdf file to write.")]
Activities = Annotated[
    str,
    typer.Option(
        help="all, or a list with commas. Stories: hunt, gaps, ordering, questions, dictation, roll, booklet. "
        "Dialogues: questions, gaps, ordering, completion, cards."
    ),
]
PaperName = Annotated[str | None, typer.Option(help="A4 or Letter. The default follows the locale.")]
TypeSize = Annotated[int | None, typer.Option(min=10, max=36, help="In points. The default fits the text.")]
Spacing = Annotated[float | None, typer.Option(min=1.2, max=3, help="Line spacing, as a multiple of the type size.")]
ScriptName = Annotated[str | None, typer.Option(help="traditional or simplified. The default follows the level.")]
BoldPattern = Annotated[bool, typer.Option("--bold-pattern", help="Print the lesson's pattern in bold.")]
WordCounts = Annotated[bool, typer.Option("--word-counts", help="Print a running word count beside each line.")]


def write_out(documents: Sequence["Printable"], path: Path) -> None:
    """Export, and say on stderr what the teacher should know before she prints."""
    from studio.exporting import MissingCharacters, export

    try:
        marked = export(documents, path)
    except MissingCharacters as missing:
        typer.echo(f"No font on this PC has {missing.named}: the PDF shows a box there.", err=True)
        marked = export(documents, path, despite_missing=True)
    if marked:
        typer.echo(f"{marked} marked {'word is' if marked == 1 else 'words are'} in {path.name}.", err=True)


def _one_of(name: str | None, option: str, allowed: Sequence[str]) -> str | None:
    chosen = {each.lower(): each for each in allowed}.get((name or "").strip().lower())
    if name is not None and not chosen:
        raise StudioError(f"{option} does not take {name!r} here: choose from {', '.join(allowed)}.")
    return chosen


def _sheet(is_story: bool, activities: str, paper: str | None, script: str | None, **options: object) -> "Sheet":
    from models.documents.sheet import DIALOGUE_ACTIVITIES, STORY_ACTIVITIES, Sheet

    offered = STORY_ACTIVITIES if is_story else DIALOGUE_ACTIVITIES
    chosen = [_one_of(name, "--activities", [*offered, "all"]) for name in activities.replace(",", " ").split()]
    options["activities"] = offered if "all" in chosen else chosen
    options["paper"] = _one_of(paper, "--paper", ("A4", "Letter"))
    options["script"] = _one_of(script, "--script", ("traditional", "simplified"))
    return Sheet.model_validate(options)


def _own_text(file: Path, out: Path, target: str, is_story: bool, sheet: "Sheet") -> "Story | Dialogue":
    """A short first line that is neither a sentence nor a turn is the title."""
    from models.documents.text import Dialogue, Story, parse_turns
    from models.reading import read_text

    first, *rest = (line.strip() for line in read_text(file, LONGEST_TEXT).splitlines() if line.strip())
    if out.exists() and out.samefile(file):
        raise StudioError(f"{out.name} is the text itself: choose another name for the worksheet.")
    (turn,) = parse_turns(first)
    in_sentences = any(mark in line for line in rest for mark in ".!?:：")
    is_title = in_sentences and len(first.split()) <= LONGEST_TITLE and first[-1] not in '.!?,"”。！？'
    title = first if is_title and (not turn.speaker or any(map(str.isdigit, first.partition(":")[0]))) else ""
    text = "\n".join(rest if title else [first, *rest])
    if is_story:
        return Story(title=title, text=text, lesson=target, sheet=sheet)
    turns = parse_turns(text)
    names = list(dict.fromkeys(turn.speaker for turn in turns if turn.speaker))
    return Dialogue(title=title, turns=turns, names=names, level=target, sheet=sheet)


def export(
    file: Annotated[Path, typer.Argument(help="A text or Word file. A dialogue has a `Speaker: words` line a turn.")],
    out: Out,
    lesson: Annotated[str | None, typer.Option(help="A phonics lesson, such as ufli:45.")] = None,
    level: Annotated[str | None, typer.Option(help="A vocabulary level, such as cn:L2.")] = None,
    activities: Activities = "",
    paper: PaperName = None,
    type_size: TypeSize = None,
    spacing: Spacing = None,
    script: ScriptName = None,
    bold_pattern: BoldPattern = False,
    word_counts: WordCounts = False,
) -> None:
    """Make a worksheet of your own text."""
    if (lesson is None) == (level is None):
        raise StudioError("Give either --lesson or --level.")
    is_story = lesson is not None
    options = {"type_size": type_size, "spacing": spacing, "bold_pattern": bold_pattern, "word_counts": word_counts}
    sheet = _sheet(is_story, activities, paper, script, **options)
    write_out([_own_text(file, out, lesson or level or "", is_story, sheet)], out)


def pack(
    out: Out,
    file: Annotated[Path | None, typer.Argument(help="A text to print at each lesson or level of --at.")] = None,
    at: Annotated[str, typer.Option(help="Lessons or levels with commas, the text's own first.")] = "",
    first: Annotated[str | None, typer.Option("--from", help="The first lesson of a range.")] = None,
    last: Annotated[str | None, typer.Option("--to", help="The last lesson of a range.")] = None,
    topic: str = "",
    seed: int = 0,
    model: Annotated[str | None, typer.Option(help="A name, a GGUF path or none.")] = None,
    activities: Activities = "",
    paper: PaperName = None,
    type_size: TypeSize = None,
    spacing: Spacing = None,
    script: ScriptName = None,
    bold_pattern: BoldPattern = False,
    word_counts: WordCounts = False,
) -> None:
    """Put a story for each lesson of a range, or one text at several levels, into one file."""
    from models.phonics.sequence import find_step
    from models.vocabulary.levels import find_level, levels
    from models.writing.requests import StoryRequest
    from studio import packs
    from studio.exporting import check_destination
    from studio.process import ModelProcess

    targets = list(dict.fromkeys(at.replace(",", " ").split()))
    if (bool(first), bool(last), bool(file), bool(targets)) not in (
        (True, True, False, False),
        (False, False, True, True),
    ):
        raise StudioError("Give either --from and --to, or a file and --at.")
    check_destination(out)
    is_story = not targets or not any(each.id.startswith(targets[0].lower().partition(":")[0]) for each in levels())
    options = {"type_size": type_size, "spacing": spacing, "bold_pattern": bold_pattern, "word_counts": word_counts}
    sheet = _sheet(is_story, activities, paper, script, **options)
    documents = []
    with ModelProcess(model) as process:
        if file:
            targets = [find_step(target).id if is_story else find_level(target).id for target in targets]
            document = _own_text(file, out, targets[0], is_story, sheet)
            results = process.run(packs.level_pack, document, None, targets, seed)
        else:
            request = StoryRequest(lesson=first or "", topic=topic, seed=seed)
            results = process.run(packs.lesson_pack, request, last, sheet)
        for made in results:
            what = made.document.title if made.document else "left out"
            typer.echo(f"{made.done}/{made.total} {made.target}: {what}. {made.note}".rstrip(), err=True)
            documents += [made.document] if made.document else []
    write_out(documents, out)
