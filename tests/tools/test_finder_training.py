"""The corpus and the steps that prepare it for training."""

import random

from models.iep.head import shipped_head
from tools.finder import seeds
from tools.finder.augment import filled_frames
from tools.finder.passages import in_form, labelled_clauses, parse_passage, read_passages

MARKED = "媽媽：可是[[need:math|他不會借位，十題錯六題]]。[[trap:other_person|他哥也是]]，對啊。"


def test_clauses_take_the_label_that_covers_them_in_any_form():
    passage = parse_passage("a", MARKED)
    for form in ("as typed", "spaces for punctuation"):
        clauses = labelled_clauses(in_form(passage, form), shipped_head().pauses)
        assert [(c.kind, c.begins) for c in clauses] == [
            ("need", True),
            ("need", False),
            ("trap", True),
            ("chat", True),
        ]
    bare = in_form(passage, "no punctuation")
    assert [bare.text[span.start : span.end] for span in bare.spans] == ["他不會借位十題錯六題", "他哥也是"]


def test_passages_and_frames_fit_the_seeds_profile_and_bad_ones_do_not():
    profile = seeds.profile_of(read_passages("seeds-*.txt"))
    passages = read_passages("passages-*.txt")
    assert sum(seeds.fault(passage, profile) is None for passage in passages) >= 580
    assert not any("label" in (seeds.fault(p, profile) or "") for p in filled_frames(passages, 200, random.Random(1)))
    assert seeds.fault(parse_passage("a", "[[need:maths|不會借位]]"), profile) == "an unknown label"
    assert seeds.fault(parse_passage("a", "[[need:math|不會借位]"), profile) == "a broken label"
    assert seeds.score(parse_passage("a", MARKED)) < seeds.THRESHOLD
