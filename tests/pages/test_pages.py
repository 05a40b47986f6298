"""What is on which page, and that everything stays inside the margins."""

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exporters.layout import paginate, total
from exporters.pages import local_paper, sections, worksheet
from models.documents.sheet import DIALOGUE_ACTIVITIES, STORY_ACTIVITIES, Sheet
from models.documents.text import Dialogue, Story, parse_turns
from studio.exporting import export, pdf_bytes


def test_a_story_fits_one_page_with_a_line_for_each_sentence(story, pdf_pages):
    lines = story.text.splitlines()
    story.text = " ".join(lines)
    (page,) = pdf_pages(pdf_bytes([story]))
    assert set(lines) <= set(page.splitlines())
    assert all(label in page for label in ("Name", "Sound of the day", "Warm-up words", "Heart words"))


def test_bold_follows_the_sound_and_counts_run_on(story):
    story.text, story.sheet = "The ship had a mishap.\nIt is a fish.", Sheet(bold_pattern=True, word_counts=True)
    lines = [text for text in next(sections([story], None)).texts() if text.style.name == "Story"]
    assert [[run.text for run in line.runs if run.bold] for line in lines] == [["sh"], ["sh"]]
    assert [line.aside for line in lines] == ["5", "9"]


def test_keys_come_after_every_pupil_page_and_dictation_is_only_there(full_story, full_dialogue, pdf_pages):
    pages = pdf_pages(pdf_bytes([full_story, full_dialogue]))
    first_key = next(index for index, page in enumerate(pages) if "Teacher's page" in page)
    assert all("Teacher's page" in page and "Name" not in page for page in pages[first_key:])
    dictated = [
        task.answer for task in worksheet(full_story, None).exercises["dictation"].tasks if " " not in task.answer
    ]
    assert len(dictated) == 4
    assert set(dictated) <= set(pages[first_key].split())
    assert not set(dictated) & set(" ".join(pages[:4]).split())


def test_word_and_pdf_hold_the_same_words(full_dialogue, tmp_path, pdf_pages, word_text):
    export([full_dialogue], tmp_path / "a.docx")
    in_word = set(word_text(tmp_path / "a.docx").replace("_", " ").split())
    in_pdf = "".join("".join(pdf_pages(pdf_bytes([full_dialogue]))).split())
    assert len(in_word) > 80
    assert [word for word in in_word if word not in in_pdf] == []


def test_glosses_follow_the_level_unless_she_chooses(dialogue, pdf_pages):
    assert "苹果" in pdf_pages(pdf_bytes([dialogue]))[0]
    dialogue.sheet.script = "traditional"
    assert all(words in pdf_pages(pdf_bytes([dialogue]))[0] for words in ("蘋果", "座號"))


def test_a_role_card_hides_the_other_speakers_lines(full_dialogue):
    cards = list(sections([full_dialogue], None))[-2].blocks[-1].rows[0]
    ben, amy = ("".join(run.text for text in card.texts for run in text.runs) for card in cards)
    assert "new kite" in ben and "new kite" not in amy and "likes milk" in amy and "likes milk" not in ben


def test_a_long_story_takes_more_booklets_and_loses_no_line(story):
    story.text, story.sheet = (
        "\n".join(f"Josh has {n} big red shells in a dish." for n in range(90)),
        Sheet(activities=["booklet"]),
    )
    sheets = [section for section in sections([story], None) if section.landscape]
    printed = ["".join(run.text for run in t.runs) for s in sheets for t in s.texts() if t.style.name == "Booklet"]
    assert len(sheets) > 1
    assert sorted(printed) == sorted(story.text.splitlines())


@pytest.mark.parametrize(
    ("name", "paper"), [("en_US.UTF-8", "Letter"), ("English_United States", "Letter"), ("zh_TW", "A4"), ("C", "A4")]
)
def test_paper_follows_the_locale_but_an_iep_is_always_a4(name, paper, story, iep, monkeypatch):
    monkeypatch.setenv("LC_ALL", name)
    assert local_paper() == paper
    assert [section.paper for section in sections([story, iep], None)] == [paper, "A4"]


WORDS = st.sampled_from(
    ["Sam", "has", "a", "the", "cat.", "is", "red!", "Amy:", "\n", "\n", "你好，", '"', "x" * 70, "I"]
)


@settings(max_examples=25)
@given(st.lists(WORDS, max_size=250), st.sampled_from([None, 10, 36]), st.sampled_from([None, 3.0]), st.booleans())
def test_nothing_runs_off_a_page_whatever_the_text_and_size(words, size, spacing, is_story):
    text = "Sam: " + " ".join(words)
    activities = list(STORY_ACTIVITIES if is_story else DIALOGUE_ACTIVITIES)
    shared = {"title": text[:90], "sheet": Sheet(type_size=size, spacing=spacing, activities=activities)}
    if is_story:
        document = Story(lesson="ufli:45", text=text, **shared)
    else:
        document = Dialogue(level="tw:1200", turns=parse_turns(text), **shared)
    for section in sections([document], None):
        for page in paginate(section):
            while page and page[-1].is_space:
                page.pop()
            assert 0 < total(page) <= section.height + 0.01
    with pypdfium2.PdfDocument(pdf_bytes([document])) as pdf:
        for page in pdf:
            characters = page.get_textpage()
            for left, bottom, right, top in map(characters.get_rect, range(characters.count_rects())):
                assert left > 17 and right < page.get_width() - 17 and bottom > 17 and top < page.get_height() - 17


def test_three_activities_share_a_page_where_they_fit(story, pdf_pages):
    story.sheet = Sheet(activities=["hunt", "gaps", "ordering"])
    _, work, _ = pdf_pages(pdf_bytes([story]))
    assert all(heading in work for heading in ("Story word hunt", "Story gaps", "Story order"))


@pytest.mark.parametrize("part", ["gaps", "ordering", "questions"])
def test_the_dictations_page_never_shows_its_sentence(story, part, pdf_pages):
    story.text = "Josh gets a fish.\nMeg has a ship.\nThe shell is in a dish."
    story.sheet = Sheet(activities=["dictation", part])
    sheet = worksheet(story, None)
    assert sheet.exercises["dictation"].tasks[-1].answer in [item.source for item in sheet.items if item.part == part]
    page = next(page for page in pdf_pages(pdf_bytes([story])) if "Listen and write" in page)
    assert "Story" not in page


def test_the_footer_names_her_grade_only_while_it_is_one_of_the_levels(dialogue):
    dialogue.grade = "China, grade 6"
    assert worksheet(dialogue, None).label == "China, grade 6"
    dialogue.level = "cn:L1"
    assert worksheet(dialogue, None).label == "China, level 1"


def test_a_story_that_fills_its_page_has_its_drawing_box_under_the_exercises(story, pdf_pages):
    story.text += "\nIt is a fish." * 11
    story.sheet = Sheet(activities=["hunt"], drawing_box=False)
    unboxed = pdf_pages(pdf_bytes([story]))
    story.sheet.drawing_box = True
    assert len(pdf_pages(pdf_bytes([story]))) == len(unboxed) == 3
    assert list(sections([story], None))[1].blocks[-1].height > 100


def test_the_drawing_box_leaves_room_for_a_line_that_only_word_wraps(story):
    def box_height(line):
        story.text, story.sheet = "\n".join([line] * 3 + ["It fits."] * 9), Sheet(type_size=16)
        return next(sections([story], None)).blocks[-1].height

    assert box_height("Josh and Meg get a big red net and a dish, and run to the shop.") < box_height("It fits.")
