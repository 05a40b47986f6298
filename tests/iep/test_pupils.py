"""The pupils are fictional."""

import pytest

from models.documents.finding import Transcript
from models.iep.finder import find_findings
from models.iep.pupils import pupil_facts, pupils_named

TWINS = """老師：今天兩個孩子的IEP一起談，先講哥哥承翰。
媽媽：承翰上課坐不住，一節課離開座位三次。
老師：好。再來是弟弟承恩。
媽媽：弟弟不會自己扣扣子，都要大人幫忙。
老師：承恩的注音也不會拼，十個只對兩個。"""


def said(text):
    return [Transcript(name="a", text=text)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (TWINS, ["承翰", "承恩"]),
        ("老師：品妤媽媽好。\n媽媽：品妤很怕生。\n老師：換宇軒。宇軒在班上常常哭。", ["品妤", "宇軒"]),
        ("老師：兄弟兩個的計畫一起談。哥哥不會寫字，弟弟會咬人。", ["哥哥", "弟弟"]),
        ("老師：彤彤媽媽好，宥彤在家好嗎？\n媽媽：彤彤很好，她弟弟會咬人。", ["宥彤"]),
        ("老師：子謙最近好嗎？\n媽媽：子謙會跟冠宇吵架。冠宇也很兇。雅婷老師有說。", ["子謙"]),
        ("學生：歐陽芷晴\n媽媽：芷晴很乖。", ["歐陽芷晴"]),
        ("老師：他在家可以嗎？\n媽媽：平常很安靜，容易緊張，成績不好。", []),
    ],
)
def test_pupils_named(text, names):
    assert pupils_named(said(text)) == names


def test_each_twin_gets_his_own_needs():
    def domains(pupil):
        return {f.domain for f in find_findings(said(TWINS), None, pupil) if f.kind == "need"}

    assert domains("林承翰") == {"attention_learning"}
    assert domains("承恩") == {"self_care", "literacy"}


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("老師：柏睿媽媽好，他現在三年級，鑑定是學習障礙。", ("柏睿", "國小三年級", "學習障礙")),
        ("姓名：干志豪\n年级：高中二年级\n类别：智能障碍", ("干志豪", "高中二年級", "智能障礙")),
        ("媽媽：他今年升国二，有听障。", ("", "國中八年級", "聽覺障礙")),
        ("媽媽：阿姨說會不會是自閉症。他哥現在五年級。他是二年級的程度。", ("", "", "")),
    ],
)
def test_only_what_is_stated_of_the_pupil_is_offered(text, facts):
    assert pupil_facts(said(text)) == facts
