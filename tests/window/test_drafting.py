"""Writing in the window: from the library alone, and with a real model."""

import random

import psutil
import pypdfium2
import pytest
from PySide6.QtCore import QTimer

from models.documents.text import Story
from studio.exporting import pdf_bytes
from tests.window import tasks
from tests.window.teacher import PATIENT, choose, drafts, marked, paste, pick, right_click, settle, write


def ready(qtbot, desk, kind="story"):
    qtbot.waitUntil(lambda: desk.models.installed is not None, timeout=PATIENT)
    return desk.show(kind)


@pytest.fixture(autouse=True)
def seeded():
    random.seed(1)


@pytest.fixture
def story(desk, qtbot):
    return ready(qtbot, desk)


@pytest.fixture
def with_model(installed_models, desk):
    return desk


def test_with_no_model_she_gets_labelled_library_drafts_with_no_marks(story, qtbot):
    cards = write(qtbot, story)
    assert len({card.draft.source for card in cards}) == len(cards) > 1
    for card in cards:
        assert (card.origin.text(), card.maker.text()) == ("From the library", "without a model")
        assert card.scores.text().startswith("100% decodable")
        assert marked(card.text) == marked(card.title) == []
    assert not cards[0].details.isVisible()
    cards[0].more.click()
    assert "Spache" in cards[0].details.text()
    assert cards[0].details.isVisible()


def test_another_is_already_written_and_has_a_different_plot(story, qtbot):
    seen = [card.draft.source for card in write(qtbot, story)]
    qtbot.waitUntil(lambda: story.drafting._ahead.done, timeout=PATIENT)
    story.pane.drafts.another.click()
    assert story.pane.drafts.cards[-1].draft.source not in seen
    story.pane.drafts.another.click()
    assert len({card.draft.source for card in drafts(qtbot, story)}) == len(seen) + 2


def test_a_new_draft_keeps_the_text_that_she_edited(story, desk, qtbot):
    kept = {}
    desk.changed.connect(lambda document: kept.update({document.id: document.text}))
    first, second, *_ = write(qtbot, story)
    first.use.click()
    qtbot.keyClicks(story.editor.text, "Mine. ")
    edited = story.document()
    second.use.click()
    desk.flush()
    assert kept == {edited.id: "Mine. " + first.draft.document.text, story.document().id: second.draft.document.text}
    story.editor.notice.action.click()
    assert story.document() == edited


def test_a_draft_never_lands_at_another_lesson(story, qtbot):
    story.pane.form.write.click()
    pick(story, "ck")
    assert (story.drafting.busy, story.pane.drafts.cards) == (False, [])
    assert {card.draft.document.lesson for card in write(qtbot, story)} == {"ufli:44"}


def test_a_rewrite_never_lands_in_another_document(desk, qtbot):
    desk.open(Story(lesson="ufli:45", text="It is an enormous dog."))
    story = desk.current
    story.editor.continue_.click()
    desk.open(other := Story(lesson="ufli:45", text="A cat."))
    write(qtbot, story)
    assert story.document() == other
    assert desk.shell.error_box is None


def test_a_must_use_word_above_the_lesson_is_used_and_listed_to_teach_first(story, qtbot):
    story.pane.form.must_use.setText("rainbow")
    card = write(qtbot, story)[0]
    assert "Teach first: rainbow" in card.note.words.text()
    card.use.click()
    settle(qtbot, story)
    assert "rainbow" in story.document().text
    assert (marked(story.editor.text), story.editor.preteach.text()) == ([], "Teach first: rainbow")


def test_one_click_accepts_the_words_that_would_carry_her_topic(story, qtbot):
    story.pane.form.topic.setText("dinosaurs")
    card = write(qtbot, story)[0]
    offered = card.draft.offered
    assert offered
    card.note.action.click()
    assert drafts(qtbot, story)[0].draft.document.preteach == offered
    assert story.pane.form.must_use.text() == ""


def test_a_dialogue_topic_typed_in_chinese_is_understood(desk, qtbot):
    dialogue = ready(qtbot, desk, "dialogue")
    scripts = {}
    for topic in ("生日", "birthday", "weather"):
        random.seed(1)
        dialogue.pane.form.topic.setText(topic)
        scripts[topic] = write(qtbot, dialogue)[0].draft.source
    assert scripts["生日"] == scripts["birthday"] != scripts["weather"]


def test_she_browses_the_library_and_takes_a_story(story, qtbot):
    library = story.pane.library
    story.pane.tabs.setCurrentWidget(library)
    qtbot.waitUntil(lambda: library.titles.count() > 1, timeout=PATIENT)
    title = library.titles.item(1).text()
    library.titles.setCurrentRow(1)
    library.card.use.click()
    assert (story.document().title, story.document().lesson) == (title, "ufli:45")


def test_the_practice_partner_answers_in_level_and_the_exchange_is_kept(with_model, qtbot):
    dialogue = ready(qtbot, with_model, "dialogue")
    partner = dialogue.pane.partner
    dialogue.pane.form.topic.setText("pets")
    partner.line.setText("I have a dog.")
    partner.send.click()
    qtbot.waitUntil(partner.keep.isEnabled, timeout=PATIENT)
    partner.keep.click()
    settle(qtbot, dialogue)
    pupil, tutor = dialogue.document().turns
    assert (pupil.speaker, pupil.text, tutor.speaker) == ("Pupil", "I have a dog.", "Tutor")
    assert tutor.text.endswith("?")
    assert marked(dialogue.editor.text) == []


