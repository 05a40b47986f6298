import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.documents.classroom import Classroom
from models.phonics.check import phonics_checker
from models.phonics.profile import earliest_lesson, profile, spache
from models.phonics.sequence import shipped_sequences

STEPS = [step.id for sequence in shipped_sequences() for step in sequence.steps]
CASES = Path(__file__).parent.parent / "cases/phonics-traps.tsv"
TRAPS = list(csv.DictReader(CASES.read_text(encoding="utf-8").splitlines()[1:], delimiter="\t"))


def marked(text, lesson, classroom=None):
    return [flag.text for flag in phonics_checker(lesson, classroom).check(text).flags]


def first(word):
    step = earliest_lesson(phonics_checker("ufli:1"), word)
    return step.label if step else "never"


@pytest.mark.parametrize("trap", TRAPS, ids=lambda t: t["word"])
def test_each_trap_is_first_readable_at_its_lesson(trap):
    assert first(trap["word"]) in (trap["earliest_readable"], trap["also_defensible"])


@pytest.mark.parametrize(
    ("text", "lesson", "expected"),
    [
        ("ship duck", "41a", ["ship", "duck"]),
        ("as", "7", ["as"]),
        ("is", "8", ["is"]),
        ("both", "46", ["both"]),
        ("as", "11", []),
        ("is", "9", []),
        ("both", "72", []),
        ("quit", "32", []),
        ("milk", "41a", []),
        ("eat", "85", []),
        ("hundred", "64", ["hundred"]),
        ("hoped", "41a", ["hoped"]),
        ("gem", "18", ["gem"]),
        ("cat\u200b", "14", []),
        ("😀 𡘙ship 3rd ＳＡＭ", "14", ["ship"]),
    ],
)
def test_reported_faults(text, lesson, expected):
    assert marked(text, f"ufli:{lesson}") == expected


@pytest.mark.parametrize(
    "case",
    [
        *("stop 22", "crab 25", "splint 41c", "it’s 15", "Sam's 25", "didn't 15", "sees 21", "books 26", "seed 85"),
        *("hoped 64", "hopping 107", "bigger 108", "letter 80", "tried 110", "pies 87", "knives 98", "mishap 67b"),
        *("notebook 67a", "robot 68", "very 84", "hear 113", "blick 44", "zate 54", "fizzy 74", "preheat 85"),
    ],
)
def test_blends_affixes_contractions_and_nonsense_words(case):
    word, lesson = case.split()
    assert first(word) == lesson


def test_a_reason_names_the_pattern_and_its_lesson():
    ship, was, pint = phonics_checker("ufli:20").check("ship was pint").flags
    assert (ship.reason, ship.first) == ("sh is taught in lesson 45", "ufli:45")
    assert was.reason.startswith("the a in was is not short a")
    assert pint.first is None


def test_what_we_write_is_stricter_than_the_check():
    for word, lesson in [("hoped", "64"), ("smiling", "100"), ("stop", "37a")]:
        checker = phonics_checker(f"ufli:{lesson}")
        assert checker.allows(word)
        assert not checker.may_write(word)


def test_a_class_adds_heart_words_and_names_and_a_name_needs_its_capital():
    classroom = Classroom(heart_words=["said", "Friend"], names=["Rose"])
    assert marked("Rose's friends said rose", "ufli:25", classroom) == ["rose"]


def test_letters_and_sounds_phases():
    assert marked("The duck is in the rain. Stop! Play!", "las:2") == ["rain", "Stop", "Play"]
    assert marked("The duck is in the rain. Stop! Play!", "las:4") == ["Play"]


def test_the_pattern_is_counted_by_sound():
    assert profile(phonics_checker("ufli:86"), "The cow and the crow sat in the snow.").target_words == ["crow", "snow"]
    assert phonics_checker("ufli:54").target_spans("cake") == [(1, 2), (3, 4)]


def test_revised_spache_counts_each_unfamiliar_word_once():
    unfamiliar = "zebra quartz fjord vortex nymph glyph "
    text = unfamiliar + "the " * 8 + "dog. " + "Zebra " + "the " * 13 + "dog."
    assert spache(text) == pytest.approx(4.114, abs=0.001)


@given(st.sampled_from(STEPS), st.text(st.sampled_from("abcehilnorstuy'’ .\n-é\u200b𡘙") | st.characters()))
def test_marks_cover_their_own_text_and_agree_with_the_score(lesson, text):
    checker = phonics_checker(lesson)
    report = checker.check(text)
    assert all(text[flag.start : flag.end] == flag.text and flag.reason for flag in report.flags)
    assert profile(checker, text).decodable == pytest.approx(report.in_level)
    assert all(phonics_checker(flag.first).allows(flag.text) for flag in report.flags if flag.first)
