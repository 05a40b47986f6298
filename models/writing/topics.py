"""Reading a teacher's topic, and finding how well plots and roles fit it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import nlargest
from typing import TYPE_CHECKING

import numpy as np

from models import tables
from models.errors import StudioError
from models.tokens import tokens
from models.vocabulary.forms import kind, lemmas, main_part, readings, respelled
from models.vocabulary.glosses import english_for
from models.writing.plots import SLOT, Plot, dialogue_scripts, story_tales
from models.writing.requests import LONGEST_TOPIC

if TYPE_CHECKING:
    from models.language.encoder import Encoder

GOOD_FIT, CLOSE_FIT = 0.6, 0.8
VECTORS = tables.RESOURCES / "language/topic-vectors.npz"
Nearness = Callable[[str, Sequence[str]], Sequence[float]]
"""How near each of several texts is to one."""
CHINESE = re.compile("[\u3400-\u9fff]+")


@cache
def _empty_words() -> frozenset[str]:
    return frozenset(tables.words("language/topic-filler.txt"))


def headword(word: str) -> str:
    """One spelling for all the forms of a word: dogs is dog, camping camp, and colour color."""
    word = respelled(word.lower().removesuffix("'s"), british=False)
    inflected = [lemma for lemma, tag in readings(word) if tag in ("NNS", "VBG") and lemma != word]
    return next(iter(inflected or lemmas(word)), word)


@cache
def keywords(text: str) -> tuple[str, ...]:
    words = (headword(token.plain) for token in tokens(text) if token.plain.lower() not in _empty_words())
    return tuple(dict.fromkeys(word for word in words if word not in _empty_words() and len(word) > 1))


@dataclass(frozen=True)
class Topic:
    english: str = ""
    """Empty for no topic."""
    vector: np.ndarray | None = None
    encoder: "Encoder | None" = None

    @property
    def keywords(self) -> tuple[str, ...]:
        return keywords(self.english)

    @property
    def compound(self) -> str:
        """The topic as one thing, where it is two nouns such as fire truck."""
        is_pair = len(self.keywords) == 2 and all(main_part(word) == "NN" for word in self.keywords)
        return " ".join(self.keywords) if is_pair and " ".join(self.keywords) in self.english.lower() else ""

    def hard_words(self, readable: Callable[[str], bool]) -> list[str]:
        """The topic's own words that the class can read in no form, as she would teach them."""
        found = []
        for word in (token.plain.removesuffix("'s") for token in tokens(self.english)):
            head = headword(word)
            if head in self.keywords and not readable(word.lower()) and not readable(head):
                plain = head if word.lower().endswith(("s", "ing")) else word.lower()
                found.append(plain.capitalize() if plain in kind("proper") else plain)
        return list(dict.fromkeys(found))

    def nearness(self, phrases: Sequence[str]) -> np.ndarray:
        """For each phrase, up to 1 for the topic's own meaning. With no encoder, only shared words count."""
        own = set(self.keywords)
        shared = np.array([len(own & set(keywords(p))) / (len(own | set(keywords(p))) or 1) for p in phrases])
        by_words = np.sqrt(shared)
        if self.encoder is None or self.vector is None or not phrases:
            return by_words
        by_meaning = phrase_vectors(self.encoder, phrases) @ self.vector
        return np.maximum(by_meaning, 0.6 * by_meaning + 0.4 * by_words)

    def _by_headings(self, plots: Sequence[Plot]) -> list[float]:
        nearness = iter(self.nearness([phrase for plot in plots for phrase in plot.topics]).tolist())
        found = []
        for plot in plots:
            first, *others = near = [next(nearness) for _ in plot.topics]
            # A plot is about its first topic. One near heading among far ones only touches on hers.
            best = max(first, max(others, default=0) - 0.05)
            found.append(0.75 * best + 0.25 * sum(near) / len(near))
        return found

    def fits(self, plots: Sequence[Plot]) -> list[float]:
        """How far each plot is about the topic, before any of its roles is cast for it."""
        found = []
        for plot, near in zip(plots, self._by_headings(plots), strict=True):
            text = keywords(SLOT.sub("", " ".join([*plot.topics, *(b.template for b in (plot.title, *plot.beats))])))
            covered = sum(word in text for word in self.keywords) / (len(self.keywords) or 1)
            found.append(0.75 * near + 0.25 * covered)
        return found

    def nearest(self, plots: Sequence[Plot], count: int) -> list[Plot]:
        """Best first. Only their headings are read to pick them, as the library is large."""
        near = dict(zip(plots, self._by_headings(plots), strict=True))
        picked = nlargest(count, (plot for plot in plots if near[plot] > 0), key=lambda plot: near[plot])
        fits = dict(zip(picked, self.fits(picked), strict=True))
        return sorted(picked, key=lambda plot: -fits[plot])


@cache
def _stored() -> tuple[dict[str, int], np.ndarray]:
    """Each phrase's row, and the rows. Made ahead by tools/build_topic_vectors.py, as embedding takes a minute."""
    with np.load(VECTORS) as stored:
        return {phrase: row for row, phrase in enumerate(stored["text"].tobytes().decode().split("\n"))}, stored["rows"]


def phrase_vectors(encoder: "Encoder", phrases: Sequence[str]) -> np.ndarray:
    places, rows = _stored()
    vectors = rows[[places.get(phrase, 0) for phrase in phrases]].astype(np.float32)
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    if new := [at for at, phrase in enumerate(phrases) if phrase not in places]:
        vectors[new] = encoder.embed([phrases[at] for at in new])
    return vectors


def read_topic(typed: str, encoder: "Encoder | None") -> Topic:
    typed = " ".join(typed.split())
    if len(typed) > LONGEST_TOPIC:
        raise StudioError(f"The topic is too long: keep it to {LONGEST_TOPIC} characters.")
    english, vector = typed, encoder.embed([typed])[0] if encoder and typed else None
    if CHINESE.search(typed):
        words = [token.plain for token in tokens(typed)] + english_for(typed)
        english = " ".join(word for word in words if keywords(word))
        if not english and encoder and vector is not None:
            # The glosses lack it, so the library's nearest phrase stands for it.
            headings = [heading for plot in (*dialogue_scripts(), *story_tales()) for heading in plot.topics]
            nearness = phrase_vectors(encoder, headings) @ vector
            english = headings[nearness.argmax()] if nearness.max() >= GOOD_FIT else ""
        elif english and encoder and vector is not None:
            # Each reading makes up for the other's slips.
            vector = vector + encoder.embed([english])[0]
            vector /= np.linalg.norm(vector)
    if typed and not any(tokens(english)):
        raise StudioError(f'The topic "{typed}" was not understood: please type it in English.')
    return Topic(english, vector, encoder)