def test_stop_leaves_the_cpu_idle_and_the_words_so_far_and_the_next_run_works(with_model, qtbot):
    story = ready(qtbot, with_model)
    paste(story.editor.text, "My own text.")
    story.pane.form.write.click()
    card = story.pane.drafts.cards[0]
    first_words = QTimer(singleShot=True)
    first_words.timeout.connect(story.pane.form.stop.click)
    card.text.textChanged.connect(lambda: card.draft or first_words.start(0))
    qtbot.waitUntil(lambda: card.draft is not None, timeout=PATIENT)
    assert not story.drafting.busy
    qtbot.waitUntil(lambda: all(child.cpu_percent(0.2) < 10 for child in psutil.Process().children()), timeout=PATIENT)
    assert card.use.isEnabled()
    assert card.draft.document.text
    assert story.document().text == "My own text."
    assert {card.maker.text() for card in write(qtbot, story)} == {"with a model"}


def test_the_model_writes_on_and_rewrites_a_line_each_in_one_undo_step(with_model, qtbot):
    ready(qtbot, with_model)
    with_model.open(
        before := Story(lesson="ufli:128", title="The Dog", text="Sam had a dog.\nThe dog ran to the park.")
    )
    story = with_model.current
    field = story.editor.text
    story.editor.continue_.click()
    qtbot.waitUntil(lambda: not story.reworking.busy, timeout=PATIENT)
    assert story.document().text.startswith(before.text + "\n")
    field.undo()
    assert story.document() == before
    choose(right_click(qtbot, field, field.cursorRect(field.document().find("ran")).center()), "Rewrite")
    qtbot.waitUntil(lambda: not story.reworking.busy, timeout=PATIENT)
    first, second = story.document().text.split("\n")
    assert first == "Sam had a dog."
    assert second != "The dog ran to the park."
    field.undo()
    assert story.document() == before


def test_while_the_model_loads_the_card_says_so_and_stop_answers_at_once(with_model, qtbot, tmp_path):
    story, jobs, gate = ready(qtbot, with_model), with_model.jobs, tmp_path / "gate"
    jobs.cancel(with_model.models._warming)
    jobs.use_model("none")
    jobs.run(tasks.load_slowly, gate, background=True)
    qtbot.waitUntil(lambda: gate.with_suffix(".reached").exists() and jobs.loading, timeout=PATIENT)
    story.pane.form.write.click()
    assert story.pane.drafts.cards[0].origin.text() == "Loading the model…"
    story.pane.form.stop.click()
    assert (story.drafting.busy, story.pane.drafts.cards, jobs.loading) == (False, [], True)
    story.pane.form.write.click()
    gate.touch()
    assert drafts(qtbot, story)[0].draft.document.text


def test_the_first_draft_fills_an_empty_editor_in_one_undo_step(story, qtbot):
    blank = story.document()
    first = write(qtbot, story)[0]
    placed = story.document()
    assert (placed.title, placed.text) == (first.draft.document.title, first.draft.document.text)
    first.use.click()
    assert story.document() == placed
    story.editor.text.undo()
    assert story.document() == blank


@pytest.mark.parametrize("hers", ["typed", "titled", "chosen", "edited sample", "typed meanwhile"])
def test_the_first_draft_never_replaces_what_is_hers(story, qtbot, hers):
    if hers == "chosen":
        write(qtbot, story)[1].use.click()
    elif hers == "edited sample":
        story.open_sample(Story(lesson="ufli:45", text="A ship."))
    elif hers == "typed meanwhile":
        story.pane.form.write.click()
    if hers != "chosen":
        qtbot.keyClicks(story.editor.title if hers == "titled" else story.editor.text, "Mine")
    before = story.document()
    assert (drafts if story.drafting.busy else write)(qtbot, story)
    assert story.document() == before


def pages_of(workspace):
    with pypdfium2.PdfDocument(pdf_bytes([workspace.document()])) as pdf:
        return [page.get_textpage().get_text_range() for page in pdf]


def test_a_dialogue_comes_with_her_word_glossed_and_a_key_that_one_tick_removes(desk, qtbot):
    dialogue = ready(qtbot, desk, "dialogue")
    dialogue.pane.form.topic.setText("shopping")
    dialogue.pane.form.must_use.setText("cheap")
    write(qtbot, dialogue)
    tick, with_key = dialogue.editor.with_activities, pages_of(dialogue)
    assert tick.isChecked() and "便宜" in with_key[0] and "Answer key" in with_key[-1]
    tick.click()
    assert "Answer key" not in "".join(pages_of(dialogue))
    tick.click()
    assert pages_of(dialogue) == with_key


def test_the_grade_that_she_picks_is_shown_printed_and_kept(start, qtbot):
    dialogue = ready(qtbot, desk := start(), "dialogue")
    pick(dialogue, "China grade 6")
    write(qtbot, dialogue)
    assert dialogue.editor.audience.text() == "China, grade 6"
    assert "China, grade 6" in pages_of(dialogue)[0]
    desk.shell.close()
    assert start().show("dialogue").editor.audience.text() == "China, grade 6"
