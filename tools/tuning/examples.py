"""Training examples, made from the library with the app's own prompts."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from itertools import permutations
from pathlib import Path
from random import Random

from models.phonics.check import phonics_checker
from models.phonics.sequence import shipped_sequences
from models.vocabulary import grammar
from models.vocabulary.check import vocabulary_checker
from models.vocabulary.levels import find_level
from models.writing import prompts
from models.writing.casting import Telling
from models.writing.dialogue_casting import as_lines, tell_dialogue, turns_of
from models.writing.free_stories import story_messages
from models.writing.plots import Plot, dialogue_scripts, practice_exchanges, story_plots
from models.writing.roles import TOPIC
from models.writing.story_casting import lesson_work, tell_story
from models.writing.topics import keywords
from models.writing.tutor import PUPIL, TUTOR
from models.writing.variety import words_of

HELD_OUT_EVERY = 9


@dataclass
class Example:
    messages: prompts.Messages
    reply: str
    target: str = ""
    """Its lesson or level."""
    weight: float = 1.0


def save(examples: Iterable[Example], path: Path) -> None:
    path.with_suffix(".partial").write_text("".join(json.dumps(asdict(e)) + "\n" for e in examples), encoding="utf-8")
    path.with_suffix(".partial").replace(path)


def load(path: Path) -> list[Example]:
    return [Example(**json.loads(line)) for line in path.read_text(encoding="utf-8").splitlines()]


def held_out_lessons() -> list[str]:
    return [step.id for step in shipped_sequences()[0].steps[20::HELD_OUT_EVERY]]


def is_held_out(plot: Plot) -> bool:
    """Stories are held out by whole lessons, and the rest one in so many."""
    if plot.home.startswith(("ufli", "las")):
        return plot.home in held_out_lessons()
    return Random(plot.id).randrange(2 * HELD_OUT_EVERY) == 0


def _topic(telling: Telling, rng: Random) -> str:
    """As a teacher might type it: the plot's own topic, or the thing that its title is about."""
    stars = [a.word for a in telling.cast.values() if not a.is_person and a.word in telling.title.lower()]
    return rng.choice(stars * 3 + telling.plot.topics[:1] * 2 + telling.plot.topics[1:2])


def _text(*lines: str) -> str:
    return "\n".join([*lines, ""])


def _story_tellings(plot: Plot, castings: int) -> Iterator[tuple[Telling, Random]]:
    for seed in range(castings):
        rng = Random(f"{plot.id} {seed}")
        if telling := tell_story(plot, lesson_work(phonics_checker(plot.home)), rng, {}):
            yield telling, rng


def _people(telling: Telling) -> list[str]:
    return [actor.word for actor in telling.cast.values() if actor.is_person]


def stories(castings: int = 1, held_out: bool = False) -> Iterator[Example]:
    for plot in story_plots():
        work = lesson_work(phonics_checker(plot.home))
        for telling, rng in _story_tellings(plot, castings * (is_held_out(plot) == held_out)):
            used = sorted({word for word in words_of(" ".join(telling.lines)) if work.checker.target_spans(word)})
            words = rng.sample(used, min(len(used), rng.randint(3, 5)))
            messages = story_messages(work, _topic(telling, rng), _people(telling)[:1], words)
            yield Example(messages, _text(telling.title, *telling.lines), plot.home)


def retellings(held_out: bool = False) -> Iterator[Example]:
    """A story, and the same plot for a new cast and topic."""
    for plot in story_plots():
        pair = list(_story_tellings(plot, 2 * (is_held_out(plot) == held_out)))
        if len(pair) == 2:
            (old, _), (new, rng) = pair
            cast = ", ".join(actor.word for actor in new.cast.values())
            asked = f"Retell this story.\n{_text(old.title, *old.lines)}New cast: {cast}\nTopic: {_topic(new, rng)}"
            yield Example([{"role": "user", "content": asked}], _text(new.title, *new.lines), plot.home)


def with_misreadings(example: Example, rng: Random) -> Example:
    """The prompt also says how a child misread the lesson's words: a vowel mixed up, a letter lost or reversed."""
    content = example.messages[0]["content"]
    listed = re.search("Words: (.*)", content)
    slips = []
    for word in listed[1].split(", ")[:3] if listed else ():
        wrong = {
            re.sub("[aeiou]", rng.choice("aeiou"), word, count=1),
            re.sub("(?<=[^aeiou])[hlr]|e$", "", word, count=1),
            word.translate(str.maketrans("bd", "db")),
        } - {word}
        slips += [f"{word} as {rng.choice(sorted(wrong))}"] if wrong else []
    asked = f"{content}\nThe child misreads: {', '.join(slips)}"
    return Example([{"role": "user", "content": asked}], example.reply, example.target)


def _dialogue_tellings(castings: int, held_out: bool) -> Iterator[tuple[Telling, Random]]:
    for script in dialogue_scripts():
        for seed in range(castings * (is_held_out(script) == held_out and TOPIC not in script.roles.values())):
            rng = Random(f"{script.id} {seed}")
            turns = rng.choice([6, 8, 8, 8, 10, 12])
            if telling := tell_dialogue(script, vocabulary_checker(script.home), rng, {}, turns):
                yield telling, rng


def dialogues(castings: int = 1, held_out: bool = False) -> Iterator[Example]:
    for telling, rng in _dialogue_tellings(castings, held_out):
        level = find_level(telling.plot.home)
        turns = turns_of(telling, vocabulary_checker(level.id))
        said = " ".join(turn.text for turn in turns)
        words = rng.sample(keywords(said), 2) if rng.random() < 0.25 else []
        points = [point.label for point in grammar.points() if point.key in grammar.used(said)]
        focus = points[-1] if points and rng.random() < 0.25 else ""
        speakers = [turn.speaker for turn in turns[:2]]
        messages = prompts.dialogue(level, _topic(telling, rng), speakers, len(turns), words, focus)
        yield Example(messages, _text(telling.title, *as_lines(turns)), level.id)


def tutoring(held_out: bool = False) -> Iterator[Example]:
    for exchange in practice_exchanges():
        if is_held_out(exchange) == held_out:
            messages = prompts.tutor(find_level(exchange.home), exchange.topics[0])
            lines = (f"{TUTOR if beat.speaker == 'T' else PUPIL}: {beat.wordings[0]}" for beat in exchange.beats)
            yield Example(messages, _text(*lines), exchange.home)


def rewordings() -> Iterator[Example]:
    """A line and another of its wordings, where the two differ by more than a word."""
    told = [found for plot in story_plots() if not is_held_out(plot) for found in _story_tellings(plot, 1)]
    for telling, rng in [*told, *_dialogue_tellings(1, False)]:
        found = [
            (before, one, other)
            for before, (_, wordings) in zip(["", *telling.lines], telling.told, strict=False)
            for one, other in permutations(wordings[:3], 2)
            if len(set(words_of(one)) ^ set(words_of(other))) > 2
        ]
        for before, one, other in rng.sample(found, min(1, len(found))):
            yield Example(prompts.reword(one, before), _text(other), telling.plot.home)
