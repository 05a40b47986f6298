"""Which ladder answers a need: by key words, by shared characters and, with an encoder, by meaning."""

import hashlib
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from models import tables
from models.documents.finding import Domain
from models.documents.ladders import Ladder
from models.iep.bank import Bank, is_general, table
from models.iep.characters import fold
from models.iep.key_words import found_keys, is_other_sense
from models.iep.measures import parse_measures, stepped
from models.iep.schooling import Stage

if TYPE_CHECKING:
    import numpy as np

    from models.language.encoder import Encoder

VECTORS = tables.RESOURCES / "iep" / "ladder-vectors.npz"

# What each kind of evidence adds to a ladder's log odds, fitted to model-labelled needs. The domain counts for less
# than the fit gave it, because a found need's domain is sometimes wrong, and a baseline for more, to be stepped from.
_KEY, _QUESTION, _MEASURED, _CHARACTERS, _MEANING = 2.7, 5.0, 1.5, 28.0, 8.0
_DOMAIN, _STAGE, _GENERAL = 3.5, 3.8, 1.7
_KEY_BEFORE, _CHARACTERS_BEFORE = 1.8, 4.5
# Set by judgement: the labelled needs have no category and few words in another sense.
_CATEGORY, _OTHER_SENSE = 2.0, 4.0
_ENOUGH, _PLAIN = 6.0, 0.9


@dataclass(frozen=True)
class Need:
    words: str
    domain: Domain | None = None
    question: str = ""
    """What had just been asked, for an answer that does not name its own subject."""
    baseline: str = ""
    """Where a quote names two difficulties, the one that was measured makes the better goal."""
    category: str = ""
    """The pupil's disability, which makes one cause of a difficulty likelier than another."""
    before: str = ""
    """What was said just before, where talk has often named the subject that the need only points at."""


@dataclass(frozen=True)
class Match:
    ladder: Ladder
    score: float
    named: bool
    """Whether the need's words hold one of the ladder's keys, so that the ladder's wording of it can be trusted."""


def examples(ladder: Ladder) -> list[str]:
    """The texts whose mean vector stands for the ladder."""
    return [ladder.need, *ladder.cues.split()]


def fingerprint(ladder: Ladder) -> str:
    """Vectors are filed under this, so that an edited ladder never gets a stale one."""
    return hashlib.sha256(" ".join(examples(ladder)).encode("utf-8", "replace")).hexdigest()[:12]


def rank(needs: Sequence[Need], bank: Bank, stage: Stage | None, encoder: "Encoder | None" = None) -> list[list[Match]]:
    """For each need, every ladder from the best down."""
    ladders = list(bank.ladders.values())
    index = _index(tuple(map(_description, ladders)))
    ranked = [_by_words(need, ladders, index, stage) for need in needs]
    # The encoder is the slow part, so it is asked only where the words leave a doubt.
    doubtful = [at for at, matches in enumerate(ranked) if lead(matches) < _PLAIN]
    if encoder and doubtful and encoder.size == len(next(iter(_vectors().values()))):
        for at, meanings in zip(doubtful, _meanings([needs[at] for at in doubtful], ladders, encoder), strict=True):
            ranked[at] = [
                replace(match, score=match.score + _MEANING * meaning)
                for match, meaning in zip(ranked[at], meanings, strict=True)
            ]
    return [sorted(matches, key=lambda match: -match.score) for matches in ranked]


def _description(ladder: Ladder) -> str:
    return " ".join((ladder.need, ladder.cues, ladder.cues, ladder.keys, ladder.annual, *_labelled()[ladder.id]))


@cache
def _labelled() -> dict[str, list[str]]:
    needs = defaultdict(list)
    for row in tables.rows("iep/labelled-needs.tsv"):
        needs[row["ladder"]].append(row["words"])
    return needs


def _by_words(need: Need, ladders: list[Ladder], index: "_Index", stage: Stage | None) -> list[Match]:
    words, question = fold(need.words), fold(need.question)
    before = fold(need.before)
    alike, alike_before = index.similarities(words), index.similarities(before)
    keys = [_key_score(ladder, words) for ladder in ladders]
    leanings = _leanings(need.category)
    matches = []
    for row, (ladder, keyed) in enumerate(zip(ladders, keys, strict=True)):
        asked = _key_score(ladder, f"{question} {words}") if question else keyed
        score = (
            _KEY * keyed
            + _QUESTION * (asked - keyed)
            + _MEASURED * bool(keyed and _is_measured(ladder, need.baseline))
            + _CHARACTERS * alike[row]
            + _KEY_BEFORE * _key_score(ladder, before)
            + _CHARACTERS_BEFORE * alike_before[row]
            + _DOMAIN * _nearness(need.domain, ladder.domain)
            + _CATEGORY * leanings.get(ladder.id, 0)
            - _OTHER_SENSE * is_other_sense(ladder.keys, words)
            - _STAGE * ((stage or "") not in ladder.stages)
            - _GENERAL * is_general(ladder)
        )
        matches.append(Match(ladder, score, keyed > 0 and not is_general(ladder)))
    return matches


