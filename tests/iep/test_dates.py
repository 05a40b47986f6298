from datetime import date, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.iep.dates import parse_date, plan_start, roc_date, short_date, step_periods, term_name, term_of
from models.iep.schooling import next_grade, standard_grade

days = st.dates(date(2020, 1, 1), date(2040, 1, 1))


@pytest.mark.parametrize(
    ("day", "name"),
    [
        (date(2027, 1, 31), "115學年度第1學期"),
        (date(2027, 2, 1), "115學年度第2學期"),
        (date(2027, 7, 31), "115學年度第2學期"),
        (date(2027, 8, 1), "116學年度第1學期"),
    ],
)
def test_terms_turn_on_the_first_of_february_and_august(day, name):
    assert term_name(day) == name


@given(days)
def test_a_printed_date_reads_back(day):
    assert parse_date(roc_date(day)) == parse_date(short_date(day)) == parse_date(day.isoformat()) == day


@given(days, st.integers(1, 3))
def test_steps_follow_one_another_and_stay_in_their_terms(today, count):
    start = plan_start(today)
    periods = step_periods(start, count)
    assert start >= today and len(periods) == count and periods[0][0] == start
    assert all(first < last and (count == 1 or term_of(first) == term_of(last)) for first, last in periods)
    assert all(later[0] - earlier[1] == timedelta(days=1) for earlier, later in pairwise(periods))


@pytest.mark.parametrize(
    ("typed", "grade", "following"),
    [("小三", "國小三年級", "國小四年級"), ("6年級", "國小六年級", "國中七年級"), ("高職三年級", "高中三年級", "")],
)
def test_grades_are_understood_as_teachers_type_them(typed, grade, following):
    assert (standard_grade(typed), next_grade(typed)) == (grade, following)
