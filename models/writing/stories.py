"""Drafting stories: recast plots, and freely written ones."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from random import Random
from typing import TYPE_CHECKING

from models.documents.text import Story
from models.errors import StudioError
from models.phonics.check import PhonicsChecker, phonics_checker
from models.phonics.sequence import shipped_sequences
from models.writing import prompts
from models.writing.casting import Telling, cast_children, could_tell, title_case
from models.writing.drafts import Event, Origin, deliver, free_drafts, plan_for, read_brief, scored, topic_note
from models.writing.pen import STRONG, Pen, finished, streamed
from models.writing.plots import Plot, story_plots
from models.writing.practice import practice
from models.writing.requests import LONGEST_STORY, SHORTEST_STORY, Draft, Partial, StoryRequest
from models.writing.roles import Actor, actors, is_child
from models.writing.shortlist import Choice, best_first, shortlist
from models.writing.story_casting import LessonWork, count_words, lesson_work, strictly_readable, tell_story
from models.writing.topics import GOOD_FIT
from models.writing.variety import words_of
from models.writing.wording import choose_wordings, lacks, stock_line

if TYPE_CHECKING:
    from models.language.runtime import Runtime

_MOST_BORROWED = 40


def plots_for(checker: PhonicsChecker) -> tuple[list[Plot], LessonWork]:
    """The lesson's own plots. Her own sequence takes those that it can read and that have most of its pattern."""
    work, readable = lesson_work(checker), strictly_readable(checker)
    if checker.decoder.sequence in shipped_sequences():
        return [plot for plot in story_plots() if plot.home == checker.step.id], work
    possible = [plot for plot in reversed(story_plots()) if could_tell(plot, readable)]
    possible.sort(key=lambda plot: -work.count_targets(" ".join(beat.wordings[0] for beat in plot.beats)))
    told = (tell_story(plot, replace(work, targets=0), Random(0), {}) for plot in possible[:_MOST_BORROWED])
    uses = {telling.plot: work.count_targets(" ".join(telling.lines)) for telling in told if telling}
    fewest = min(work.targets, max(uses.values(), default=0))
    return [plot for plot in uses if fewest and uses[plot] >= fewest], replace(work, targets=fewest)


def with_library_names(checker: PhonicsChecker) -> PhonicsChecker:
    """So that a model may write the names that the lesson can decode."""
    return checker.extended(filter(checker.may_write, (actor.word for actor in actors("child, adult, pet name"))))


def story_messages(work: LessonWork, topic: str, names: list[str], words: list[str]) -> prompts.Messages:
    return prompts.story(work.checker.step.index, topic, names, dict.fromkeys([*words, *sorted(work.wanted)]))


