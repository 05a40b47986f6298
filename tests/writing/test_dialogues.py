import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.documents.text import Story, parse_turns
from models.errors import StudioError
from models.language.runtime import Runtime
from models.vocabulary import grammar
from models.vocabulary.check import vocabulary_checker
from models.vocabulary.levels import levels
from models.writing.dialogue_casting import spelled_for
from models.writing.requests import DialogueRequest
from models.writing.variety import words_of
from studio.writing import continue_text, make_easier, rewrite_line, write


@given(st.sampled_from(levels()), st.integers(), st.sampled_from(["", "shopping", "volcanoes", "my family", "天氣"]))
def test_words_grammar_and_turn_length_stay_in_level(model_cache, level, seed, topic):
    *_, draft = write(Runtime(model_cache, "none"), DialogueRequest(level=level.id, seed=seed, topic=topic))
    dialogue = draft.document
    report = vocabulary_checker(level.id).check(f"{dialogue.title}\n{dialogue.scene}\n{dialogue.text}")
    assert report.flags == report.grammar == []
    assert max(len(words_of(turn.text)) for turn in dialogue.turns) <= level.turn_words
    assert parse_turns(dialogue.text) == dialogue.turns


def test_she_sets_roles_turns_words_and_grammar(no_model, drafts):
    request = DialogueRequest(level="cn:L2", names=["Lingling", "Wei"], turns=6, grammar="past")
    (draft,) = drafts(write(no_model, request))
    assert {turn.speaker for turn in draft.document.turns} == {"Lingling", "Wei"}
    assert len(draft.document.turns) == 6
    assert "past" in grammar.used(draft.document.text)
    (draft,) = drafts(write(no_model, DialogueRequest(level="cn:L1", topic="animals", must_use=["koala"])))
    assert "koala" in draft.document.text
    assert draft.document.preteach == ["koala"]


def test_a_topic_gets_a_script_and_a_freely_written_draft(runtime, drafts):
    found = drafts(write(runtime, DialogueRequest(level="cn:L3", topic="purchasing clothes", count=2, turns=4)))
    assert sorted(draft.origin for draft in found) == ["free", "library"]
    assert all(draft.in_level == 1 for draft in found)


@pytest.mark.parametrize("level", ["cn:L1", "cefr:B1"])
def test_a_freely_written_dialogue_closes(runtime, drafts, level):
    (draft,) = drafts(write(runtime, DialogueRequest(level=level, topic="the weather", free=True)))
    assert draft.origin == "free"
    assert "?" not in "".join(turn.text for turn in draft.document.turns[-2:])


def test_british_spelling_follows_the_sense():
    american = "I practice daily, and look forward to soccer practice and my favorite program."
    british = "I practise daily, and look forward to soccer practice and my favourite program."
    assert spelled_for(vocabulary_checker("cn:L4"), american) == british


@pytest.mark.parametrize(("typed", "word"), [("端午節", "boat"), ("问路", "turn"), ("pet turtle", "turtle")])
def test_a_script_is_about_her_topic_in_its_own_words(no_model, drafts, typed, word):
    (draft,) = drafts(write(no_model, DialogueRequest(level="cn:L2", topic=typed, must_use=[word] * typed.isascii())))
    assert word in draft.document.text.lower()
    assert "added" not in draft.note


def test_one_line_is_rewritten_and_a_text_continued(runtime, no_model):
    story = Story(lesson="ufli:60", title="The Dog", text="Sam has a dog.\nThe dog is big.\nIt can run.")
    (rewritten,) = rewrite_line(runtime, story, None, 1, 0)
    first, second, third = rewritten.document.text.splitlines()
    assert (first, third, rewritten.in_level) == ("Sam has a dog.", "It can run.", 1)
    assert second != "The dog is big."
    (longer,) = continue_text(runtime, story, None, 0)
    assert longer.document.text.startswith(story.text + "\n")
    assert longer.in_level == 1
    with pytest.raises(StudioError, match="needs a writing model"):
        list(continue_text(no_model, story, None, 0))


def test_a_pasted_text_moves_to_an_easier_lesson_and_keeps_its_meaning(no_model):
    story = Story(lesson="ufli:128", title="A Dog", text="Ximena has an enormous dog.\nIt is on a trampoline.")
    (draft,) = make_easier(no_model, story, None, "ufli:41c", 0)
    assert draft.document.text == "Ximena has a big dog.\nIt is on a trampoline."
    assert (draft.document.lesson, draft.document.preteach, draft.in_level) == ("ufli:41c", ["trampoline"], 1)
