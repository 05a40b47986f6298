"""Write drafts for a blind reading, and repeat the automatic figures.

python -m tools.measure_writing write FOLDER [ROW ...] [--count 50]     needs the starter models
python -m tools.measure_writing figures FOLDER                          perplexity needs the tuning extra
python -m tools.measure_writing sheet FOLDER ROW ...                    shuffled, with the source hidden
python -m tools.measure_writing tally FOLDER SCORES ...                 lines of: number, 1 or 0, further scores
"""

import json
import time
import zlib
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import Annotated, Any

import typer

from models.audience import checker_for
from models.documents.text import Dialogue, Story, Turn
from models.errors import StudioError
from models.language.catalogue import NO_MODEL
from models.language.chat import ChatModel
from models.language.runtime import Runtime
from models.phonics.profile import spache
from models.phonics.sequence import find_step, shipped_sequences
from models.vocabulary.levels import find_level, levels
from models.writing.requests import DialogueRequest, Draft, StoryRequest
from models.writing.tutor import PUPIL, TUTOR
from models.writing.variety import nearest_siblings, self_bleu
from studio.folders import models_folder
from studio.writing import tutor_turn, write

TASKS = ("stories", "story-topics", "dialogue-topics", "tutor")
WRITERS = ("app", "free", "none", "plain")
CASES = Path(__file__).with_name("writing_cases.tsv")
Row = dict[str, Any]
app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)


def _documents(task: str, count: int, file: Path = CASES) -> Iterator[Story | Dialogue]:
    """Empty documents that say what to ask for, spread evenly over the lessons or levels."""
    cases = [line.split("\t") for line in file.read_text(encoding="utf-8").splitlines() if line.startswith(task)]
    steps = shipped_sequences()[0].steps[find_step("ufli:13" if task == "stories" else "ufli:35a").index :]
    for index in range(count):
        lesson = steps[index * 37 % len(steps)].id
        _, level, topic, *said = cases[index % len(cases)] if cases else ("", "", "")
        turns = [Turn(speaker=speaker, text=text) for speaker, text in zip((TUTOR, PUPIL), said, strict=False)]
        yield Dialogue(level=level, topic=topic, turns=turns) if level else Story(lesson=lesson, topic=topic)


def _plainly(chat: ChatModel, document: Story | Dialogue, seed: int) -> str:
    """What a teacher would type into a chat app."""
    if isinstance(document, Story):
        step = find_step(document.lesson)
        asked = (
            f"Write a 70-word decodable story with a title, about {document.topic or 'anything'}, for a six-year-old "
            f"at UFLI phonics lesson {step.label} ({step.concept}). Use only words that the child can decode."
        )
    else:
        level = find_level(document.level)
        pupils = f"pupils at {level.label}. Use only their words, and at most {level.turn_words} words a turn."
        asked = f"Write an 8-turn English dialogue about {document.topic} for {pupils}"
        if document.turns:
            asked = f"You tutor {pupils} Topic: {document.topic}.\n{document.text}\nReact, and ask one open question."
    return chat.reply([{"role": "user", "content": asked}], 60 if document.text else 200, seed).text


def _by_the_app(runtime: Runtime, document: Story | Dialogue, seed: int, free: bool | None) -> Row:
    if isinstance(document, Story):
        events = write(runtime, StoryRequest(lesson=document.lesson, topic=document.topic, seed=seed, free=free))
    elif document.turns:
        events = tutor_turn(runtime, document, None, seed)
    else:
        events = write(runtime, DialogueRequest(level=document.level, topic=document.topic, seed=seed, free=free))
    try:
        draft = next(event for event in events if isinstance(event, Draft))
    except StudioError as error:
        return {"title": "", "text": "", "note": str(error), "origin": "", "by_model": 0}
    text = draft.document.text.removeprefix(document.text).strip()
    title = "" if document.text else draft.document.title
    return {"title": title, "text": text, "note": draft.note, "origin": draft.origin, "by_model": draft.by_model}


