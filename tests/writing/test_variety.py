import pytest

from models.writing.variety import nearest_siblings, self_bleu


def test_copies_score_one_and_strangers_nearly_nothing():
    same, other = "The cat sat on the mat.", "A dog ran up a hill, and down it came again at last."
    assert self_bleu([same, same.upper()]) == pytest.approx(1)
    assert self_bleu([same, other]) < 0.03
    assert nearest_siblings([same, "The cat sat on a log.", other]) == pytest.approx([1 / 3, 1 / 3, 0])
