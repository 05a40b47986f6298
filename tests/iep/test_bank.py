import numpy as np
import pytest

from models.documents.ladders import Ladder, OwnLadders
from models.errors import StudioError
from models.iep.audit import marked
from models.iep.bank import Bank, check_ladder, keep_ladder, shipped_ladders, table
from models.iep.characters import traditional
from models.iep.mainland_wording import mainland_terms
from models.iep.matching import VECTORS, fingerprint
from models.iep.schooling import DOMAINS, STAGES
from models.iep.stepping import term_goals


def test_the_bank_has_400_distinct_goals_over_every_domain_and_stage(bank):
    ladders = shipped_ladders()
    assert len({ladder.id for ladder in ladders}) == len({ladder.need for ladder in ladders}) == len(ladders)
    assert len({ladder.steps for ladder in ladders if ladder.steps}) >= 400
    assert all(len(bank.search(domain=domain)) >= 30 and bank.general(domain) for domain in DOMAINS)
    assert all(len(bank.search(stage=stage)) >= 200 for stage in STAGES)


def test_every_ladder_gives_three_different_complete_steps_in_taiwans_words():
    for ladder in shipped_ladders():
        check_ladder(ladder)
        steps = term_goals(ladder, None) if ladder.steps else []
        assert len({step.text for step in steps}) == len(steps), ladder.id
        for step in steps:
            assert step.condition and step.behaviour.startswith("能") and step.method, ladder.id
            assert marked("measurable", step.criterion) and not marked("unobservable", step.behaviour), ladder.id
        text = ladder.need + ladder.annual + ladder.steps
        assert not mainland_terms(text) and traditional(text) == text, ladder.id
        assert all(table("supports").get(name, {"name": name})["name"] for name in ladder.supports.split()), ladder.id


def test_the_shipped_vectors_are_those_of_the_shipped_ladders():
    assert list(np.load(VECTORS)["fingerprints"]) == [fingerprint(ladder) for ladder in shipped_ladders()]


def test_search_finds_a_ladder_by_a_parents_word_in_either_script(bank):
    assert bank.search("鞋帶")[0].id == bank.search("鞋带")[0].id == "self_care.laces"
    assert bank.search("鞋帶", stage="P") == []


def test_her_edit_replaces_the_shipped_ladder(bank):
    own = OwnLadders()
    for annual in ("能綁鞋帶", "能在一分鐘內綁好鞋帶"):
        keep_ladder(own, bank.ladders["self_care.laces"].model_copy(update={"annual": annual}))
    assert len(own.ladders) == 1 and Bank(own.ladders).ladders["self_care.laces"].annual == "能在一分鐘內綁好鞋帶"


@pytest.mark.parametrize(
    "fault", [{"need": " "}, {"stages": "X"}, {"method": "猜"}, {"measure": "很多"}, {"annual": ""}, {"supports": "x"}]
)
def test_a_ladder_that_cannot_be_stepped_is_refused(fault):
    good = {"domain": "math", "need": "不會珠算", "annual": "能撥算盤", "steps": "上課時，能~撥珠", "method": "實作"}
    check_ladder(Ladder(**good))
    with pytest.raises(StudioError):
        check_ladder(Ladder(**good | fault))
