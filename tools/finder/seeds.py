"""The paper's three steps before training: select seeds by score, take their profile, validate passages against it."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import mean, quantiles
from typing import NamedTuple

from models.iep.baselines import baseline_of
from models.iep.head import DOMAINS
from models.iep.numerals import NUMBER, UNIT, arabic
from tools.finder.passages import TRAPS, Passage

THRESHOLD = 0.7


class Profile(NamedTuple):
    clause_length: float
    longest_quote: int
    """Twice the seeds' 95th percentile."""
    needs_measured: float
    shares: dict[str, float]
    """Of the labels, by kind."""
    quantities: list[str]
    """The commonest ways to give a measure, with N for the number."""


def score(seed: Passage) -> float:
    """From 0 to 1: how much a whole interview has to teach."""
    needs = [span for span in seed.spans if span.kind == "need"]
    parts = (
        len(needs) / 5,
        len({span.detail for span in needs}) / 3,
        sum(baseline_of(seed.text[span.start : span.end]) is not None for span in needs) / 3,
        len({span.detail for span in seed.spans if span.kind == "trap"}) / 4,
        len({span.kind for span in seed.spans}) / 5,
    )
    return mean(min(part, 1.0) for part in parts)


def profile_of(passages: Sequence[Passage]) -> Profile:
    spans = [(span, passage.text[span.start : span.end]) for passage in passages for span in passage.spans]
    needs = [words for span, words in spans if span.kind == "need"]
    kinds = Counter(span.kind for span, _ in spans)
    quantities = Counter(
        re.sub(NUMBER, "N", found) for words in needs for found in re.findall(NUMBER + UNIT, arabic(words))
    )
    return Profile(
        clause_length=round(mean(length for passage in passages for length in _clause_lengths(passage)), 1),
        longest_quote=round(2 * quantiles([len(words) for _, words in spans], n=20)[-1]),
        needs_measured=round(mean(baseline_of(words) is not None for words in needs), 2),
        shares={kind: round(count / len(spans), 2) for kind, count in kinds.most_common()},
        quantities=[quantity for quantity, _ in quantities.most_common(8)],
    )


def fault(passage: Passage, profile: Profile) -> str | None:
    """Why a passage is not trained on, if it is not."""
    details = {"need": DOMAINS, "strength": DOMAINS, "family": ("",), "service": ("",), "trap": TRAPS}
    if "[[" in passage.text or "]]" in passage.text:
        return "a broken label"
    if any(span.detail not in details.get(span.kind, ()) for span in passage.spans):
        return "an unknown label"
    if any(span.end - span.start > profile.longest_quote for span in passage.spans):
        return "a quote far longer than the seeds'"
    lengths = _clause_lengths(passage)
    if lengths and not profile.clause_length / 2.5 <= mean(lengths) <= profile.clause_length * 2.5:
        return "clauses unlike the seeds'"
    return None


def _clause_lengths(passage: Passage) -> list[int]:
    """None for a passage that was written without punctuation."""
    spoken = re.sub(r"(?m)^.{1,4}：", "", passage.text)
    return [len(clause) for clause in re.findall(r"\w+", spoken)] if re.search("[，。]", spoken) else []
