from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.audience import checker_for
from models.documents.classroom import Classroom
from models.errors import StudioError
from models.language.runtime import Runtime
from models.phonics.check import phonics_checker
from models.phonics.sequence import find_step, shipped_sequences
from models.writing.casting import draw_cast, fill
from models.writing.plots import parse_plots, story_tales
from models.writing.requests import Partial, StoryRequest
from models.writing.roles import Actor, named
from models.writing.safety import is_safe
from models.writing.variety import nearest_siblings, words_of
from studio.writing import write

STEPS = [step.id for sequence in shipped_sequences() for step in sequence.steps]


@given(st.sampled_from(STEPS), st.integers(), st.sampled_from(["", "dogs", "a trip to the zoo", "<b>{A}</b> rain"]))
def test_any_lesson_gives_a_draft_that_does_its_work_with_no_model(model_cache, lesson, seed, topic):
    *_, draft = write(Runtime(model_cache, "none"), StoryRequest(lesson=lesson, seed=seed, topic=topic))
    story, step = draft.document, find_step(lesson)
    assert story.model is None
    assert all(map(phonics_checker(lesson).may_write, words_of(f"{story.title} {story.text}")))
    assert (draft.origin == "practice") == (lesson.startswith("ufli") and step.index < 7)
    if draft.origin == "library":
        assert draft.target_words >= 5
        assert draft.words >= 40
        assert lesson.startswith("las") or {word.lower() for word in step.heart_words} <= set(words_of(story.text))


def test_the_program_keeps_articles_pronouns_and_capitals_right():
    cast = {"A": named("mia (girl)"), "x": Actor("owl")}
    assert fill('{A.he} says, "a {x} and two {x.s}!"', cast, bool) == 'She says, "An owl and two owls!"'
    assert fill("{A.he} sat.", cast, lambda word: word != "she") == "Mia sat."
    assert fill("It is {A.his} hat.", {"A": named("Ximena")}, bool) is None


def test_drafts_and_another_are_different_plots(no_model, drafts):
    seen = [draft.source for draft in drafts(write(no_model, StoryRequest(lesson="ufli:45", count=5)))]
    (another,) = drafts(write(no_model, StoryRequest(lesson="ufli:45", avoid=seen)))
    assert len({*seen, another.source}) == 6


def test_a_topic_beyond_the_lesson_is_said_and_its_word_can_be_taught_first(no_model, drafts):
    request = StoryRequest(lesson="ufli:45", topic="dinosaurs")
    (nearest,) = drafts(write(no_model, request))
    assert "cannot carry" in nearest.note
    assert nearest.offered == ["dinosaur"]
    (taught,) = drafts(write(no_model, request.model_copy(update={"must_use": nearest.offered})))
    assert "dinosaur" in taught.document.title.lower()
    assert (taught.document.preteach, taught.note) == (["dinosaur"], "")


@pytest.mark.parametrize("lesson", ["ufli:13", "ufli:30", "ufli:60", "ufli:110", "las:3"])
def test_her_names_and_words_are_used(no_model, drafts, lesson):
    request = StoryRequest(lesson=lesson, names=["Ximena (girl)"], must_use=["giraffe", "sad"])
    (draft,) = drafts(write(no_model, request))
    assert {"ximena", "giraffe", "sad"} <= set(words_of(draft.document.text))
    assert draft.document.preteach == ["giraffe"]


@pytest.mark.parametrize("length", [40, 90, 160, 250])
def test_length_is_near_what_she_asked(no_model, drafts, length):
    (draft,) = drafts(write(no_model, StoryRequest(lesson="ufli:58", length=length)))
    assert max(40, length - 35) <= draft.words <= min(250, length + 30)