def _leanings(category: str) -> dict[str, int]:
    rows = [row for name, row in table("categories").items() if name in category]
    signs = (("unlikely", -1), ("likely", 1))
    return {ladder: sign for column, sign in signs for row in rows for ladder in row[column].split()}


def _is_measured(ladder: Ladder, baseline: str) -> bool:
    return bool(found_keys(ladder.keys, fold(baseline)) or stepped(baseline, parse_measures(ladder.measure)))


def lead(matches: list[Match]) -> float:
    """The chance that the best of the matches is the right one."""
    top = max(match.score for match in matches)
    return 1 / sum(math.exp(match.score - top) for match in matches)


def best(matches: list[Match], domain: Domain | None, bank: Bank) -> Match:
    """The first match, or the domain's general ladder where nothing is close."""
    first = matches[0]
    return first if first.score >= _ENOUGH else Match(bank.general(domain or first.ladder.domain), 0, False)


def _nearness(found: Domain | None, other: Domain) -> float:
    """Some needs sit between two domains, so a neighbour's ladder is half as welcome as the domain's own."""
    if found is None or found == other:
        return 1
    return 0.5 if other in table("areas")[found]["neighbours"].split() else 0


def _key_score(ladder: Ladder, folded: str) -> float:
    """A longer key says more, and a second key a little more again."""
    lengths = sorted((len("".join(words)) for words in set(found_keys(ladder.keys, folded))), reverse=True)
    return sum(share * (0.4 + 0.15 * min(length, 5)) for share, length in zip((1, 0.3), lengths, strict=False))


def _grams(text: str) -> Counter[str]:
    runs = "".join(character if character.isalpha() else " " for character in text).split()
    return Counter(run[at : at + size] for run in runs for size in (1, 2) for at in range(len(run) - size + 1))


class _Index:
    """TF-IDF over single characters and pairs."""

    def __init__(self, texts: Sequence[str]) -> None:
        counts = [_grams(fold(text)) for text in texts]
        spread = Counter(gram for count in counts for gram in count)
        self.rarity = {gram: math.log(len(texts) / holders) for gram, holders in spread.items()}
        self.postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        rows = [self._weights(count) for count in counts]
        lengths = [math.hypot(*weights.values()) for weights in rows]
        usual = sum(lengths) / len(lengths)
        for row, weights in enumerate(rows):
            # Dividing by the whole length would let a ladder with few cues win on one chance word.
            length = math.sqrt(lengths[row] * usual)
            for gram, weight in weights.items():
                self.postings[gram].append((row, weight / length))

    def _weights(self, count: Counter[str]) -> dict[str, float]:
        return {gram: (1 + math.log(n)) * self.rarity[gram] for gram, n in count.items() if gram in self.rarity}

    def similarities(self, folded: str) -> dict[int, float]:
        sums: dict[int, float] = defaultdict(float)
        weights = self._weights(_grams(folded))
        length = math.hypot(*weights.values()) or 1
        for gram, weight in weights.items():
            for row, other in self.postings[gram]:
                sums[row] += weight / length * other
        return sums


_index = lru_cache(maxsize=1)(_Index)


@cache
def _vectors() -> dict[str, "np.ndarray"]:
    import numpy as np

    with np.load(VECTORS) as stored:
        rows = stored["vectors"].astype(np.float32)
        return dict(zip(stored["fingerprints"], rows / np.linalg.norm(rows, axis=1, keepdims=True), strict=True))


def _meanings(needs: Sequence[Need], ladders: list[Ladder], encoder: "Encoder") -> list[list[float]]:
    """How much closer each ladder is than the twentieth closest: cosines differ too much between needs to use raw."""
    import numpy as np

    vectors = [_vectors().get(fingerprint(ladder)) for ladder in ladders]
    rows = np.array(
        [ladder_vector(each, encoder) if row is None else row for each, row in zip(ladders, vectors, strict=True)]
    )
    cosines = encoder.embed([need.words for need in needs]) @ rows.T
    return np.maximum(cosines - np.sort(cosines)[:, [-20]], -0.15).tolist()


def ladder_vector(ladder: Ladder, encoder: "Encoder") -> "np.ndarray":
    mean = encoder.embed(examples(ladder)).mean(axis=0)
    return mean / (mean @ mean) ** 0.5
