"""The benchmark's comparisons are fair. Nothing here is timed."""

import pytest

from models.language.gate import Form, line_grammar
from tools.benchmark.gate import commonest_words, prefix_tree
from tools.benchmark.table import Against


@pytest.mark.parametrize(
    ("unit", "ours", "verdict"),
    [("s", 1, "yes"), ("s", 3, "**no**"), ("tokens/s", 3, "yes"), ("tokens/s", 1, "**no**")],
)
def test_a_time_must_stay_under_its_target_and_a_rate_must_reach_it(unit, ours, verdict):
    assert Against("plain call", 2, unit).line("A story", ours, 1).endswith(f"| {verdict} |")


def test_the_prefix_tree_has_each_shared_beginning_once():
    assert prefix_tree(["a", "an", "ant", "at", "be"]) == '("a" ("n" ("t")? | "t")? | "b" "e")'


def test_the_gate_lets_a_whole_line_through_with_the_largest_word_list(runtime):
    gate = runtime.chat.gate(line_grammar(frozenset(commonest_words()[:20_000]), Form("story"))).copy()
    for token in runtime.chat._tokens("Once upon a time, there was a farm."):
        assert token in gate.allowed()
        gate.take(token)
    assert not gate.finished
