import pytest
from hypothesis import given
from hypothesis import strategies as st

from models import tables
from models.phonics.check import phonics_checker
from models.suggestions import replacements, swap
from models.vocabulary.check import list_checker, vocabulary_checker

WORDS = sorted({word for row in tables.rows("vocabulary/easier-words.tsv") for word in row["words"].split()})
CHECKERS = [vocabulary_checker("cn:L2"), phonics_checker("ufli:41a")]


def mended(checker, line):
    report = checker.check(line)
    flag = (report.flags or report.grammar)[0]
    start, end, text = swap(line, flag, replacements(checker, line, flag)[0])
    return line[:start] + text + line[end:]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("We purchased a cake.", "We bought a cake."),
        ("She has devoured it.", "She has eaten it."),
        ("He is sprinting.", "He is running."),
        ("An enormous dog.", "A big dog."),
        ("Enormous dogs run.", "Big dogs run."),
        ("It is ENORMOUS!", "It is BIG!"),
        ("The physician's car.", "The doctor's car."),
        ("I like spaniels.", "I like dogs."),
        ("I goed home.", "I went home."),
    ],
)
def test_the_first_replacement_fits_the_sentence(line, expected):
    assert mended(CHECKERS[0], line) == expected


def test_phonics_gets_decodable_words():
    assert mended(CHECKERS[1], "Sam is happy.") == "Sam is glad."
    assert mended(CHECKERS[1], "It is a taxi.") == "It is a cab."


def test_a_past_tense_above_the_level_is_offered_the_present():
    assert mended(vocabulary_checker("cn:L1"), "She went home.") == "She goes home."


def test_the_part_of_speech_follows_the_sentence():
    checker = list_checker(["I", "the", "see", "clock"])
    assert (mended(checker, "I watch."), mended(checker, "I see the watch.")) == ("I see.", "I see the clock.")


@given(st.sampled_from(CHECKERS), st.sampled_from(["", "A ", "He ", "It is "]), st.sampled_from(WORDS))
def test_no_replacement_is_itself_marked(checker, opening, word):
    line = f"{opening}{word}."
    for flag in checker.check(line).flags:
        assert all(checker.allows(choice) for choice in replacements(checker, line, flag))
