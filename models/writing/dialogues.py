"""Drafting dialogues: recast scripts, and freely written ones."""

from collections.abc import Generator, Iterator
from functools import cached_property, partial
from itertools import cycle
from random import Random
from typing import TYPE_CHECKING

from models.documents.text import Dialogue, Turn
from models.errors import StudioError
from models.language.gate import Form
from models.vocabulary import grammar
from models.vocabulary.check import vocabulary_checker
from models.vocabulary.forms import kind, lemmas, main_part
from models.vocabulary.levels import find_level, levels
from models.writing import prompts
from models.writing.casting import Cast, Telling, could_tell
from models.writing.dialogue_casting import as_lines, in_level, spelled_for, tell_dialogue, turns_of
from models.writing.drafts import Event, Origin, deliver, free_drafts, plan_for, read_brief, scored, topic_note
from models.writing.free_dialogues import write_dialogue
from models.writing.pen import STRONG, Pen, finished
from models.writing.plots import Plot, dialogue_scripts
from models.writing.requests import FEWEST_TURNS, MOST_TURNS, DialogueRequest, Draft, Partial
from models.writing.roles import TOPIC, Actor, actors, named, plural
from models.writing.shortlist import Choice, best_first, is_countable, shortlist
from models.writing.topics import GOOD_FIT, headword, keywords
from models.writing.variety import words_of
from models.writing.wording import choose_wordings, lacks, stock_line

if TYPE_CHECKING:
    from models.language.runtime import Runtime

_LOOKED_AT = 60
_FREE_TURNS = 6
"""The longer a small model goes on, the likelier it is to contradict itself."""
_OPEN_FIT = GOOD_FIT - 0.06
"""An open script is about any topic, but says less of it than one written for it."""


def _as_noun_phrase(topic: str) -> str:
    """The topic as it can follow "about". Empty for a question or an order."""
    first, *rest = words = topic.strip(" .!").split()
    if len(words) > 5 or "?" in topic or first.lower() in ("my", "your", "at", "in", "on", "talking", "asking", "i"):
        return ""
    if lemmas(first.lower()) and first.lower() not in kind("proper") and not (rest and rest[0].istitle()):
        first = first.lower()
    *start, last = first, *rest
    is_bare = all(main_part(word) in ("NN", "JJ") for word in start)
    return " ".join([*start, plural(last) if is_bare and is_countable(last) and headword(last) == last else last])