@app.command("write")
def write_rows(folder: Path, rows: list[str], count: int = 50, cases: Path = CASES) -> None:
    """A row is TASK.WRITER, such as story-topics.free. An interrupted row goes on where it stopped."""
    folder.mkdir(parents=True, exist_ok=True)
    with_model, without = Runtime(models_folder()), Runtime(models_folder(), NO_MODEL)
    for name in rows:
        task, _, writer = name.partition(".")
        if task not in TASKS or writer not in WRITERS or not (chosen := with_model.chosen):
            raise typer.BadParameter(f"Give one of {TASKS}, a dot and one of {WRITERS}, with a model installed.")
        chat = ChatModel(chosen.name, chosen, None, lambda: None) if writer == "plain" else None
        path = folder / f"{name}.jsonl"
        for seed, document in list(enumerate(_documents(task, count, cases)))[len(_read(path)) :]:
            start = time.perf_counter()
            if chat:
                row = {"title": "", "text": _plainly(chat, document, seed), "note": "", "origin": "free", "by_model": 1}
            else:
                row = _by_the_app(without if writer == "none" else with_model, document, seed, writer == "free" or None)
            row["seconds"] = time.perf_counter() - start
            row["marked"] = len(checker_for(document).check(f"{row['title']}\n{row['text']}").flags)
            place = document.lesson if isinstance(document, Story) else find_level(document.level).grades[0]
            row["asked"] = f"{place} | topic: {document.topic or '(none)'}\n{document.text}".strip()
            row["number"] = zlib.crc32(f"{name} {seed}".encode()) % 1_000_000
            with path.open("a", encoding="utf-8") as file:
                file.write(json.dumps(row) + "\n")


def _read(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()] if path.exists() else []


@app.command()
def sheet(folder: Path, rows: list[str]) -> None:
    found = [row for name in rows for row in _read(folder / f"{name}.jsonl")]
    for row in Random(0).sample(found, len(found)):
        note = f"Note shown with it: {row['note']}" if row["note"] else ""
        print(*filter(None, [f"### {row['number']} | {row['asked']}", row["title"], row["text"], note]), "", sep="\n")


@app.command()
def tally(folder: Path, scores: list[Path]) -> None:
    lines = [line.split("#")[0].split() for file in scores for line in file.read_text(encoding="utf-8").splitlines()]
    scored = {int(line[0]): list(map(float, line[1:])) for line in lines if line}
    for path in sorted(folder.glob("*.jsonl")):
        # A free draft that gave way to the library counts as a failure.
        found = [(row, scored[row["number"]]) for row in _read(path) if row["number"] in scored]
        usable = sum(marks[0] for row, marks in found if row["origin"] == "free" or not path.stem.endswith("free"))
        means = [f"{fmean(column):.2f}" for column in zip(*(marks[1:] for _, marks in found), strict=False)]
        print(f"{path.stem}: {usable:.0f} of {len(found)} usable", *means)


def _print_variety(name: str, requests: list[StoryRequest] | list[DialogueRequest], runtime: Runtime) -> None:
    groups = [[e.document.text for e in write(runtime, r) if isinstance(e, Draft)] for r in requests]
    nearest = [share for group in groups for share in nearest_siblings(group)]
    print(
        f"{name}, {len(groups)} groups: 4-grams shared with the nearest sibling {fmean(nearest):.1%} on average and "
        f"{max(nearest):.1%} at most; Self-BLEU {fmean(map(self_bleu, groups)):.2f}"
    )


@app.command()
def figures(folder: Annotated[Path | None, typer.Argument()] = None) -> None:
    runtime = Runtime(models_folder(), NO_MODEL)
    steps = shipped_sequences()[0].steps[find_step("ufli:13").index :]
    _print_variety("Five stories", [StoryRequest(lesson=step.id, count=5) for step in steps], runtime)
    asked = [document for document in _documents("story-topics", 50) if isinstance(document, Story)]
    _print_variety("Five on a topic", [StoryRequest(lesson=d.lesson, topic=d.topic, count=5) for d in asked], runtime)
    topics = [document.topic for document in _documents("dialogue-topics", 44) if document.topic.isascii()]
    requests = [DialogueRequest(level=levels()[at % 11].id, topic=topic, count=4) for at, topic in enumerate(topics)]
    _print_variety("Four dialogues", requests, runtime)
    for path in sorted(folder.glob("*.jsonl")) if folder else ():
        rows = _read(path)
        line = (
            f"{path.stem}: {sum(bool(row['marked']) for row in rows)} of {len(rows)} have a marked word; "
            f"the model wrote {fmean(row['by_model'] for row in rows):.0%}"
        )
        if path.stem.startswith("stor"):
            line += f"; Spache (1953) {fmean(spache(row['text'], original=True) for row in rows):.2f}"
            if find_spec("transformers"):
                from tools.tuning.story_metrics import perplexity

                line += f"; GPT-2 perplexity {median(perplexity(row['text']) for row in rows):.1f} (median)"
        print(line)


if __name__ == "__main__":
    app()
