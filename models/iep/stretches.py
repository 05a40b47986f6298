"""Joining labelled clauses into the stretches that findings quote."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from models.documents.finding import Domain
from models.iep.characters import traditional
from models.iep.clauses import Clause
from models.iep.corrections import REACH, right_number
from models.iep.cues import Cue, cues_in
from models.iep.head import DOMAINS, KINDS, Labels
from models.iep.numerals import arabic

# A clause joins a finding from the lower chance; a finding is proposed when its best clause reaches the higher.
_JOINS = 0.35
_PROPOSED = {"need": 0.4, "strength": 0.55, "family": 0.6, "service": 0.5}
# Within a sentence, it takes more to believe that a new finding has begun.
_BEGINS = {"need": 0.85, "strength": 0.85, "family": 0.7, "service": 0.6}
_BEGINS_AFTER_STOP = 0.3
# The talk around a need sounds like one too. Within this many clauses of a surer need, it takes more to be proposed,
# and more again in the same domain.
_NEAR, _BESIDE, _BESIDE_ITS_LIKE = 3, 0.75, 0.9
_LONGEST = 7
_FINDINGS = [KINDS.index(kind) for kind in _PROPOSED]


@dataclass
class Stretch:
    kind: str
    first: int
    last: int
    """Inclusive."""


def stretches(clauses: Sequence[Clause], labels: Labels) -> list[Stretch]:
    found: list[Stretch] = []
    labels = _lists_as_one(clauses, labels)
    for at, chances in enumerate(labels.kinds):
        best = max(_FINDINGS, key=chances.__getitem__)
        if chances[best] < _JOINS or chances[best] < chances[KINDS.index("trap")]:
            continue
        if KINDS[best] == "strength" and _only_complains(clauses[at]):
            continue
        before = found[-1] if found else None
        adjoins = before and before.last == at - 1 and before.kind == KINDS[best] and not clauses[at].walled
        begins = _BEGINS_AFTER_STOP if clauses[at - 1].ending in "。?" else _BEGINS[KINDS[best]]
        if before and adjoins and labels.begins[at] < begins and at - before.first < _LONGEST:
            before.last = at
        else:
            found.append(Stretch(KINDS[best], at, at))
    sure = [stretch for stretch in found if _chance(stretch, labels) >= _bar(stretch, found, labels)]
    return _with_corrections(sure, clauses)


def domain_of(labels: Labels, first: int, last: int) -> Domain:
    return DOMAINS[int(np.log(labels.domains[first : last + 1] + 1e-6).sum(axis=0).argmax())]


def _chance(stretch: Stretch, labels: Labels) -> float:
    return float(labels.kinds[stretch.first : stretch.last + 1, KINDS.index(stretch.kind)].max())


def _bar(stretch: Stretch, found: Sequence[Stretch], labels: Labels) -> float:
    if stretch.kind != "need":
        return _PROPOSED[stretch.kind]
    surer = [
        other
        for other in found
        if other.kind == "need"
        and max(other.first - stretch.last, stretch.first - other.last) <= _NEAR
        and _chance(other, labels) > _chance(stretch, labels)
    ]
    domain = domain_of(labels, stretch.first, stretch.last)
    if any(domain_of(labels, other.first, other.last) == domain for other in surer):
        return _BESIDE_ITS_LIKE
    return _BESIDE if surer else _PROPOSED["need"]


def _only_complains(clause: Clause) -> bool:
    """Praise just before 卡在應用題 can carry the head along with it."""
    cues = cues_in(clause.words)
    return Cue("", "problem") in cues and not any(cue.role in ("good", "can", "not", "cannot") for cue in cues)


def _lists_as_one(clauses: Sequence[Clause], labels: Labels) -> Labels:
    """The items of 掃地、拖地、洗碗 say little alone, so they share one label."""
    kinds, begins = labels.kinds.copy(), labels.begins.copy()
    first = 0
    for at, clause in enumerate(clauses):
        if clause.ending != "、":
            kinds[first : at + 1] = kinds[first : at + 1].mean(axis=0)
            begins[first + 1 : at + 1] = 0
            first = at + 1
    return Labels(kinds, begins, labels.domains)


def _with_corrections(found: list[Stretch], clauses: Sequence[Clause]) -> list[Stretch]:
    """A quote never holds a number without the words that take it back, whatever the head made of them."""
    said = [arabic(traditional(clause.words)) for clause in clauses]
    for marker in range(1, len(said)):
        wrong = next((at for at in range(marker - 1, max(marker - 3, -1), -1) if any(map(str.isdigit, said[at]))), None)
        right = None if wrong is None else right_number(said, wrong, marker)
        if wrong is None or right is None or any(clause.walled for clause in clauses[wrong + 1 : right + 1]):
            continue
        touched = [stretch for stretch in found if stretch.first <= right and stretch.last >= wrong]
        if touched and right - wrong <= REACH + 2:
            touched[0].first, touched[0].last = min(touched[0].first, wrong), max(touched[-1].last, right)
            found = [stretch for stretch in found if stretch not in touched[1:]]
    return found
