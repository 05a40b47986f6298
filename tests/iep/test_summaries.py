import pytest

from models.iep.summaries import family_summary, service_summary, summary_of


@pytest.mark.parametrize(
    ("quote", "summary"),
    [
        ("可是他真的沒辦法自己扣扣子啦", "無法自己扣扣子"),
        ("伊攏袂曉寫字", "都不會寫字"),
        ("叫他刷牙要講五六遍", "叫他刷牙要講5至6遍"),
        ("我都假裝聽懂", "我都假裝聽懂"),
        ("我都幫他穿鞋", "大人都協助穿鞋"),
        ("其他同學會干擾他", "其他同學會干擾他"),
        ("他上课容易被声音干扰", "上課容易被聲音干擾"),
    ],
)
def test_speech_becomes_writing(quote, summary):
    assert summary_of(quote) == summary


def test_a_bare_answer_takes_its_subject_from_the_question():
    assert summary_of("不會。都下錯站", "他會自己搭公車嗎") == "不會自己搭公車，都下錯站"
    assert summary_of("只能到十", "那數數呢") == "數數：只能到10"


@pytest.mark.parametrize(
    ("quote", "item"),
    [
        ("我們這學年資源班國語每週五節", "資源班國語每週5節"),
        ("那我想安排社會技巧一個禮拜一節", "社會技巧每週1節"),
        ("考試幫他報讀", "考試報讀"),
        ("請輔導老師兩個禮拜跟他聊一次", "請輔導老師每2週晤談1次"),
        ("可不可以申請交通車", "希望申請交通車"),
    ],
)
def test_a_service_is_a_clean_item(quote, item):
    assert service_summary(quote) == item


def test_a_family_detail_says_who_spoke():
    assert family_summary("他爸媽在外地，平常是我在顧", "阿嬤") == "爸媽在外地，平常是阿嬤在顧"
