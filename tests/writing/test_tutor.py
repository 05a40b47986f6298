import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.documents.text import Dialogue, Turn
from models.language.runtime import Runtime
from models.vocabulary.check import vocabulary_checker
from models.vocabulary.levels import levels
from models.writing.dialogue_casting import in_level
from models.writing.reactions import comments_on, situation_of
from models.writing.tutor import is_open_question
from studio.writing import tutor_turn


def answered(runtime, dialogue, line):
    asked = dialogue.model_copy(update={"turns": [*dialogue.turns, Turn(speaker="Pupil", text=line)]})
    *_, draft = tutor_turn(runtime, asked, None, 1)
    assert draft.document.turns[:-1] == asked.turns
    return draft.document


@given(st.sampled_from(levels()), st.sampled_from(["", "food", "volcanoes", "天氣"]), st.text(max_size=40))
def test_whatever_the_pupil_types_the_tutor_asks_an_open_question_in_level(model_cache, level, topic, line):
    turn = answered(Runtime(model_cache, "none"), Dialogue(level=level.id, topic=topic), line).turns[-1].text
    assert is_open_question(turn)
    assert in_level(vocabulary_checker(level.id))(turn)


@pytest.mark.parametrize("topic", ["food", "quantum chromodynamics"])
def test_a_long_talk_never_repeats_a_question(runtime, topic):
    dialogue = Dialogue(level="cn:L2", topic=topic)
    for line in ["Hello", "I adore quinoa", "I like noodles.", "I don't know", "Rice", "Yes", "Why?", "Fish"]:
        dialogue = answered(runtime, dialogue, line)
    turns = [turn.text for turn in dialogue.turns if turn.speaker == "Tutor"]
    assert len(set(turns)) == 8
    assert all(map(is_open_question, turns))
    assert all(map(vocabulary_checker("cn:L2").allows, turns))


def test_the_reaction_is_about_what_the_pupil_named(no_model):
    talk = answered(no_model, Dialogue(level="tw:1200", topic="sports"), "I like play basketball")
    assert talk.turns[-1].text.lower().startswith("basketball")
    assert all("dogs are" not in comment.lower() for found in comments_on("I ate hot dogs", "") for comment in found)


@pytest.mark.parametrize(
    ("line", "situation"),
    [
        ("i dont know", "unsure"),
        ("I don’t like carrots.", "dislikes"),
        ("I like tea. And you?", "asks back"),
        ("Teacher, may I go to the restroom", "leaving"),
        ("We have one bathroom.", "answers"),
        ("I am very tired", "unwell"),
        ("You are stupid", "unkind"),
    ],
)
def test_some_lines_call_for_a_reaction_of_their_own(line, situation):
    assert situation_of(line) == situation
