from models.vocabulary.glosses import english_for, gloss


def test_any_form_is_glossed_in_either_script():
    assert (gloss("Apples", "traditional"), gloss("apple's", "simplified")) == ("蘋果", "苹果")
    assert gloss("went", "simplified") == gloss("go", "simplified") != ""
    assert gloss("hot dogs", "traditional") == "熱狗"
    assert gloss("figment", "traditional") == gloss("", "traditional") == ""


def test_a_capital_tells_the_month_from_the_verb():
    assert gloss("May", "simplified") == "五月" != gloss("may", "simplified")


def test_a_chinese_topic_gives_its_english_words():
    assert {"zoo", "panda"} <= set(english_for("去動物園看熊貓")) & set(english_for("去动物园看熊猫"))
    assert english_for("no Chinese") == []
