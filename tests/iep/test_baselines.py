import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.iep.baselines import baseline_of


@pytest.mark.parametrize(
    ("quote", "baseline"),
    [
        ("輸了就摔東西，一個禮拜差不多兩三次", "每週約2至3次"),
        ("常常少一橫，聽寫十個大概對六個", "聽寫10個約對6個"),
        ("听写十个大概对六个", "聽寫10個約對6個"),
        ("包一盒別人五分鐘，他要十二分鐘", "要12分鐘；包一盒別人5分鐘"),
        ("人家半小時的功課他要寫兩個小時", "別人半小時的作業要寫2小時"),
        ("上學期一天五次，現在還有兩次", "還有2次"),
        ("整天只喝三百cc", "整天只喝300cc"),
        ("扣子完全不會扣", None),
        ("他八歲了還會尿床", None),
        ("兩年前開始會咬指甲", None),
        ("同學都可以跳五十下", None),
    ],
)
def test_baselines(quote, baseline):
    assert baseline_of(quote) == baseline


@pytest.mark.parametrize(
    ("quote", "baseline"),
    [
        ("一天哭五次……不對，五次是上個月，現在差不多三次", "每天哭3次"),
        ("一天哭五次不對是三次", "每天哭3次"),
        ("一節課離開六次，等一下，我看錯了，六次是整個上午，一節課是兩次", "每節課離開2次"),
        ("一分鐘唸九十個字，啊抱歉，九十是目標，他現在是四十五", "每分鐘唸45個字"),
        ("十題錯六題，欸不是，錯八題", "10題錯8題"),
        ("十題對六題，我講錯了，是二十題對九題", "20題對9題"),
        ("一天一次，更正，一週一次", "每週1次"),
        ("一天尿濕三次，不對，一次", "每天尿濕1次"),
        ("可以坐二十分鐘，沒有那麼久啦，十分鐘", "可以坐10分鐘"),
        ("一個禮拜五次，嗯，沒有到五次啦，三次", "每週3次"),
        ("一個月五次，喔，不是，那是九月，現在兩次", "每月2次"),
        ("可以坐二十分鐘，不是二十，是十分鐘", "可以坐10分鐘"),
    ],
)
def test_a_corrected_number_is_read_as_corrected(quote, baseline):
    assert baseline_of(quote) == baseline


def test_writing_wrongly_is_not_a_correction():
    assert baseline_of("聽寫二十個，常常寫錯，只對八個") == "聽寫20個；只對8個"


@pytest.mark.parametrize("number", ["0900-000-101", "零九零零，零零零，一零三", "A100000001"])
def test_a_private_number_is_no_baseline(number):
    assert baseline_of(f"{number}，一天哭三次") == "每天哭3次"


@given(
    st.lists(st.sampled_from(["一天", "17次", "23分鐘", "41", "不對", "，", "現在", "是", "一半", "他哭"]), max_size=12)
)
def test_no_number_is_made_up(pieces):
    quote = "哭".join(pieces).replace("哭，哭", "，")
    assert set(re.findall(r"\d+", baseline_of(quote) or "")) <= set(re.findall(r"\d+", quote))
