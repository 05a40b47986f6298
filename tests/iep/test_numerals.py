import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.iep.numerals import arabic


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("兩三次", "2至3次"),
        ("兩、三次", "2至3次"),
        ("三到五分鐘", "3至5分鐘"),
        ("三四十分鐘", "30至40分鐘"),
        ("十五六個", "15至16個"),
        ("一兩百個字", "100至200個字"),
        ("十幾次", "10多次"),
        ("十個對六個", "10個對6個"),
        ("五題對一題", "5題對1題"),
        ("一百二十公分", "120公分"),
        ("一百二", "120"),
        ("一百零二", "102"),
        ("三分之一", "1/3"),
        ("百分之六十", "60%"),
        ("視力零點三", "視力0.3"),
        ("七成", "7成"),
        ("數到十", "數到10"),
        ("考十分", "考10分"),
        ("一個禮拜三次", "一個禮拜3次"),
        ("每週一次", "每週1次"),
        ("３～５ 次", "3至5次"),
    ],
)
def test_quantities(spoken, written):
    assert arabic(spoken) == written


@pytest.mark.parametrize(
    "words",
    [
        "一直哭",
        "有一點高",
        "十分困難",
        "九九乘法",
        "亂七八糟",
        "三年級",
        "禮拜三下午",
        "第三節",
        "一個人玩",
        "有一次",
        "兩位數",
        "千萬不要",
        "一二三",
        "三不五時",
    ],
)
def test_words_that_only_look_like_numbers(words):
    assert arabic(words) == words


@given(st.text("零一二兩三五十百千萬點分之到幾次個、0", max_size=16))
def test_any_run_of_numerals_is_survived(text):
    assert arabic(f"他{text}。").endswith("。")
