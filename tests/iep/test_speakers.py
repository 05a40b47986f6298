import pytest

from models.documents.finding import Transcript
from models.iep.finder import finding_at

SAID = "老師叫我唸課文都唸不出來"


def summary(speaker):
    text = f"學生姓名：林小安\n訪談者：上課還好嗎？\n{speaker}：{SAID}。"
    start = text.index(SAID)
    return finding_at(Transcript(name="a", text=text), start, start + len(SAID), None).summary


@pytest.mark.parametrize("speaker", ["學生", "個案", "小安", "林小安", "學生（小安）"])
def test_the_pupils_own_me_never_becomes_an_adult(speaker):
    assert summary(speaker) == "老師叫他唸課文都唸不出來"


@pytest.mark.parametrize("speaker", ["媽媽", "小安媽媽", "學生家長", "媽媽（小安）"])
def test_anyone_elses_is_still_an_adult(speaker):
    assert "叫大人" in summary(speaker)
