from hypothesis import given
from hypothesis import strategies as st

from exporters.blocks import Run
from exporters.typeset import typesetter

PHRASES = ["他說", "「一起玩」", "，", "。", "好嗎？", "（兩次）", "；", "老師：", "iPad", "Procreate", "80%", "學生"]


def lines(text, width):
    setter = typesetter("official", "zh-TW")
    return ["".join(piece.text for piece in line) for line in setter.lines([Run(text)], 10, width)]


@given(st.lists(st.sampled_from(PHRASES), min_size=5, max_size=40, unique=True), st.integers(140, 260))
def test_chinese_breaks_by_its_rules_and_english_words_stay_whole(phrases, width):
    text = "開始" + "".join(phrases)
    broken = lines(text, width)
    assert "".join(broken) == text
    assert not any(line[0] in "，。；：？！）」" or line[-1] in "「（" for line in broken)
    assert all(any(word in line for line in broken) for word in ("iPad", "Procreate", "80%") if word in text)


def test_only_a_word_wider_than_the_line_is_cut():
    broken = lines("a " + "w" * 40, 100)
    assert broken[0] == "a" and "".join(broken[1:]) == "w" * 40 and len(broken) > 3


def test_invisible_characters_and_loose_accents_are_not_missing_glyphs():
    assert typesetter("reader", "zh-TW").missing("cat\u200b cafe\u0301\u00a0\u3000\ufeff") == []
