"""A dialogue that the model writes by itself, a turn at a time, and is made to close."""

from collections.abc import Generator, Sequence
from functools import partial

from models.documents.text import Turn
from models.language.gate import Form
from models.vocabulary import grammar
from models.writing import prompts
from models.writing.casting import title_case
from models.writing.dialogue_casting import as_lines
from models.writing.pen import Pen, finished, streamed
from models.writing.requests import Partial
from models.writing.wording import lacks


def write_dialogue(
    pen: Pen, messages: prompts.Messages, speakers: Sequence[str], count: int, must_use: Sequence[str], focus: str
) -> Generator[Partial, None, tuple[str, list[Turn]] | None]:
    """Its title and turns. `focus` is the key of a grammar point, if she chose one."""

    def merit(absent: list[str], line: str) -> float:
        return len(absent) - len(lacks(line, absent)) + 0.5 * (focus in grammar.used(line))

    if not (title := finished(pen.line(messages, "", Form("title")))):
        return None
    turns: list[Turn] = []
    while len(turns) < count:
        speaker, said = speakers[len(turns) % len(speakers)], [turn.text for turn in turns]
        opening, absent = "\n".join([title, *as_lines(turns), f"{speaker}:"]), lacks(" ".join(said), must_use)
        # Left alone, a model asks questions to the last turn.
        form = Form("turn" if count - len(turns) > 2 else "statement")
        steps = pen.line(messages, opening, form, said, partial(merit, absent), absent)
        if not (line := (yield from streamed(steps, title_case(title), as_lines(turns), f"{speaker}: "))):
            return None
        turns.append(Turn(speaker=speaker, text=line))
    return title_case(title), turns
