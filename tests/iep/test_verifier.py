import pytest

from models.iep.verifier import goal_fault, statement_fault

EVIDENCE = "玩遊戲輸了就大叫、摔東西，每週約2至3次 面對輸贏時情緒反應大"
STEPS = [("遊戲輸了時，在示範下", "能說出感受"), ("遊戲輸了時，在提示下", "能說出感受"), ("遊戲輸了時", "能要求休息")]


@pytest.mark.parametrize("text", ["遊戲輸了時會大叫、摔物品", "學生在遊戲輸了時情緒反應較大，每週約2至3次"])
def test_a_faithful_statement_passes(text):
    assert statement_fault(text, EVIDENCE, is_need=True) is None


@pytest.mark.parametrize(
    "text",
    [
        "遊戲輸了時會大叫，每週約5次",
        "遊戲輸了時會大叫，每天約2至3次",
        "遊戲輸了時會大叫，每週七次",
        "遊戲輸了時會大叫、打人",
        "遊戲輸了時會大叫並衝出教室",
        "因過動症，遊戲輸了時會大叫",
        "遊戲輸了時不會大叫",
        "遊戲輸了時情緒良好",
        "遊戲輸了時會大叫，需要反饋",
        "遊戲輸了輸了輸了輸了會大叫",
        "He shouts when he loses.",
        "<b>遊戲輸了時會大叫</b>",
        "學生需要協助",
        "",
    ],
)
def test_an_invented_reversed_or_garbled_statement_fails(text):
    assert statement_fault(text, EVIDENCE, is_need=True)


def test_a_strength_may_not_become_a_lack():
    assert statement_fault("心算速度快", "心算很快", is_need=False) is None
    assert statement_fault("心算不快", "心算很快", is_need=False)


def test_a_lack_may_not_become_an_ability():
    assert statement_fault("尚無法自行扣扣子", "扣子完全不會扣", is_need=True) is None
    assert statement_fault("能扣扣子", "扣子完全不會扣", is_need=True)


def test_an_observable_goal_for_the_need_passes():
    assert goal_fault("能平靜面對遊戲的輸贏", STEPS, EVIDENCE) is None


@pytest.mark.parametrize(
    ("annual", "last"),
    [
        ("能平靜面對遊戲的輸贏", ("遊戲輸了時", "能了解輸贏")),
        ("能平靜面對遊戲的輸贏", ("遊戲輸了時", "能要求休息，正確率80%")),
        ("能平靜面對遊戲的輸贏", ("遊戲輸了時", "老師給予提示")),
        ("能平靜面對遊戲的輸贏", ("看完視頻後", "能要求休息")),
        ("能平靜面對遊戲的輸贏", ("罰站之後", "能要求休息")),
        ("能平靜面對遊戲的輸贏", STEPS[0]),
        ("能改善自閉症的輸贏問題", STEPS[2]),
        ("能綁好鞋帶", STEPS[2]),
    ],
)
def test_a_vague_numbered_or_unrelated_goal_fails(annual, last):
    assert goal_fault(annual, [*STEPS[:2], last], EVIDENCE)
