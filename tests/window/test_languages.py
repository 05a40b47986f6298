"""The window in English and both kinds of Chinese."""

import re
from itertools import product
from string import Formatter

import pytest
from PySide6.QtGui import QRawFont
from PySide6.QtWidgets import QMenu, QMessageBox

from exporters.fonts import font_files
from models import tables
from models.audience import story_checker
from models.documents.text import Dialogue, Story
from models.errors import StudioError
from models.language.catalogue import OFFERS
from models.phonics.sequence import shipped_sequences
from models.phonics.skills import skill_names
from models.translation import Translation
from models.vocabulary.check import vocabulary_checker
from models.vocabulary.grammar import points
from models.vocabulary.levels import grades, levels
from models.writing.drafts import scored, topic_note
from models.writing.topics import GOOD_FIT, Topic
from studio.window.preferences import use_language
from studio.writing import browse
from tests.window import source_strings
from tests.window.teacher import PATIENT, pick
from tests.window.tour import clipped, laid_out, nameless, out_of_reach, tour, without_input_method
from widgets.iep.questions import PupilDialog
from widgets.language import LANGUAGES, system_language

LAPTOP = 1093, 530
"""What 1366 by 768 at 125% leaves under a title bar and Windows 11's task bar. 1920 by 1080 at 150% leaves more."""
CHINESE = ["traditional", "simplified"]
WINDOW, SENTENCES = (list(tables.rows(f"translations/{name}.tsv")) for name in ("window", "sentences"))
ENGLISH_PROSE = re.compile(r"\b(is|in|the|not|with|of|taught|review|grade|short|lesson|level|words)\b")


@pytest.fixture
def speak(dressed):
    yield lambda language: use_language(dressed, language)
    use_language(dressed, "english")


def test_the_window_table_has_every_phrase_of_the_source_and_no_other():
    assert {row["english"].replace("\\n", "\n") for row in WINDOW} == set(source_strings.phrases())


def test_no_english_goes_into_a_control_past_the_translator():
    assert [found for found in source_strings.bare() if "s a t p" not in found] == []


def test_every_error_of_the_source_has_a_row():
    known = {re.sub(r"\{\d\*?\}", "{}", row["english"]) for row in SENTENCES}
    assert [error for error in source_strings.errors() if error not in known] == []


@pytest.mark.parametrize("language", CHINESE)
def test_a_translation_keeps_its_values_and_its_menu_key(language):
    def kept(text):
        return sorted(part[1:3] for part in Formatter().parse(text) if part[1]), re.findall(r"&\w", text.upper())

    assert [row for row in WINDOW if not row[language] or kept(row["english"]) != kept(row[language])] == []


@pytest.mark.parametrize("language", CHINESE)
def test_no_row_takes_the_sentence_of_another(language):
    translation = Translation(language)
    for row in SENTENCES:
        english, chinese = (re.sub(r"\{(\d)\*?\}", r"<\1>", row[column]) for column in ("english", language))
        assert translation.sentence(english) == chinese
        assert set(re.findall(r"<\d>", english)) == set(re.findall(r"<\d>", chinese))


@pytest.mark.parametrize(("language", "font"), [("traditional", "LessonSansTC"), ("simplified", "LessonSansSC")])
def test_each_script_is_in_its_own_font_and_character_set(dressed, language, font):
    glyphs = QRawFont(str(next(path for path in font_files() if path.stem == font)), 12)
    text = "".join(row[language] for row in WINDOW + SENTENCES).replace("學生姓名", "").replace("分鐘↑20 持續專注", "")
    characters = set(re.findall("[一-鿿]", text))
    charset = "big5" if language == "traditional" else "gb2312"
    assert {
        each for each in characters if not (each.encode(charset, "ignore") and glyphs.supportsCharacter(ord(each)))
    } == set()


def test_what_the_domain_says_comes_out_in_chinese():
    said = {*grades(), *skill_names().values(), *(offer.about for offer in OFFERS.values())}
    said |= {point.label for point in points()} | {text for level in levels() for text in (level.label, level.source)}
    said |= {step.concept for sequence in shipped_sequences() for step in sequence.steps}
    text = "Was said knight giraffe through nation unhappy hopping cried goed can't enormous xqzt. It had been eaten."
    checkers = [story_checker(Story(lesson=lesson), None) for lesson in ("ufli:5", "ufli:45", "las:3")]
    for checker in (*checkers, vocabulary_checker("cn:L1", None)):
        report = checker.check(text)
        said |= {flag.reason for flag in report.flags + report.grammar}
    for audience in ("ufli:45", "cn:L3"):
        details = scored(browse(audience)[0].document, None, "library").details
        said |= {*details, *details.values()}
    for readable, fit, what in product((str.isalpha, str.isdigit), (0, GOOD_FIT), ("lesson", "level")):
        said.add(topic_note(Topic(english="volcano"), readable, fit, what)[0])
    translation = Translation("traditional")
    assert len(said) > 300
    assert [shown for shown in map(translation.sentence, said) if ENGLISH_PROSE.search(shown)] == []


