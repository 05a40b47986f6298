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


def test_the_model_writes_its_own_reply_to_an_answer(runtime):
    asked = Dialogue(level="cn:L2", topic="pets", turns=[Turn(speaker="Tutor", text="What pet do you have?")])
    talks = [answered(runtime, asked, f"I have a {pet}.") for pet in ("dog", "cat", "bird")]
    assert "smollm2-135m" in {talk.model for talk in talks}


def test_a_pupil_is_told_a_meaning_or_hears_the_question_again(no_model):
    asked = Dialogue(level="tw:300", topic="weather", turns=[Turn(speaker="Tutor", text="When is it cold?")])
    assert "冷" in answered(no_model, asked, "what is cold?").turns[-1].text
    assert answered(no_model, asked, "Say it again please").turns[-1].text.endswith("When is it cold?")


def test_the_reaction_is_about_what_the_pupil_named(no_model):
    talk = answered(no_model, Dialogue(level="tw:1200", topic="sports"), "I like play basketball")
    assert talk.turns[-1].text.lower().startswith("basketball")
    assert [fuller.split()[:2] for fuller, _ in comments_on("I ate hot dogs", "")] == [["Hot", "dogs"]]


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
        ("My dog died.", "delicate"),
    ],
)
def test_some_lines_call_for_a_reaction_of_their_own(line, situation):
    assert situation_of(line) == situation
