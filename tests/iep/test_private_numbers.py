"""The numbers are fictional."""

import pytest

from models.iep.private_numbers import without_private


@pytest.mark.parametrize(
    "number",
    [
        "0900000101",
        "0900-000-101",
        "0900 000 101",
        "０９００－０００－１０１",
        "+886 900 000 101",
        "(02)2000-0001",
        "2000-0001",
        "零九零零，零零零，一零三",
        "〇九〇〇 〇〇〇 幺〇兩",
        "零九零零，然後零零零，再來一零三",
        "H100000005",
        "h 一零零零零零零零五",
        "someone@example.com",
    ],
)
def test_a_private_number_is_removed_whole(number):
    assert without_private(f"是{number}，一天三次") == "是，一天三次"


def test_an_address_is_removed():
    assert "12" not in without_private("我們住，中山路三段12巷5號")


@pytest.mark.parametrize(
    "words",
    [
        "考58、62、70、65分",
        "一二三四五六七八九十都會唸",
        "115.09.01開會",
        "視力0.3、0.25、0.125",
        "2026-09-01",
        "三四十個",
        "過馬路要看3號燈",
    ],
)
def test_other_numbers_stay(words):
    assert without_private(words) == words
