import numpy as np
import pytest

from models.iep.clauses import Clause
from models.iep.head import DOMAINS, KINDS, Labels
from models.iep.stretches import stretches


def proposed(needs):
    """The clauses proposed among ten sentences, given the chance and domain of those that sound like needs."""
    kinds, domains = np.zeros((10, len(KINDS))), np.zeros((10, len(DOMAINS)))
    for at, (chance, domain) in needs.items():
        kinds[at, KINDS.index("need")], domains[at, DOMAINS.index(domain)] = chance, 1
    clauses = [Clause(at * 4, at * 4 + 3, "他不會", "。") for at in range(10)]
    return [stretch.first for stretch in stretches(clauses, Labels(kinds, np.ones(10), domains))]


@pytest.mark.parametrize(
    ("at", "chance", "domain", "kept"),
    [(8, 0.5, "math", True), (2, 0.5, "motor", False), (2, 0.8, "motor", True), (2, 0.8, "math", False)],
)
def test_it_takes_more_to_be_proposed_beside_a_surer_need(at, chance, domain, kept):
    assert proposed({0: (0.95, "math"), at: (chance, domain)}) == ([0, at] if kept else [0])


def test_two_sure_needs_side_by_side_are_both_proposed():
    assert proposed({0: (0.95, "math"), 1: (0.92, "math")}) == [0, 1]
