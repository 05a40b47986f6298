"""The model's part in a library draft: choosing among wordings, and working in words that the plot lacks."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from models import tables
from models.vocabulary.forms import tags
from models.writing.casting import Readable, Telling, fill
from models.writing.roles import Actor
from models.writing.shortlist import is_countable
from models.writing.topics import headword
from models.writing.variety import words_of

if TYPE_CHECKING:
    from models.language.chat import ChatModel

_WORDS_READ = 40
"""Reading a word takes the model a fifth of the time of writing one, and a library draft must be quick."""
CHOOSING = [{"role": "user", "content": "Write a few lines for children."}]


def choose_wordings(
    chat: "ChatModel", telling: Telling, rng: Random, will_do: Callable[[str], bool]
) -> Iterator[list[str]]:
    """Put first the wordings that follow most naturally from the line before. Yields the lines that are settled."""
    budget, told = _WORDS_READ, telling.told
    for index, (_, wordings) in enumerate(told[1:], 1):
        lines = telling.lines
        options = [w for w in wordings[:3] if will_do(" ".join([*lines[:index], w, *lines[index + 1 :]]))]
        cost = len(words_of(" ".join([lines[index - 1], *options])))
        if len(options) < 2 or cost > budget:
            continue
        budget -= cost
        yield lines[:index]
        scores = chat.scores(CHOOSING, [f"{lines[index - 1]}\n{option}\n" for option in options])
        # Each word costs a fair share, so that the shortest does not always win; chance keeps the seeds apart.
        merits = [s + 2.5 * len(words_of(o)) + rng.gauss(0, 2) for s, o in zip(scores, options, strict=True)]
        wordings.insert(0, wordings.pop(wordings.index(options[merits.index(max(merits))])))


def lacks(text: str, must_use: Sequence[str]) -> list[str]:
    said = f" {' '.join(words_of(text))} "
    return [word for word in must_use if f" {' '.join(words_of(word))} " not in said]


def stock_line(word: str, speaker: Actor | None, readable: Readable) -> str:
    """A plain line that holds the word, for when no model can write a better one. Dialogues have no speaker here."""
    lower = word.lower()
    kinds = {*tags(lower, False), "any"} - (set() if is_countable(headword(lower)) else {"NN"})
    cast = {"A": speaker or Actor(""), "w": Actor(word)}
    frames = [row for row in tables.rows("language/stock-lines.tsv") if row["tag"] in kinds]
    lines = (fill(row["story" if speaker else "dialogue"], cast, readable) for row in frames)
    return next((line for line in lines if line and readable(line)), word[:1].upper() + word[1:] + "!")
