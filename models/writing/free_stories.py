"""A story that the model writes by itself, a line at a time, after reading one from the library."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import partial
from random import Random

from models.language.gate import Form
from models.writing import prompts
from models.writing.casting import Telling, title_case
from models.writing.drafts import Brief
from models.writing.pen import Pen, finished, streamed
from models.writing.requests import LONGEST_STORY, SHORTEST_STORY, Partial
from models.writing.roles import Actor
from models.writing.story_casting import LessonWork, count_words
from models.writing.wording import lacks

_USUAL_LENGTH = 90


def story_messages(work: LessonWork, topic: str, names: list[str], words: list[str]) -> prompts.Messages:
    return prompts.story(work.checker.step.index, topic, names, dict.fromkeys([*words, *sorted(work.wanted)]))


@dataclass
class FreeStory:
    pen: Pen
    brief: Brief
    work: LessonWork
    """What the model's own lines must hold."""
    length: int | None

    def _pattern_words(self, rng: Random) -> list[str]:
        """A few words with the lesson's pattern, near the topic where the encoder can tell."""
        topic, pool = self.brief.topic, self.work.checker.practice_words()[:150]
        if topic.encoder:
            nearness = dict(zip(pool, topic.nearness(pool), strict=True))
            pool = sorted(pool, key=lambda word: -nearness[word])[:10]
        return rng.sample(pool[:40], min(5, len(pool)))

    def _messages(self, people: list[Actor], words: list[str], example: Telling) -> prompts.Messages:
        names = [actor.word for actor in example.cast.values() if actor.is_person][:1]
        asked = prompts.story(self.work.checker.step.index, example.plot.topics[0], names, [])
        messages = story_messages(self.work, self.brief.topic.english, [person.word for person in people], words)
        return self.pen.shown(messages, asked, [example.title, *example.lines])

    def _gain(self, text: str, line: str) -> float:
        return 0.4 * (self.work.shortfall(text) - self.work.shortfall(f"{text} {line}"))

    def write(
        self, people: list[Actor], example: Telling, rng: Random
    ) -> Generator[Partial, None, tuple[str, list[str]] | None]:
        """Its title and lines. None where it runs on, or ends with the work undone."""
        pen, work, must_use = self.pen, self.work, self.brief.must_use
        pattern = self._pattern_words(rng) if work.targets else []
        messages = self._messages(people, [*must_use, *pattern], example)
        if not (title := finished(pen.line(messages, "", Form("title")))):
            return None
        lines: list[str] = []
        while count_words(text := " ".join(lines)) <= min(LONGEST_STORY, 1.5 * (self.length or _USUAL_LENGTH)):
            needed = lacks(text, [*must_use, *sorted(work.wanted)])
            needed += lacks(text, pattern) * (work.count_targets(text) < work.targets)
            form = Form("story", may_end=count_words(text) >= max(SHORTEST_STORY, 0.85 * (self.length or 0)))
            opening = "\n".join([title, *lines, ""])
            steps = pen.line(messages, opening, form, lines, partial(self._gain, text), needed)
            line = yield from streamed(steps, title_case(title), lines)
            if line == "" and needed:
                # It would end with the lesson's work undone, so the next line must hold a missing word.
                line = finished(pen.line(messages, opening, Form("story", using=needed[0]), lines)) or None
            if line is None or (not line and work.shortfall(text)):
                return None
            if not line:
                return title_case(title), lines
            lines.append(line)
        return None