def test_a_topic_in_chinese_is_understood_or_she_is_asked_for_english(no_model, drafts):
    (draft,) = drafts(write(no_model, StoryRequest(lesson="ufli:45", topic="青蛙")))
    assert "frog" in draft.document.text.lower()
    with pytest.raises(StudioError, match="in English"):
        drafts(write(no_model, StoryRequest(lesson="ufli:45", topic="龘")))


def test_an_unkind_topic_is_set_aside(no_model, drafts):
    (draft,) = drafts(write(no_model, StoryRequest(lesson="ufli:45", topic="a fat kid with guns")))
    assert "does not suit" in draft.note
    assert not any(map(is_safe, ["Sam hits him.", "You are ugly.", "I don't like you.", "They killed it."]))
    assert is_safe("Sam hits the ball down the slope.")


def test_her_own_sequence_gets_stories(no_model, drafts):
    letters = "a b c d e f g h i j k l m n o p qu r s t u v w x y z s=Z ll ss ck"
    table = f"1 | {letters} | the a I is to he she we said says you of was have see look no go so are\n2 | sh"
    classroom = Classroom(sequence=table)
    (draft,) = drafts(write(no_model, StoryRequest(lesson="own:2", classroom=classroom)))
    assert draft.origin == "library"
    assert draft.target_words >= 5
    fewer_hearts = Classroom(sequence=table.replace(" no go so are", ""))
    (draft,) = drafts(write(no_model, StoryRequest(lesson="own:2", classroom=fewer_hearts)))
    assert draft.origin == "library"
    assert draft.target_words > 0


def test_with_a_model_everything_shown_is_in_level_and_a_seed_repeats(runtime, drafts):
    request = StoryRequest(lesson="ufli:19", topic="a pig", seed=3, count=2, length=40, must_use=["mud"])
    events = list(write(runtime, request))
    checker = checker_for(events[-1].document)
    assert all(checker.allows(f"{event.title}\n{event.text}") for event in events if isinstance(event, Partial))
    first, second = drafts(events)
    assert first.document.model == "smollm2-135m"
    assert first.in_level == second.in_level == 1
    assert drafts(write(runtime, request.model_copy(update={"count": 1})))[0].document.text == first.document.text


def test_a_tale_on_her_topic_is_told_in_a_frame_that_does_the_lessons_work(no_model, drafts):
    (draft,) = drafts(write(no_model, StoryRequest(lesson="ufli:119", topic="fire drill", names=["Ximena (girl)"])))
    opening, tale, _closing = draft.document.text.split("\n\n")
    assert "drill" in tale
    assert "Ximena" in tale
    assert "Ximena" not in opening
    assert draft.target_words >= 5
    assert {"enough", "tough", "rough"} <= set(words_of(draft.document.text))


def test_the_words_that_a_tale_needs_are_offered_and_then_bring_it(no_model, drafts):
    request = StoryRequest(lesson="ufli:70", topic="penguins")
    (nearest,) = drafts(write(no_model, request))
    (taught,) = drafts(write(no_model, request.model_copy(update={"must_use": nearest.offered})))
    assert "penguin" in nearest.offered
    assert taught.source in {tale.id for tale in story_tales() if "penguin" in tale.needs}
    assert (taught.in_level, taught.note) == (1, "")


def test_no_role_takes_a_name_that_the_plot_has_itself():
    lines = ["== ufli:45 two", "title: Two", "A: Ben, Sam", "--", "{A} and Ben sat."]
    (plot,) = parse_plots(iter(lines))
    assert {draw_cast(plot, bool, Random(seed), {})["A"].word for seed in range(8)} == {"Sam"}


def test_drafts_on_one_topic_never_share_a_frame(no_model, drafts):
    found = drafts(write(no_model, StoryRequest(lesson="ufli:119", topic="dogs", count=8)))
    openings = [tuple(words_of(draft.document.text.split("\n\n")[0])) for draft in found]
    assert sum("\n\n" in draft.document.text for draft in found) >= 2
    assert max(nearest_siblings([" ".join(opening) for opening in openings])) < 0.4
