"""Drafting stories: recast plots, and freely written ones."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, cycle
from random import Random
from typing import TYPE_CHECKING

from models.documents.text import Story
from models.errors import StudioError
from models.language.gate import Form
from models.phonics.check import PhonicsChecker, phonics_checker
from models.phonics.sequence import shipped_sequences
from models.tokens import tokens
from models.writing.borrowing import Borrower, framed
from models.writing.casting import Telling, cast_children, could_tell
from models.writing.drafts import Event, Origin, deliver, free_drafts, plan_for, read_brief, scored, topic_note
from models.writing.free_stories import FreeStory, story_messages
from models.writing.pen import STRONG, Pen, finished
from models.writing.plots import SLOT, Beat, Plot, story_plots
from models.writing.practice import practice
from models.writing.requests import LONGEST_STORY, SHORTEST_STORY, Draft, Partial, StoryRequest
from models.writing.roles import Actor, actors, is_child
from models.writing.shortlist import Choice, best_first, shortlist
from models.writing.story_casting import LessonWork, count_words, lesson_work, strictly_readable, tell_story
from models.writing.topics import CLOSE_FIT, GOOD_FIT
from models.writing.variety import words_of
from models.writing.wording import choose_wordings, lacks, stock_line

if TYPE_CHECKING:
    from models.language.runtime import Runtime

_MOST_TRIED = 40
_FRAME_WORDS = 35
_NEAR_FIT = 0.38


def plots_for(checker: PhonicsChecker) -> tuple[list[Plot], LessonWork]:
    """The lesson's own plots. Her own sequence takes those that it can read and that have most of its pattern."""
    work, readable = lesson_work(checker), strictly_readable(checker)
    if checker.decoder.sequence in shipped_sequences():
        return [plot for plot in story_plots() if plot.home == checker.step.id], work
    possible = [plot for plot in reversed(story_plots()) if could_tell(plot, readable)]
    possible.sort(key=lambda plot: -work.count_targets(" ".join(beat.wordings[0] for beat in plot.beats)))
    told = (tell_story(plot, replace(work, targets=0), Random(0), {}) for plot in possible[:_MOST_TRIED])
    uses = {telling.plot: work.count_targets(" ".join(telling.lines)) for telling in told if telling}
    fewest = min(work.targets, max(uses.values(), default=0))
    return [plot for plot in uses if fewest and uses[plot] >= fewest], replace(work, targets=fewest)