class DialogueWriter:
    def __init__(self, runtime: "Runtime", request: DialogueRequest) -> None:
        if request.turns is not None and not FEWEST_TURNS <= request.turns <= MOST_TURNS:
            raise StudioError(f"A dialogue can have {FEWEST_TURNS} to {MOST_TURNS} turns.")
        self._runtime, self._request = runtime, request
        self._level = find_level(request.level)
        plain = vocabulary_checker(request.level, request.classroom)
        self._point = next((point for point in grammar.points() if point.key == request.grammar), None)
        if request.grammar and request.grammar not in plain.grammar:
            taught = ", ".join(sorted(plain.grammar))
            raise StudioError(f'"{request.grammar}" is not grammar that this class has been taught: it has {taught}.')
        self._brief = brief = read_brief(runtime, request, plain, plain.allows)
        self._checker = plain.extended([person.word for person in brief.people], brief.preteach)
        self._readable = in_level(self._checker)

    def drafts(self) -> Iterator[Event]:
        brief, chosen = self._brief, self._runtime.chosen
        choices = self._choices()
        strong = bool(chosen and chosen.header.parameters >= STRONG)
        best = next((choice for choice in choices if self._tell(choice, Random(0))), None)
        # A small model's own dialogues are seldom fit to print, so even a distant script goes before them.
        free_first = not best or (strong and bool(brief.topic.english) and best.fit < GOOD_FIT)
        plan = plan_for(self._request, bool(brief.topic.english) or not best, free_first)
        given = False
        for event in deliver([self._from_library(choices), self._freely(choices)], plan, self._request):
            given = given or isinstance(event, Draft)
            yield event
        if not given:
            raise StudioError("No dialogue can be told in this class's words: add words, or use a level beneath them.")

    def library(self) -> Iterator[Draft]:
        """Each script of this stage once, with no model."""
        for script in self._scripts():
            near = prompts.stage(find_level(script.home)) == prompts.stage(self._level)
            if near and (telling := tell_dialogue(script, self._checker, Random(script.id), {})):
                yield self._told(telling, turns_of(telling, self._checker), with_model=False)

    def _scripts(self) -> list[Plot]:
        """Those of the level's own stage and its neighbours. A class with few words may need any below."""
        own = prompts.stage(self._level)
        lowest = 0 if self._checker.lists_only else own - 1
        homes = {level.id for level in levels() if lowest <= prompts.stage(level) <= own + 1}
        return [script for script in dialogue_scripts() if script.home in homes]

    def _shortlisted(self) -> list[Plot]:
        """With a topic, the nearest that the class can read, and those that could be about anything."""
        scripts, topic = self._scripts(), self._brief.topic
        near = topic.nearest(scripts, _LOOKED_AT) if topic.english else []
        if sum(could_tell(script, self._readable) for script in near[::4]) < 2:
            return scripts
        return list(dict.fromkeys([*near, *(script for script in scripts if script.is_open)]))

    def _speakers(self, script: Plot) -> Cast:
        """Her names take the children's parts, and a role that she typed takes the part with that label."""
        cast: Cast = {}
        for person in self._brief.people:
            free = [role for role in sorted({beat.speaker for beat in script.beats}) if role not in cast]
            labelled = [role for role in free if person.word.lower() in script.roles[role].lower().split(", ")]
            if labelled:
                cast[labelled[0]] = person
        return cast

    def _choices(self) -> list[Choice]:
        brief, request = self._brief, self._request
        names = [person for person in brief.people if person.pronoun or not is_countable(person.word.lower())]
        choices = shortlist(self._shortlisted(), brief.topic, names, brief.must_use, self._readable)
        phrase = _as_noun_phrase(brief.topic.english) if brief.topic.english else ""
        for choice in choices:
            script = choice.plot
            labelled = self._speakers(script)
            choice.merit += 0.3 * len(labelled.keys() - choice.given.keys())
            choice.given |= labelled
            if open_role := next((name for name, role in script.roles.items() if role == TOPIC), None):
                choice.fit = 0
                if phrase and self._readable(phrase):
                    choice.fit, choice.given[open_role] = _OPEN_FIT, Actor(phrase)
            choice.merit -= 0.1 * abs(prompts.stage(self._level) - prompts.stage(find_level(script.home)))
            if request.turns:
                core = sum(not beat.block for beat in script.beats)
                choice.merit -= 0.1 * max(core - request.turns - 1, request.turns - len(script.beats), 0)
            if self._point:
                # An optional turn may be left out.
                told = (beat.wordings[0] for beat in script.beats if not beat.block)
                uses = sum(self._point.key in grammar.used(turn) for turn in told)
                choice.merit += 0.2 * min(uses, 3)
        return best_first(choices, brief.seed, request.avoid, bool(brief.topic.english))

    def _tell(self, choice: Choice, rng: Random) -> Telling | None:
        return tell_dialogue(choice.plot, self._checker, rng, choice.given, self._request.turns)

    def _draft(
        self, title: str, turns: list[Turn], origin: Origin, source: str = "", by_model: int = 0, model: bool = True
    ) -> Draft:
        chosen = self._runtime.chosen if model else None
        dialogue = Dialogue(
            level=self._level.id,
            title=spelled_for(self._checker, title),
            turns=turns,
            topic=self._request.topic,
            names=[person.word for person in self._brief.people],
            preteach=self._brief.preteach,
            must_use=self._brief.must_use,
            classroom=self._request.classroom and self._request.classroom.id,
            model=chosen and chosen.name,
        )
        words = sum(len(words_of(turn.text)) for turn in turns)
        draft = scored(dialogue, self._request.classroom, origin, source, by_model / (words or 1))
        draft.target_words = len(self._brief.must_use) - len(lacks(dialogue.text, self._brief.must_use))
        draft.note = self._brief.note
        return draft

    def _told(self, telling: Telling, turns: list[Turn], by_model: int = 0, with_model: bool = True) -> Draft:
        draft = self._draft(telling.title, turns, "library", telling.plot.id, by_model, with_model)
        assert isinstance(draft.document, Dialogue)
        draft.document.scene = spelled_for(self._checker, telling.scene)
        draft.details["Function"] = telling.plot.function
        return draft

    def _from_library(self, choices: list[Choice]) -> Iterator[Event]:
        for lap in range(self._request.count):
            for choice in choices:
                rng = self._brief.rng((lap, choice.plot.id))
                if telling := self._tell(choice, rng):
                    yield from self._finish(choice, telling, rng)

    def _finish(self, choice: Choice, telling: Telling, rng: Random) -> Iterator[Event]:
        brief = self._brief

        def so_far(count: int) -> Partial:
            return Partial(telling.title, "\n".join(as_lines(turns_of(telling, self._checker))[:count]))

        hers = {*brief.topic.keywords, *keywords(" ".join(brief.must_use))}
        for _, wordings in telling.beats:
            # Where the class can read her topic's own word, it is not paraphrased.
            counts = [len(hers.intersection(keywords(wording))) for wording in wordings]
            wordings[:] = [wording for wording, count in zip(wordings, counts, strict=True) if count == max(counts)]
        for beat, wordings in telling.beats if brief.must_use else ():
            wordings.sort(key=lambda wording: len(lacks(wording, brief.must_use)))
            absent = lacks(" ".join(telling.lines), brief.must_use)
            if lacks(wordings[0], absent) != absent:
                telling.blocks |= {block for block in telling.optional if block <= beat.block}
        absent = lacks(" ".join(telling.lines), brief.must_use)
        yield so_far(1)
        if chat := self._runtime.chat:
            for settled in choose_wordings(chat, telling, rng, lambda text: lacks(text, brief.must_use) == absent):
                yield so_far(len(settled))
        turns, is_open = turns_of(telling, self._checker), TOPIC in choice.plot.roles.values()
        added = self._add_missing_words(telling.title, turns)
        draft = self._told(telling, turns, len(words_of(" ".join(added))) * bool(chat))
        note, draft.offered = topic_note(brief.topic, self._readable, max(choice.fit, GOOD_FIT * is_open), "level")
        check = "Turns were added to hold your words: please read them." if added else ""
        draft.note = " ".join(filter(None, [draft.note, note, check]))
        yield draft

    @cached_property
    def _pen(self) -> Pen | None:
        chat = self._runtime.chat
        names = [actor.word for actor in actors("child", in_dialogue=True)]
        return Pen(chat, self._checker.extended(names), self._readable, self._brief.seed) if chat else None

    def _messages(self, speakers: list[str], turns: int) -> prompts.Messages:
        point = self._point.label if self._point else ""
        return prompts.dialogue(self._level, self._brief.topic.english, speakers, turns, self._brief.must_use, point)

    def _add_missing_words(self, title: str, turns: list[Turn]) -> list[str]:
        """Each gets an exchange of its own before the closing one."""
        added = []
        while missing := lacks(" ".join(turn.text for turn in turns), self._brief.must_use):
            speakers = [turn.speaker for turn in turns[-2:]]
            for speaker, word in zip(speakers, [*missing, ""], strict=False):
                line = None
                if self._pen:
                    opening = "\n".join([title, *as_lines(turns[:-2]), f"{speaker}:"])
                    messages = self._messages(speakers, len(turns) + 2)
                    line = finished(
                        self._pen.line(messages, opening, Form("turn", using=word), [t.text for t in turns])
                    )
                added.append(line or (stock_line(word, None, self._readable) if word else "Yes!"))
                turns.insert(len(turns) - 2, Turn(speaker=speaker, text=added[-1]))
        return added

    def _freely(self, choices: list[Choice]) -> Iterator[Event]:
        if self._pen:
            scripts = (choice.plot for choice in choices if not choice.plot.is_open)
            told = (
                tell_dialogue(script, self._checker, Random(0), {}, self._request.turns or _FREE_TURNS)
                for script in scripts
            )
            write = partial(self._write, self._pen, cycle(filter(None, told)))
            yield from free_drafts(write, self._brief, self._request.count)

    def _write(self, pen: Pen, examples: Iterator[Telling], rng: Random) -> Generator[Partial, None, Draft | None]:
        brief, count = self._brief, self._request.turns or _FREE_TURNS
        pupils = [actor for actor in rng.sample(actors("child", in_dialogue=True), 4) if actor not in brief.people]
        example = next(examples, None)
        shown = turns_of(example, self._checker) if example else []
        # A clerk keeps to a part better than a name does.
        parts = zip(shown[:2], pupils, strict=False)
        cast = [pupil if named(turn.speaker).pronoun else Actor(turn.speaker) for turn, pupil in parts]
        everyone = dict.fromkeys(person.word for person in (*brief.people, *cast, *pupils))
        speakers = list(everyone)[: max(2, len(brief.people))]
        messages = self._messages(speakers, count)
        if example:
            asked = prompts.dialogue(self._level, example.plot.topics[0], [t.speaker for t in shown[:2]], len(shown))
            messages = pen.shown(messages, asked, [example.title, *as_lines(shown)])
        focus = self._request.grammar or ""
        if not (written := (yield from write_dialogue(pen, messages, speakers, count, brief.must_use, focus))):
            return None
        title, turns = written
        self._add_missing_words(title, turns)
        draft = self._draft(title, turns, "free", "", len(words_of(" ".join(turn.text for turn in turns))))
        draft.note, draft.offered = topic_note(brief.topic, self._readable, GOOD_FIT, "level")
        return draft
