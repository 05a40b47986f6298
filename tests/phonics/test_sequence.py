import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.documents.classroom import Classroom
from models.errors import StudioError
from models.phonics.check import phonics_checker
from models.phonics.sequence import find_step, parse_sequence, shipped_sequences, unknown_spellings


def test_the_shipped_sequences_are_whole_and_every_step_has_a_pattern():
    ufli, las = shipped_sequences()
    assert (len(ufli.steps), len(las.steps)) == (138, 4)
    assert all(step.targets for step in ufli.steps + las.steps)
    assert unknown_spellings(ufli) == unknown_spellings(las) == []
    assert {"sh=SH", "ck=K"} <= find_step("ufli:49").targets


@pytest.mark.parametrize(
    "table",
    [
        "1 | s a t p | the\n2 | i n sh a-e | I, to",
        "Our order\n\nWeek\tTricky words\tSounds\n1\tthe\ts, a, t, p\n\n2\tI to\tI N SH A_E\n",
        'Lesson,Graphemes,Heart words\r\nLesson 1,"s, a, t, p",the\r\nLesson 2,i n sh a_e,I to\r\n',
        "1. s a t p | the\n2. i n sh a_e | I to",
        "s a t p; the\ni n sh a_e; I to",
    ],
)
def test_her_own_sequence_reads_the_same_however_it_is_typed(table):
    classroom = Classroom(sequence=table)
    flags = phonics_checker("own:1", classroom).check("The pat taps to ship tape dog").flags
    assert [(f.text, f.first) for f in flags] == [("to", "own:2"), ("ship", "own:2"), ("tape", "own:2"), ("dog", None)]


def test_she_can_teach_a_spelling_that_no_table_has():
    assert phonics_checker("own:1", Classroom(sequence="1 | b, eau=OW")).allows("beau")


@pytest.mark.parametrize(
    ("table", "cause"),
    [("1 | s ? t", '"[?]"'), ("1 | s\n1 | t", "two lessons"), ("", "needs 1"), ("1,s,a,t", "Commas")],
)
def test_a_bad_sequence_is_refused_by_name(table, cause):
    with pytest.raises(StudioError, match=cause):
        parse_sequence(table)


def test_a_missing_lesson_says_what_there_is():
    with pytest.raises(StudioError, match="ufli:35a, ufli:35b"):
        find_step("ufli:35")


@given(st.text(st.sampled_from(list('satpe_-=|,;\t\n"12 AEZ?\x00'))))
def test_any_table_is_read_or_refused(table):
    try:
        label = parse_sequence(table).steps[0].id
    except StudioError as error:
        assert str(error).endswith(".")
    else:
        assert phonics_checker(label, Classroom(sequence=table)).check("a tape sat").words == 3
