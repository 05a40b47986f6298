import pytest

from models import tables
from models.documents.finding import Finding
from models.documents.ladders import Ladder
from models.iep.bank import Bank, table
from models.iep.matching import Need, best, rank
from models.iep.statements import made_particular, need_statement, need_summary


def match(bank, words, domain, encoder=None, stage="E", question=""):
    matches = rank([Need(words, domain, question)], bank, stage, encoder)[0]
    return best(matches, domain, bank), matches


@pytest.mark.parametrize(
    ("words", "domain", "ladder"),
    [
        ("出去玩看到車子也不看就衝過馬路", "self_care", "self_care.road"),
        ("减法要借位的全部都错", "math", "math.regroup"),
        ("體重只有十三公斤，一直長不胖", "health", "health.underweight"),
        ("吹風機一開他就摀著耳朵跑掉", "sensory", "sensory.sound"),
        ("下課都自己一個人坐在角落", "emotion_behavior", "social.alone"),
    ],
)
def test_a_parents_words_find_their_ladder_with_or_without_the_encoder(bank, encoder, words, domain, ladder):
    assert match(bank, words, domain)[0].ladder.id == match(bank, words, domain, encoder)[0].ladder.id == ladder


def test_the_question_gives_a_bare_answer_its_subject(bank):
    assert match(bank, "還不行，都是我弄", "self_care", question="會綁鞋帶嗎？")[0].ladder.id == "self_care.laces"


def test_a_need_that_nothing_fits_gets_the_general_ladder_and_keeps_its_own_words(bank):
    chosen, matches = match(bank, "ㄟ", "math")
    assert chosen.ladder.id == "math.general" and need_statement("ㄟ", chosen, matches) is None


def test_her_own_ladder_is_matched_too(encoder):
    own = Ladder(domain="math", need="珠算有困難", keys="算盤", annual="能撥珠", steps="上課時，能~撥珠", method="實作")
    assert match(Bank([own]), "算盤都撥錯", "math", encoder)[0].ladder is own


def test_a_statement_names_only_what_the_quote_affirms(bank):
    quote = "他輸不起，輸了不會打人，就是大叫"
    assert need_statement(quote, *match(bank, quote, "emotion_behavior")) == "面對輸贏時情緒反應大，會大叫"


def test_every_labelled_need_names_a_ladder_of_the_bank(bank):
    assert {row["ladder"] for row in tables.rows("iep/labelled-needs.tsv")} <= set(bank.ladders)


@pytest.mark.parametrize(
    ("quote", "domain"), [("他還在翻那一袋", "self_care"), ("ㄟ那樣子", "math"), ("不會綁鞋帶", "self_care")]
)
def test_a_summary_is_never_the_quote_itself(bank, quote, domain):
    need = Finding(kind="need", domain=domain, quote=quote, summary=quote.removeprefix("他"))
    assert need_summary(need, *match(bank, quote, domain), bank) not in quote


def test_praise_taken_for_a_need_is_not_reworded_as_a_difficulty(bank):
    quote = "一次交代兩個指令他都做得到"
    assert need_statement(quote, *match(bank, quote, "communication")) is None


def test_a_key_word_in_another_sense_does_not_name_its_ladder(bank):
    assert match(bank, "生字默寫都不會", "literacy")[0].ladder.id == "literacy.dictation"
    assert match(bank, "英文的生字默寫都不會", "literacy")[0].ladder.area == "英語文"


def test_the_disability_decides_between_two_causes(bank):
    def chosen(category):
        return rank([Need("他寫字很慢", "literacy", category=category)], bank, "E")[0][0].ladder.id

    assert (chosen("學習障礙"), chosen("腦性麻痺")) == ("literacy.write-slow", "motor.handwriting")


def test_what_was_said_just_before_decides_where_the_words_name_nothing(bank):
    needs = [Need("這個還不行", "self_care", before=f"再來是{subject}。") for subject in ("綁鞋帶", "拉拉鍊")]
    assert [matches[0].ladder.id for matches in rank(needs, bank, "E")] == ["self_care.laces", "self_care.zip"]


def test_a_goal_names_what_the_quote_finds_hard_and_not_what_it_praises(bank):
    steps = made_particular(bank.ladders["self_care.dress"], "上衣可以，褲子跟外套不行").steps
    assert "褲子、外套" in steps and "上衣" not in steps


def test_the_tables_of_categories_and_goal_words_fit_the_bank(bank):
    for row in table("categories").values():
        assert set(f"{row['likely']} {row['unlikely']}".split()) <= set(bank.ladders)
    for ladder, row in table("goal-words").items():
        assert row["general"] in bank.ladders[ladder].steps
