import pytest

from models.errors import StudioError
from models.vocabulary.grammar import points
from models.vocabulary.levels import family_of, find_level, grades, level_words, levels


def test_grades_map_to_levels_and_every_level_can_be_picked():
    assert grades()["China, grade 5"] == "cn:L2"
    assert set(grades().values()) == {level.id for level in levels()}


def test_each_level_holds_the_one_before():
    for level in levels():
        assert level.grammar <= {point.key for point in points()}
        for earlier in family_of(level)[: family_of(level).index(level)]:
            assert set(level_words(earlier)) < set(level_words(level))
            assert earlier.grammar <= level.grammar


def test_an_unknown_level_is_refused_with_the_choices():
    assert find_level("CN:l2").id == "cn:L2"
    with pytest.raises(StudioError, match=r"cn:L9.*cn:L1"):
        find_level("cn:L9")