class StoryWriter:
    def __init__(self, runtime: "Runtime", request: StoryRequest) -> None:
        if request.length is not None and not SHORTEST_STORY <= request.length <= LONGEST_STORY:
            raise StudioError(f"A story can have {SHORTEST_STORY} to {LONGEST_STORY} words.")
        self._runtime, self._request = runtime, request
        plain = phonics_checker(request.lesson, request.classroom)
        self._brief = brief = read_brief(runtime, request, plain, strictly_readable(plain))
        self._checker = plain.extended([person.word for person in brief.people], brief.preteach)
        self._readable = strictly_readable(self._checker)
        self._plots, self._work = plots_for(self._checker)

    def drafts(self) -> Iterator[Event]:
        brief, chosen = self._brief, self._runtime.chosen
        if not self._plots:
            yield from deliver([self._practice()], [], self._request)
            return
        choices = self._choices()
        strong = bool(chosen and chosen.header.parameters >= STRONG)
        free_first = strong and choices[0].fit < GOOD_FIT and not brief.topic.hard_words(self._readable)
        plan = plan_for(self._request, bool(brief.topic.english), free_first)
        yield from deliver([chain(self._from_library(choices), self._practice()), self._freely()], plan, self._request)

    def library(self) -> Iterator[Draft]:
        """Each plot once, with no model."""
        for plot in self._plots:
            if telling := tell_story(plot, self._work, Random(plot.id), {}):
                yield self._draft(telling.title, telling.lines, "library", plot.id, with_model=False)

    def _choices(self) -> list[Choice]:
        brief, length = self._brief, self._request.length
        choices = shortlist(self._plots, brief.topic, brief.people, brief.must_use, self._readable)
        hearts = {word.lower() for word in self._checker.step.heart_words}
        for choice in choices:
            core = " ".join(beat.wordings[0] for beat in choice.plot.beats if not beat.block)
            choice.merit -= 0.01 * max(0, count_words(core) - 1.15 * length) if length else 0
            if not self._work.wanted:
                choice.merit += 0.1 * bool(hearts.intersection(words_of(core)))
        return best_first(choices, brief.seed, self._request.avoid, bool(brief.topic.english))

    def _draft(
        self, title: str, lines: list[str], origin: Origin, source: str = "", by_model: int = 0, with_model: bool = True
    ) -> Draft:
        text, chosen = "\n".join(lines), self._runtime.chosen if with_model else None
        story = Story(
            lesson=self._checker.step.id,
            title=title,
            text=text,
            topic=self._request.topic,
            names=[person.word for person in self._brief.people],
            preteach=self._brief.preteach,
            classroom=self._request.classroom and self._request.classroom.id,
            model=chosen and chosen.name,
        )
        draft = scored(story, self._request.classroom, origin, source, by_model / (count_words(text) or 1))
        draft.note = self._brief.note
        return draft

    def _practice(self) -> Iterator[Draft]:
        for index in range(0 if self._plots and self._request.free else self._request.count):
            title, text = practice(self._checker, self._brief.rng(index))
            draft = self._draft(title, [text, *self._brief.must_use], "practice", with_model=False)
            draft.note = "This lesson has too few words for a story, so this is sound, word and phrase practice."
            yield draft

    def _tell(self, choice: Choice, rng: Random) -> Telling | None:
        wanted = self._work.wanted | {word.lower() for word in self._brief.must_use if " " not in word}
        children = {role: actor for role, actor in choice.given.items() if actor.is_person}
        for work, given in ((replace(self._work, wanted=wanted), choice.given), (self._work, choice.given)):
            if telling := tell_story(choice.plot, work, rng, given, self._request.length):
                return telling
        if choice.given != children and (telling := tell_story(choice.plot, self._work, rng, children)):
            choice.fit = min(choice.fit, self._brief.topic.fits([choice.plot])[0])
            return telling
        return None

    def _from_library(self, choices: list[Choice]) -> Iterator[Event]:
        told = True
        for lap in range(self._request.count + 1):
            if not told:
                # No plot can be told about these children (her is not taught yet), so the library's own stand in.
                choices = [Choice(choice.plot, self._brief.topic.fits([choice.plot])[0]) for choice in choices]
            told = False
            for choice in choices:
                rng = self._brief.rng((lap, choice.plot.id))
                if telling := self._tell(choice, rng):
                    told = True
                    yield from self._finish(choice, telling, rng)

    def _finish(self, choice: Choice, telling: Telling, rng: Random) -> Iterator[Event]:
        brief = self._brief
        yield Partial(telling.title, telling.lines[0])
        if chat := self._runtime.chat:
            absent = lacks(" ".join(telling.lines), brief.must_use)

            def will_do(text: str) -> bool:
                enough = count_words(text) >= SHORTEST_STORY
                return enough and not self._work.shortfall(text) and lacks(text, brief.must_use) == absent

            for settled in choose_wordings(chat, telling, rng, will_do):
                yield Partial(telling.title, "\n".join(settled))
        lines = self._lengthened(telling, rng)
        yield Partial(telling.title, "\n".join(lines))
        lead = next((actor for actor in telling.cast.values() if actor.is_person), Actor("I"))
        added = self._add_missing_words(telling.title, lines, lead)
        draft = self._draft(telling.title, lines, "library", choice.plot.id, count_words(" ".join(added)) * bool(chat))
        note, draft.offered = topic_note(brief.topic, self._readable, choice.fit, "lesson")
        check = "A line was added to hold your words: please read it." if added else ""
        draft.note = " ".join(filter(None, [draft.note, note, check]))
        yield draft

    def _lengthened(self, telling: Telling, rng: Random) -> list[str]:
        """A long story is two or more episodes about the same children."""
        lines, length = telling.lines, self._request.length or 0
        children = [actor for role, actor in telling.cast.items() if is_child(telling.plot.roles[role])]
        children = children or [actor for actor in telling.cast.values() if actor.is_person]
        for plot in rng.sample(self._plots, len(self._plots)):
            room = length - count_words(" ".join(lines))
            if room < SHORTEST_STORY * 0.75:
                break
            if plot is not telling.plot:
                episode = tell_story(plot, self._work, rng, cast_children(plot, children), room)
                if episode and (size := count_words(" ".join(episode.lines))) < room + 0.15 * length:
                    lines += ["", *episode.lines] * (length - room + size <= LONGEST_STORY)
        return lines

    @cached_property
    def _pen(self) -> Pen | None:
        chat = self._runtime.chat
        return Pen(chat, with_library_names(self._checker), self._readable, self._brief.seed) if chat else None

    def _add_missing_words(self, title: str, lines: list[str], lead: Actor) -> list[str]:
        added = []
        for word in self._brief.must_use:
            if lacks(" ".join(lines), [word]):
                line = None
                if self._pen:
                    messages = story_messages(self._work, self._brief.topic.english, [lead.word], [word])
                    opening = "\n".join([title, *lines, ""])
                    line = finished(self._pen.line(messages, opening, "story", lines, using=word))
                added.append(line or stock_line(word, lead, self._readable))
                lines.append(added[-1])
        return added

    def _freely(self) -> Iterator[Event]:
        if self._pen:
            yield from free_drafts(partial(self._write, self._pen), self._brief, self._request.count)

    def _pattern_words(self, rng: Random) -> list[str]:
        """A few words with the lesson's pattern, near the topic where the encoder can tell."""
        topic, pool = self._brief.topic, self._checker.practice_words()[:150]
        if topic.encoder:
            nearness = dict(zip(pool, topic.nearness(pool), strict=True))
            pool = sorted(pool, key=lambda word: -nearness[word])[:10]
        return rng.sample(pool[:40], min(5, len(pool)))

    def _free_messages(self, pen: Pen, names: list[str], words: list[str]) -> prompts.Messages:
        messages = story_messages(self._work, self._brief.topic.english, names, words)
        example = tell_story(self._plots[0], self._work, Random(0), {})
        if example is None:
            return messages
        asked = story_messages(self._work, example.plot.topics[0], [], [])
        return pen.shown(messages, asked, [example.title, *example.lines])

    def _write(self, pen: Pen, rng: Random) -> Generator[Partial, None, Draft | None]:
        brief, work, length = self._brief, self._work, self._request.length
        lead = brief.people or rng.sample([a for a in actors("child") if self._readable(a.word)], 1)
        pattern = self._pattern_words(rng)
        messages = self._free_messages(pen, [person.word for person in lead], [*brief.must_use, *pattern])
        if not (title := finished(pen.line(messages, "", "title"))):
            return None
        lines: list[str] = []
        while count_words(text := " ".join(lines)) <= min(LONGEST_STORY, 1.5 * (length or 90)):
            needed = lacks(text, [*brief.must_use, *sorted(work.wanted)])
            needed += lacks(text, pattern) * (work.count_targets(text) < work.targets)
            pen.favoured = needed
            long_enough = count_words(text) >= max(SHORTEST_STORY, 0.85 * (length or 0))
            opening, gain = "\n".join([title, *lines, ""]), partial(_gain, work, text)
            steps = pen.line(messages, opening, "story", lines, gain, may_end=long_enough)
            line = yield from streamed(steps, title_case(title), lines)
            if line == "" and needed:
                # It would end with the lesson's work undone, so the next line must hold a missing word.
                line = finished(pen.line(messages, opening, "story", lines, using=needed[0])) or None
            pen.favoured = ()
            if line is None or (not line and work.shortfall(text)):
                return None
            if not line:
                draft = self._draft(title_case(title), lines, "free", "", count_words(text))
                draft.note, draft.offered = topic_note(brief.topic, self._readable, GOOD_FIT, "lesson")
                return draft
            lines.append(line)
        return None


def _gain(work: LessonWork, text: str, line: str) -> float:
    return 0.4 * (work.shortfall(text) - work.shortfall(f"{text} {line}"))
