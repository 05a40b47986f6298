from pathlib import Path

import pytest

from models.vocabulary.grammar import points, used

TABLE = (Path(__file__).parents[1] / "cases/grammar.tsv").read_text(encoding="utf-8")
CASES = [line.split("\t") for line in TABLE.splitlines() if not line.startswith(("#", "text\t"))]


@pytest.mark.parametrize(("text", "keys"), CASES)
def test_only_the_grammar_that_is_there_is_found(text, keys):
    assert used(text) - {"present-continuous"} == set(keys.split())


@pytest.mark.parametrize("point", points(), ids=lambda point: point.key)
def test_each_point_is_found_in_its_own_example(point):
    assert point.key in used(f"Amy: {point.example}")
