from collections import Counter

import pytest

from models.phonics.sequence import shipped_sequences
from models.vocabulary.levels import levels
from models.writing.plots import (
    dialogue_scripts,
    practice_exchanges,
    story_frames,
    story_plots,
    story_tales,
    tutor_questions,
    tutor_replies,
)
from models.writing.tutor import is_open_question
from studio.writing import browse
from tools import check_plots, check_scripts

LESSONS = [step.id for step in shipped_sequences()[0].steps[7:]]


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_lesson_has_five_plots_that_pass_in_every_sampled_casting(lesson):
    plots = [plot for plot in story_plots() if plot.home == lesson]
    assert len(plots) >= 5
    assert {plot.id: found for plot in plots if (found := list(check_plots.faults(plot)))} == {}


def test_every_tale_and_frame_passes_and_each_lesson_from_42_has_frames():
    told = story_tales() + story_frames()
    assert {plot.id: found for plot in told if (found := list(check_plots.faults(plot)))} == {}
    assert {frame.home for frame in story_frames()} == set(LESSONS[LESSONS.index("ufli:42") :])


def test_the_tutors_questions_are_open():
    assert [b.template for entry in tutor_questions() for b in entry.beats if not is_open_question(b.template)] == []


def test_every_script_and_exchange_passes_at_its_level():
    scripts = dialogue_scripts() + practice_exchanges() + tutor_questions() + tutor_replies()
    assert len(dialogue_scripts()) >= 150
    assert {script.id: found for script in scripts if (found := list(check_scripts.faults(script)))} == {}


def test_names_are_unique():
    stories = story_plots() + story_tales() + story_frames()
    for plots in (stories, dialogue_scripts()):
        assert max(Counter(plot.id for plot in plots).values()) == 1


@pytest.mark.parametrize("target", ["las:2", "las:3", "las:4", "las:5", *(level.id for level in levels())])
def test_the_library_serves_other_sequences_and_every_level(target):
    drafts = browse(target)
    assert len(drafts) >= 5
    assert all(draft.in_level == 1 for draft in drafts)