def test_her_own_words_in_a_sentence_are_left_alone():
    translation = Translation("simplified")
    assert translation.sentence("Passive is a folder: choose another name.") == "Passive 是文件夹，请换一个名称。"
    assert translation.sentence("1. A {0}; b is read-only: choose another name.").startswith("1. A {0}; b 是")
    assert translation.sentence("Nobody wrote this. Nor this.") == "Nobody wrote this. Nor this."


@pytest.mark.parametrize(
    ("preferred", "language"),
    [
        (["zh-TW"], "traditional"),
        (["zh-HK"], "traditional"),
        (["zh-Hans-CN"], "simplified"),
        (["zh-SG"], "simplified"),
        (["ja-JP", "zh-TW"], "traditional"),
        (["en-US", "zh-CN"], "english"),
        (["de-DE"], "english"),
    ],
)
def test_it_follows_the_systems_first_language_that_it_has(preferred, language):
    assert system_language(preferred) == language


def test_errors_grades_and_qts_own_buttons_are_in_her_language(speak, start):
    speak("simplified")
    desk = start()
    tab = desk.show("dialogue")
    pick(tab, "8年级")
    assert (tab.editing.audience, tab.picker.list.currentItem().text()) == ("cn:L3", "中国大陆 8 年级")
    desk.report(StudioError("a.docx is read-only: choose another name."))
    assert desk.shell.error_box.text() == "a.docx 是只读文件，请换一个名称。"
    assert desk.shell.error_box.button(QMessageBox.StandardButton.Ok).text().startswith("确定")


def test_the_question_of_whose_plan_it_is_does_not_borrow_the_editors_word(speak, start):
    speak("traditional")
    desk = start()
    assert PupilDialog(desk.shell, ["宇軒", "宇翔"], "").confirm.text() == "草擬計畫"
    assert desk.current.editor.continue_.text() == "續寫"


def test_no_two_entries_of_a_menu_share_a_key(desk):
    for menu in (desk.shell.menuBar(), *desk.shell.findChildren(QMenu)):
        keys = re.findall(r"&(\w)", " ".join(action.text().lower() for action in menu.actions()))
        assert len(keys) == len(set(keys)), keys


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_tab_and_dialog_fits_is_named_and_works_by_keyboard(speak, start, qtbot, tmp_path, language):
    speak(language)
    desk, faults, seen = start(), {}, []
    for name, view in tour(qtbot, desk, tmp_path):
        seen.append(name)
        for check in (clipped, nameless, out_of_reach, without_input_method):
            for fault in check(view):
                faults.setdefault(f"{check.__name__}: {fault}", name)
    assert len(seen) > 40
    assert faults == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_everything_fits_a_laptop_at_125_percent(speak, start, qtbot, tmp_path, language):
    speak(language)
    desk, faults = start(), {}
    desk.shell.resize(*LAPTOP)
    for name, view in tour(qtbot, desk, tmp_path):
        laid_out(view)
        for fault in clipped(view, LAPTOP):
            faults.setdefault(fault, name)
    assert faults == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_full_shelf_leaves_room_to_pick_read_and_type_on_a_laptop(speak, start, qtbot, language):
    speak(language)
    desk = start()
    desk.shell.resize(*LAPTOP)
    for number in range(8):
        desk.my_documents.save(Story(lesson="ufli:45", title=str(number)))
        desk.my_documents.save(Dialogue(level="cn:L2", title=str(number)))
    qtbot.waitUntil(lambda: len(desk.my_documents.entries) == 16, timeout=PATIENT)
    for kind, audiences in (("story", ["ufli:128", "las:3"]), ("dialogue", [level.id for level in levels()])):
        tab = desk.show(kind)
        for audience in audiences:
            tab.picker.picked.emit(audience)
            laid_out(desk.shell)
            assert clipped(desk.shell, LAPTOP) == [], audience
            assert tab.picker.list.height() >= 3 * tab.picker.list.sizeHintForRow(0), audience
            assert min(tab.pane.drafts.area.height(), tab.editor.text.height()) >= 200, audience
