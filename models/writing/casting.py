"""Casting a plot: choosing who plays each role, and the wordings that the class can read."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from models.tokens import article_for
from models.writing.plots import SLOT, Beat, Plot
from models.writing.roles import Actor, actors, is_child, suits

Cast = dict[str, Actor]
Beats = list[tuple[Beat, list[str]]]
Readable = Callable[[str], bool]
_ATTEMPTS = 10
_SENTENCE_START = re.compile(r"""(^"?|[.!?] "?|[.!?]" "|\." )([a-z])""")
_SPEECH_START = re.compile(r"""^([^"]*, ")([a-z])""")
_UNCAST = re.compile(r"\{[^}]*\}('s)?")
_ARTICLE = re.compile(r"\b([Aa])n? (?=(\w+))")
_SMALL_WORDS = {"a", "an", "the", "and", "or", "but", "in", "on", "at", "to", "of", "for", "with", "by", "from", "as"}


@dataclass
class Telling:
    """A cast plot. Each beat has its readable wordings, the chosen one first."""

    plot: Plot
    cast: Cast
    title: str
    scene: str
    beats: Beats
    blocks: set[int] = field(default_factory=set)
    """The optional runs that are told."""

    @property
    def told(self) -> Beats:
        return [(beat, wordings) for beat, wordings in self.beats if not beat.block or beat.block in self.blocks]

    @property
    def lines(self) -> list[str]:
        return [wordings[0] for _, wordings in self.told]

    @property
    def optional(self) -> list[int]:
        return sorted({beat.block for beat, _ in self.beats} - {0})


def fill(wording: str, cast: Cast, readable: Readable) -> str | None:
    """The wording with its slots filled, and its articles and capitals right. None where a pronoun is not known."""
    pieces = SLOT.split(wording)
    text = pieces[0]
    for role, form, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        word = cast[role].form(form)
        if form in ("he", "him") and not (word and readable(word)) and f"{{{role}}}" not in wording:
            # Before she or her is taught, the name stands in, as it does in printed decodables.
            if cast[role].word in text:
                return None
            word = cast[role].word
        if word is None:
            return None
        text += word + after
    text = _ARTICLE.sub(lambda m: f"{m[1]}{article_for(m[2])[1:]} ", text) if pieces[1:] else text
    text = _SENTENCE_START.sub(lambda m: m[1] + m[2].upper(), text)
    return _SPEECH_START.sub(lambda m: m[1] + m[2].upper(), text)


def _is_small(words: list[str], index: int) -> bool:
    return 0 < index < len(words) - 1 and words[index].lower() in _SMALL_WORDS and words[index - 1][-1] not in ".!?:"


def title_case(title: str) -> str:
    words = title.split()
    return " ".join(
        word.lower() if _is_small(words, index) else word[:1].upper() + word[1:] for index, word in enumerate(words)
    )


def wordings_for(beat: Beat, cast: Cast, readable: Readable) -> list[str]:
    filled = (fill(wording, cast, readable) for wording in beat.wordings)
    return list(dict.fromkeys(text for text in filled if text is not None and readable(text)))


def draw_cast(plot: Plot, readable: Readable, rng: Random, given: Mapping[str, Actor]) -> Cast | None:
    cast = dict(given)
    in_dialogue = any(beat.speaker for beat in plot.beats)
    for name, role in plot.roles.items():
        if name in cast:
            continue
        taken = {actor.word for actor in cast.values()}
        # Two names with one initial are hard for a beginner to tell apart.
        initials = {actor.word[0] for actor in cast.values() if actor.is_person}
        pool = [actor for actor in actors(role, in_dialogue) if actor.word not in taken]
        pool = sorted(rng.sample(pool, len(pool)), key=lambda a: (a.word in plot.own_words, a.word[0] in initials))
        actor = next((a for a in pool if (in_dialogue and a.is_person) or readable(a.word)), None)
        if actor is None:
            return None
        cast[name] = actor
    return cast


def tell(plot: Plot, cast: Cast, readable: Readable, rng: Random) -> Telling | None:
    """None where the cast leaves a line that the story needs with no readable wording."""
    beats, lost = [], set()
    for beat in plot.beats:
        wordings = wordings_for(beat, cast, readable)
        if not wordings and not beat.block:
            return None
        lost |= set() if wordings else {beat.block}
        beats.append((beat, rng.sample(wordings, len(wordings))))
    titles = wordings_for(plot.title, cast, readable)
    if not titles:
        return None
    scenes = wordings_for(plot.scene, cast, readable) or [""]
    kept = [(beat, wordings) for beat, wordings in beats if beat.block not in lost]
    return Telling(plot, cast, title_case(rng.choice(titles)), rng.choice(scenes), kept)


def could_tell(plot: Plot, readable: Readable) -> bool:
    """Whether the class can read the plot's own words, whoever is cast."""
    return all(beat.block or any(readable(_UNCAST.sub("", w)) for w in beat.wordings) for beat in plot.beats)


def tellings(plot: Plot, readable: Readable, rng: Random, given: Mapping[str, Actor]) -> Iterator[Telling]:
    """A few castings of the plot that the class can read."""
    for _ in range(_ATTEMPTS if could_tell(plot, readable) else 0):
        cast = draw_cast(plot, readable, rng, given)
        if cast is None:
            return
        if telling := tell(plot, cast, readable, rng):
            yield telling


def cast_children(plot: Plot, children: Sequence[Actor]) -> Cast:
    """The teacher's names, in order, in the children's roles that suit them."""
    cast: Cast = {}
    for child in children:
        free = (name for name, role in plot.roles.items() if name not in cast and is_child(role) and suits(child, role))
        if child.word not in plot.own_words and (name := next(free, None)):
            cast[name] = child
    return cast
