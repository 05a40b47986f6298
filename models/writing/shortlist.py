"""Putting the library's plots in order for a request, with her topic, names and words cast in their roles."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from models.vocabulary.forms import inflections, kind, main_part
from models.writing.casting import Cast, Readable, cast_children
from models.writing.plots import OPEN_ROLES, SLOT, Plot
from models.writing.roles import Actor, actors, plural
from models.writing.topics import Topic, headword, keywords
from models.writing.variety import words_of

_OPEN_ROLE = "any thing"
_OPEN_SHARE = 0.8
"""A drawing of a shark says less of sharks than a story written about one."""


@dataclass
class Choice:
    plot: Plot
    fit: float = 0.0
    """To the topic, up to 1."""
    merit: float = 0.0
    """For the rest of the request."""
    given: Cast = field(default_factory=dict)


def is_countable(word: str) -> bool:
    return main_part(word) == "NN" and word not in kind("mass") and "NNS" in inflections(word)


def _prominence(plot: Plot, role: str) -> float:
    """1 for what the plot is about, and less for a bit part."""
    uses = sum(name == role for beat in plot.beats if not beat.block for name, _ in SLOT.findall(beat.wordings[0]))
    in_title = any(name == role for name, _ in SLOT.findall(plot.title.template))
    return min(1.0, 0.35 + 0.15 * uses + 0.3 * in_title)


def _things(plot: Plot, role: str) -> list[Actor]:
    return [actor for actor in actors(plot.roles[role]) if not actor.is_person]


def _cast_word(choice: Choice, word: str, readable: Readable, any_noun: bool = False) -> float:
    """Give the word the best free role that it can play, and say how prominent that is."""
    plot = choice.plot
    if taken := [role for role, actor in choice.given.items() if actor.word == word]:
        return _prominence(plot, taken[0])
    free = sorted(plot.roles.keys() - choice.given.keys(), key=lambda role: (-_prominence(plot, role), role))
    for role in free if readable(word) else ():
        actor = next((actor for actor in _things(plot, role) if actor.word == word), None)
        if actor or (any_noun and plot.roles[role] == _OPEN_ROLE and is_countable(word)):
            choice.given[role] = actor or Actor(word)
            return _prominence(plot, role)
    return 0.0


def _cast_for_topic(choice: Choice, topic: Topic, readable: Readable) -> None:
    plot = choice.plot
    own = keywords(" ".join(plot.topics))
    if (
        (compound := topic.compound)
        and readable(compound)
        and (share := _cast_word(choice, topic.keywords[1], readable))
    ):
        role = next(role for role, actor in choice.given.items() if actor.word == topic.keywords[1])
        choice.given[role], played = replace(choice.given[role], word=compound), [share]
    else:
        played = [max(_cast_word(choice, word, readable), 0.9 * (word in own)) for word in topic.keywords]
    if any(not actor.is_person for actor in choice.given.values()):
        fit = 0.4 * max(played, default=0) + 0.45 * sum(played) / (len(played) or 1)
        choice.fit = max(choice.fit, fit * (_OPEN_SHARE if plot.is_open else 1))
    for role in sorted(plot.roles.keys() - choice.given.keys()) if topic.encoder else ():
        # The topic's own word cannot play it, so the nearest in meaning does: a lizard for a dinosaur.
        pool = [actor for actor in _things(plot, role) if readable(actor.word) and actor not in choice.given.values()]
        nearness = topic.nearness([actor.word for actor in pool])
        if pool and nearness.max() > 0.5:
            choice.given[role] = pool[int(nearness.argmax())]
            choice.fit = max(choice.fit, 0.7 * float(nearness.max()) * _prominence(plot, role))


def shortlist(
    plots: Sequence[Plot], topic: Topic, children: Sequence[Actor], must_use: Sequence[str], readable: Readable
) -> list[Choice]:
    choices = []
    for plot, fit in zip(plots, topic.fits(plots) if topic.english else [0.0] * len(plots), strict=True):
        choice = Choice(plot, fit, given=cast_children(plot, children))
        choice.merit += 0.3 * len(choice.given)
        text = words_of(" ".join(beat.template for beat in plot.beats)) if must_use else []
        for word in map(str.lower, must_use):
            noun = headword(word) if plural(headword(word)) == word else word
            choice.merit += 0.5 * bool(word in text or _cast_word(choice, noun, readable, any_noun=True))
        if topic.english:
            _cast_for_topic(choice, topic, readable)
        # A plot that could be about anything makes the plainer story, so it waits until a topic calls for it.
        if any(role in OPEN_ROLES and name not in choice.given for name, role in plot.roles.items()):
            choice.merit -= 0.1 * bool(topic.english or len(plots) > 8)
        choices.append(choice)
    return choices


def best_first(choices: list[Choice], seed: int, avoid: Sequence[str], by_topic: bool) -> list[Choice]:
    """Those that she has seen go last. Among equals, each seed starts one further round a fixed order."""
    ordered = sorted(choices, key=lambda choice: Random(choice.plot.id).random())
    ordered.sort(key=lambda choice: (choice.plot.id in avoid, -choice.merit - choice.fit))
    if not ordered:
        return []
    first, margin = ordered[0], 0.03 if by_topic else 0.001
    equals = sum(
        (c.plot.id in avoid) == (first.plot.id in avoid) and c.merit + c.fit > first.merit + first.fit - margin
        for c in ordered
    )
    turn = seed % equals
    return ordered[turn:equals] + ordered[:turn] + ordered[equals:]
