from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.documents.classroom import Classroom, ListedWord
from models.vocabulary.check import earliest_level, list_checker, vocabulary_checker
from models.vocabulary.levels import level_words, levels
from models.vocabulary.lists import parse_list

TRAPS = [
    line.split("\t")
    for path in sorted((Path(__file__).parents[1] / "cases").glob("vocabulary-traps*.tsv"))
    for line in path.read_text(encoding="utf-8").splitlines()
    if not line.startswith(("#", "known\t"))
]
CHECKERS = [vocabulary_checker(level.id).extended(["Rose", "Shop assistant"], ["kangaroo"]) for level in levels()]
WRITABLE = [sorted(checker.writable()) for checker in CHECKERS]


def marked(checker, text):
    return [flag.text for flag in checker.check(text).flags]


@pytest.mark.parametrize(("known", "text", "flagged", "kind"), TRAPS, ids=[trap[1] for trap in TRAPS])
def test_traps_with_the_lexicon_read_from_a_list(known, text, flagged, kind):
    for listed in (known, known.replace(",", "\n")):
        checker = list_checker(entry.word for entry in parse_list(listed))
        assert ",".join(marked(checker, text.replace("\\n", "\n"))) == flagged, kind


def test_faults_reported_in_similar_tools():
    assert marked(list_checker(["I", "have", "do", "not"]), "I haven't. I don't.") == []
    assert marked(vocabulary_checker("cefr:A1"), "tenacious figment") == ["tenacious", "figment"]
    assert marked(list_checker(["he", "live", "sheep", "sing"]), "He lives. Sheeps singing.") == ["Sheeps"]


def test_a_mark_gives_its_reason_and_first_level():
    report = vocabulary_checker("cn:L1").check("Amy: 😀 I goed to the hospital.")
    assert report.words == 5
    assert [(flag.start, flag.first, flag.reason) for flag in report.flags] == [
        (9, None, "goed is not a form of go: use went"),
        (21, "cn:L2", "hospital is first taught at China, level 2"),
    ]


def test_a_class_adds_its_words_up_to_its_unit():
    words = [ListedWord(word="koala", unit=1), ListedWord(word="wombat", unit=4), ListedWord(word="emu")]
    classroom = Classroom(words=words, up_to_unit=2, names=["Pepper"])
    text = "Pepper likes koalas, wombats, emus."
    (flag,) = vocabulary_checker("cn:L1", classroom).check(text).flags
    assert flag.reason == "wombats comes in unit 4"
    classroom.lists_only = True
    assert marked(vocabulary_checker("cn:L1", classroom), text) == ["likes", "wombats"]


def test_extending_leaves_the_original_alone():
    checker = vocabulary_checker("cn:L1")
    assert checker.extended(["Pepper"], ["koala"]).allows("Pepper likes koalas.")
    assert marked(checker, "Pepper likes koalas.") == ["Pepper", "koalas"]


def test_grammar_is_marked_apart_from_words_until_she_ticks_it():
    report = vocabulary_checker("cn:L1").check("I went to the zoo.")
    assert (report.flags, [(flag.text, flag.first) for flag in report.grammar]) == ([], [("went", "cn:L2")])
    ticked = vocabulary_checker("cn:L1", Classroom(grammar=["past"]))
    assert ticked.check("I went to the zoo.").grammar == []
    assert "went" in ticked.writable()


def test_earliest_level_counts_words_and_grammar():
    checker = vocabulary_checker("cn:L4")
    texts = ["I like cats.", "I liked cats.", "I have seen a cat.", "A figment."]
    found = [earliest_level(checker, text) for text in texts]
    assert [level and level.id for level in found] == ["cn:L1", "cn:L2", "cn:L3", None]


def test_writable_words_suit_the_level():
    writable = CHECKERS[0].writable()
    assert {"I", "I'm", "don't", "let's", "teacher's", "goes", "going", "Rose", "kangaroos", "colour"} <= writable
    assert writable.isdisjoint({"went", "gone", "was", "didn't", "bigger", "I'll", "color", "rose", "assistant"})


@pytest.mark.parametrize("level", levels(), ids=lambda level: level.id)
def test_every_entry_and_writable_form_passes_at_its_level(level):
    checker = vocabulary_checker(level.id)
    assert marked(checker, "\n".join([*level_words(level), *checker.writable()])) == []


@given(st.data())
def test_whatever_the_gate_allows_passes(data):
    index = data.draw(st.integers(0, len(CHECKERS) - 1))
    word = st.tuples(st.sampled_from(WRITABLE[index]), st.booleans(), st.sampled_from([" ", ", ", ". ", '? "', "\n"]))
    pieces = data.draw(st.lists(word, max_size=30))
    text = "".join((form[0].upper() + form[1:] if capital else form) + gap for form, capital, gap in pieces)
    assert marked(CHECKERS[index], text) == []


PIECES = ["Will", "May", "a", "T", "'s", "n't", "went", "Li", "has", "up", "get", "ice", "𠮷", *" -.:'\n,3（é"]


@given(st.one_of(st.text(max_size=60), st.lists(st.sampled_from(PIECES), max_size=30).map("".join)))
def test_marks_lie_in_order_on_their_own_text(text):
    report = CHECKERS[0].check(text)
    assert len(report.flags) <= report.words
    for flags in (report.flags, report.grammar):
        assert all(text[flag.start : flag.end] == flag.text != "" for flag in flags)
        assert [flag.start for flag in flags] == sorted(flag.start for flag in flags)
