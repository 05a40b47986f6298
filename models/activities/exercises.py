"""Items as a pupil meets them, shuffled and numbered, with the key that goes with that order."""

from dataclasses import dataclass, field
from string import ascii_uppercase

from models.activities.passage import Line, out_of_order, shuffled
from models.documents.sheet import Item, Part


@dataclass(frozen=True)
class Task:
    prompt: str
    answer: str
    choices: list[str] = field(default_factory=list)
    stale: bool = False


@dataclass(frozen=True)
class Exercise:
    part: Part
    tasks: list[Task]
    bank: list[str] = field(default_factory=list)
    turns: list[Line] = field(default_factory=list)
    """The dialogue to complete. A turn to fill in has no text."""


def lettered(choices: list[str]) -> list[str]:
    return [f"{letter}. {choice}" for letter, choice in zip(ascii_uppercase, choices, strict=False)]


def _question(item: Item) -> Task:
    if not item.wrong:
        return Task(item.prompt, item.answer, stale=item.stale)
    choices = shuffled(dict.fromkeys([item.answer, *item.wrong]), item.source)
    shown = lettered(choices)
    return Task(item.prompt, shown[choices.index(item.answer)], shown, item.stale)


def _ordering(items: list[Item]) -> Exercise:
    numbered = {item.prompt: item for item in items}
    lines = list(numbered)
    tasks = [Task(line, str(lines.index(line) + 1), stale=numbered[line].stale) for line in out_of_order(lines)]
    return Exercise("ordering", tasks if len(tasks) > 1 else [])


def _completion(items: list[Item], turns: list[Line]) -> Exercise:
    options = out_of_order(list(dict.fromkeys(item.answer for item in items)))
    bank = lettered(options)
    gaps = {item.place: item for item in items if item.source and item.place < len(turns)}
    tasks = [Task("", bank[options.index(item.answer)], stale=item.stale) for item in gaps.values()]
    shown = [
        turn._replace(text="") if turn.place in gaps else turn for turn in turns if turn.text or turn.place in gaps
    ]
    return Exercise("completion", tasks, bank, shown)


def exercise(part: Part, items: list[Item], turns: list[Line]) -> Exercise:
    """The items of one part that are printed."""
    kept = [item for item in items if item.part == part and item.state != "removed"]
    if part == "questions":
        return Exercise(part, [_question(item) for item in kept])
    if part == "ordering":
        return _ordering(kept)
    if part == "completion":
        return _completion(kept, turns)
    tasks = [Task(item.prompt, item.answer, stale=item.stale) for item in kept]
    # A bank of one word would be the answer itself.
    has_bank = part == "gaps" and len(kept) > 1
    return Exercise(part, tasks, out_of_order([item.answer for item in kept]) if has_bank else [])