def with_library_names(checker: PhonicsChecker) -> PhonicsChecker:
    """So that a model may write the names that the lesson can decode."""
    return checker.extended(filter(checker.may_write, (actor.word for actor in actors("child, adult, pet name"))))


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
        self._borrower = Borrower(self._work, self._readable, brief.topic)
        self._borrowed = self._borrower.plots()

    def drafts(self) -> Iterator[Event]:
        brief, chosen = self._brief, self._runtime.chosen
        if not self._plots:
            yield from deliver([self._practice()], [], self._request)
            return
        choices = self._choices()
        strong = bool(chosen and chosen.header.parameters >= STRONG)
        free_first = strong and choices[0].fit < GOOD_FIT and not brief.topic.hard_words(self._readable)
        plan = plan_for(self._request, bool(brief.topic.english), free_first)
        yield from deliver(
            [chain(self._from_library(choices), self._practice()), self._freely(choices)], plan, self._request
        )

    def library(self) -> Iterator[Draft]:
        """Each plot once, with no model."""
        for plot in self._plots:
            if telling := tell_story(plot, self._work, Random(plot.id), {}):
                yield self._draft(telling.title, telling.lines, "library", plot.id, with_model=False)

    def _choices(self) -> list[Choice]:
        brief, length = self._brief, self._request.length
        plots = list(dict.fromkeys([*self._plots, *self._borrowed]))
        choices = shortlist(plots, brief.topic, brief.people, brief.must_use, self._readable)
        hearts = {word.lower() for word in self._checker.step.heart_words}
        for choice in choices:
            core = " ".join(beat.wordings[0] for beat in choice.plot.beats if not beat.block)
            # The lesson's own plots have its pattern all through.
            is_borrowed = choice.plot not in self._plots
            choice.merit -= (0.06 if choice.fit > _NEAR_FIT else 0.2) * is_borrowed
            words = count_words(core) + _FRAME_WORDS * is_borrowed
            choice.merit -= 0.01 * max(0, words - 1.15 * length) if length else 0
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
            must_use=self._brief.must_use,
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
        if choice.plot not in self._plots:
            return self._borrower.tell(choice.plot, rng, choice.given, self._brief.people, self._request.length)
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
        added = self._add_missing_words(telling, lines, lead)
        draft = self._draft(telling.title, lines, "library", choice.plot.id, count_words(" ".join(added)) * bool(chat))
        unlocking = self._borrower.unlocking(choice.fit) if choice.fit < CLOSE_FIT else []
        note, draft.offered = topic_note(brief.topic, self._readable, choice.fit, "lesson", unlocking)
        check = "A line was added to hold your words: please read it." if added else ""
        draft.note = " ".join(filter(None, [draft.note, note, check]))
        yield draft

    def _lengthened(self, telling: Telling, rng: Random) -> list[str]:
        """The nearest to her length of a few tries, as one may leave too little room for another episode."""
        if not (length := self._request.length):
            return telling.lines
        tries = (self._with_episodes(telling, length, rng) for _ in range(4))
        return min(tries, key=lambda lines: abs(count_words(" ".join(lines)) - length))

    def _with_episodes(self, telling: Telling, length: int, rng: Random) -> list[str]:
        """A long story is two or more episodes about the same children."""
        lines = telling.lines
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
        if not (chat := self._runtime.chat):
            return None
        # The stories nearest her topic have words for it that the child vocabulary lacks.
        near = (t.plain for plot in self._borrowed for beat in plot.beats for t in tokens(SLOT.sub("", beat.template)))
        words = [word for word in near if word.islower() and len(word) > 2 and self._readable(word)]
        return Pen(chat, with_library_names(self._checker).extended(words=words), self._readable, self._brief.seed)

    def _add_missing_words(self, telling: Telling, lines: list[str], lead: Actor) -> list[str]:
        added = []
        for word in self._brief.must_use:
            # A tale's own word may stand in the plural.
            if lacks(" ".join(lines), [word]) and word not in telling.plot.needs:
                line = None
                if self._pen:
                    messages = story_messages(self._work, self._brief.topic.english, [lead.word], [word])
                    opening = "\n".join([telling.title, *lines, ""])
                    line = finished(self._pen.line(messages, opening, Form("story", using=word), lines))
                added.append(line or stock_line(word, lead, self._readable))
                lines.append(added[-1])
        return added

    def _freely(self, choices: list[Choice]) -> Iterator[Event]:
        if self._pen:
            # The first choice is drafted already, and the model's story would be much like it.
            told = (tell_story(c.plot, self._work.waived(), Random(0), {}, 1) for c in [*choices[1:], choices[0]])
            write = partial(self._write, self._pen, cycle(filter(None, told)))
            yield from free_drafts(write, self._brief, self._request.count)

    def _write(self, pen: Pen, examples: Iterator[Telling], rng: Random) -> Generator[Partial, None, Draft | None]:
        """A model made to use the lesson's pattern loses its story, so a frame does that work where there is room."""
        brief, work, length = self._brief, self._work, self._request.length
        people = brief.people or rng.sample([a for a in actors("child") if self._readable(a.word)], 1)
        has_room = (length or LONGEST_STORY) >= 2 * _FRAME_WORDS
        frame = self._borrower.frame(rng, [person.word for person in people]) if has_room else None
        if frame:
            work, length = work.waived(), length and length - _FRAME_WORDS
        example = next(examples, None)
        if not example or not (written := (yield from FreeStory(pen, brief, work, length).write(people, example, rng))):
            return None
        title, lines = written
        by_model = count_words(text := " ".join(lines))
        if frame and self._work.shortfall(text):
            lines = [wordings[0] for _, wordings in framed([(Beat(line), [line]) for line in lines], frame)]
        if count_words(" ".join(lines)) > LONGEST_STORY:
            return None
        draft = self._draft(title, lines, "free", "", by_model)
        draft.note, draft.offered = topic_note(brief.topic, self._readable, GOOD_FIT, "lesson")
        return draft
