import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.iep.stepping import annual_goal, criteria_from, term_goals, without_need


@pytest.mark.parametrize(
    ("ladder", "baseline", "first", "last"),
    [
        ("literacy.dictation", "聽寫10個約對6個", "正確率達70%", "正確率達90%"),
        ("literacy.dictation", "十個錯四個", "正確率達70%", "正確率達90%"),
        ("math.elapsed", "5題全錯", "正確率達15%", "正確率達40%"),
        ("literacy.composition", "讀60個；作文80字", "篇幅達95字", "篇幅達130字"),
        ("literacy.fluency", "每分鐘45字", "朗讀每分鐘達55字", "朗讀每分鐘達70字"),
        ("attention_learning.seat", "每節課離座2次", "未經同意離座每節不超過1次", "未經同意離座每半天不超過1次"),
        ("attention_learning.sustain", "寫5分鐘就分心；作業要寫2小時", "持續專注達8分鐘", "持續專注達16分鐘"),
        (
            "vocational.speed",
            "別人15分鐘；要半小時",
            "完成一件工作的時間不超過25分鐘",
            "完成一件工作的時間不超過15分鐘",
        ),
        ("motor.ball", "10次接到一次", "成功率達25%", "成功率達50%"),
        ("communication.clarify", "5次有3次說不出來", "通過率達50%", "通過率達70%"),
        ("literacy.homophones", "一篇短文錯8個", "錯別字每篇不超過6個", "錯別字每篇不超過2個"),
        ("attention_learning.chat", "45分鐘內聊天11次", "任意說話每45分鐘不超過8次", "任意說話每45分鐘不超過4次"),
        ("self_care.morning", "每一樣都要講5至6遍", "每次所需的提醒不超過4次", "每次所需的提醒不超過1次"),
    ],
)
def test_criteria_step_from_the_pupils_own_figure(bank, ladder, baseline, first, last):
    texts = criteria_from(bank.ladders[ladder], baseline).texts
    assert (texts[0], texts[-1]) == (first, last)


@pytest.mark.parametrize(
    ("ladder", "baseline"),
    [
        ("literacy.fluency", "92公斤"),
        ("emotion_behavior.hit", "打過2次"),
        ("emotion_behavior.school-refusal", "每週只來3天"),
        ("attention_learning.sustain", "作業要寫2小時"),
        ("attention_learning.attendance", "到現在80天；來了31天"),
        ("literacy.characters", "一行有3至4個字不認得"),
        ("emotion_behavior.stop", "假日可以玩10小時"),
    ],
)
def test_a_figure_that_does_not_measure_the_goal_is_not_stepped_from(bank, ladder, baseline):
    assert (
        term_goals(bank.ladders[ladder], baseline)[0].criterion == term_goals(bank.ladders[ladder], None)[0].criterion
    )


@given(st.integers(1, 140))
def test_a_rising_figure_always_starts_above_the_baseline(bank, words):
    texts = criteria_from(bank.ladders["literacy.fluency"], f"每分鐘{words}字").texts
    figures = [int(re.search(r"\d+", text)[0]) for text in texts]
    assert words < figures[0] <= figures[1] <= figures[2] and len(set(texts)) == 3


@given(st.integers(1, 80))
def test_a_falling_count_never_starts_at_the_baseline(bank, times):
    texts = criteria_from(bank.ladders["emotion_behavior.hit"], f"每週{times}次").texts
    weekly = [int(match[1]) for text in texts if (match := re.search(r"每週不超過(\d+)", text))]
    assert len(set(texts)) == 3 and weekly == sorted(weekly, reverse=True) and all(n < times for n in weekly)


@given(st.text("0123456789.至/%成個次對錯每週分鐘小時半字；提醒只有", max_size=16), st.data())
def test_any_typed_baseline_gives_three_steps(bank, baseline, data):
    ladder = data.draw(st.sampled_from([ladder for ladder in bank.ladders.values() if ladder.measure]))
    assert all(step.criterion for step in term_goals(ladder, baseline))


def test_a_preschooler_is_not_assessed_by_lessons(bank):
    ladder = bank.ladders["attention_learning.sustain"]
    assert "節課" in term_goals(ladder, None, "E")[0].criterion
    assert not any("節課" in step.criterion for step in term_goals(ladder, None, "P"))


def test_only_the_last_resort_repeats_the_need_in_its_annual_goal(bank):
    annual = annual_goal(bank.general("math"), "不會珠算")
    assert "不會珠算" in annual and without_need(annual) == bank.general("math").annual
    assert annual_goal(bank.ladders["math.clock"], "不會看時鐘") == bank.ladders["math.clock"].annual


def test_a_goal_is_worded_for_the_pupils_stage(bank):
    ladder = bank.ladders["self_care.grooming"]
    assert "成人陪同" in term_goals(ladder, None, "E")[0].text
    assert "成人陪同" not in term_goals(ladder, None, "S")[0].text
