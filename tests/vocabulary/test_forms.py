import pytest

from models import tables
from models.vocabulary.forms import inflections, lemmas, respelled, spellings


@pytest.mark.parametrize(
    ("lemma", "tag", "form"),
    [
        ("go", "VBD", "went"),
        ("run", "VBN", "run"),
        ("stop", "VBG", "stopping"),
        ("child", "NNS", "children"),
        ("sheep", "NNS", "sheep"),
        ("happy", "JJS", "happiest"),
        ("tuktuk", "NNS", "tuktuks"),
    ],
)
def test_the_usual_form_comes_first(lemma, tag, form):
    assert inflections(lemma)[tag][0] == form


@pytest.mark.parametrize("word", ["sheeps", "goed", "informations", "beautifuller", "runned"])
def test_a_form_that_does_not_exist_has_no_lemma(word):
    assert lemmas(word) == ()


@pytest.mark.parametrize(("word", "stem"), [("number", "numb"), ("news", "new"), ("evening", "even"), ("its", "it")])
def test_a_look_alike_is_no_lemma(word, stem):
    assert word in lemmas(word)
    assert stem not in lemmas(word)


def test_a_rare_use_can_be_left_out():
    assert "VBG" in inflections("soup")
    assert "VBG" not in inflections("soup", rare=False)


def test_every_form_leads_back_to_its_lemma():
    for line in list(tables.lines("vocabulary/forms.tsv"))[::7]:
        lemma = line.split("\t")[0]
        assert all(lemma in lemmas(form) for forms in inflections(lemma).values() for form in forms), lemma


def test_spellings_pair_only_true_variants():
    assert (respelled("colour", british=False), respelled("color", british=True)) == ("color", "colour")
    assert spellings("tour") == ("tour",)
    assert respelled("story", british=True) == "story"
