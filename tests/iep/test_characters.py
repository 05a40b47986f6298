from hypothesis import given
from hypothesis import strategies as st

from models.iep.characters import fold, traditional


def test_both_scripts_fold_alike():
    assert fold("她後來看著頭髮，１２次？") == fold("他后来看着头发,12次?")


@given(st.text())
def test_folding_keeps_every_offset(text):
    assert len(fold(text)) == len(text)


def test_only_simplified_text_is_converted():
    assert traditional("范小姐說會干擾，游泳在台中") == "范小姐說會干擾，游泳在台中"
    assert traditional("听不懂") == "聽不懂"
