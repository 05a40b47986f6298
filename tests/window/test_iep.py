"""The IEP tab, from a transcript to an exported plan."""

import time

import docx
import pypdfium2
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from models.documents.finding import Finding, Transcript
from models.documents.iep import Iep, Pupil
from models.iep.bank import Bank
from models.iep.dates import next_term_start
from models.iep.drafting import add_findings
from models.iep.finder import find_findings
from models.iep.sections import form_text
from models.iep.transcripts import read_transcript
from studio.exporting import export
from tests.window.coordinator import INTERVIEW, all_text, dialog_of, fill, need_about, open_card, type_in
from tests.window.teacher import PATIENT
from widgets.iep.bank_dialog import BankDialog, LadderDialog
from widgets.iep.card_list import PAGE
from widgets.iep.questions import FindingDialog, PasteDialog, PupilDialog
from widgets.pages.preview_dialog import PreviewDialog
from widgets.pages.school_form_dialog import SchoolFormDialog
from widgets.store.set_up_dialog import SetUpDialog

TWO_PUPILS = """老師：今天兄弟兩個的IEP一起談，先講宇軒。
媽媽：宇軒上課坐不住，一節課會離開座位三次。
老師：接下來講宇翔。
媽媽：宇翔外套的扣子到現在還是完全不會扣。"""


@pytest.fixture
def tab(desk, tmp_path, qtbot):
    """The IEP tab with pupil records open."""
    desk.my_documents.store.vault.set_up("KEY", "passphrase")
    desk.my_documents.automatic.choose(tmp_path)
    desk.my_documents.records.unlocked("")
    desk.settings.setValue("library/told-unencrypted", 1)
    qtbot.waitUntil(desk.shell.isActiveWindow, timeout=PATIENT)
    return desk.show("iep")


@pytest.fixture(scope="module")
def found():
    iep = Iep(pupil=Pupil(name="林柏睿", grade="國小三年級"), transcripts=[read_transcript(INTERVIEW)])
    add_findings(iep, find_findings(iep.transcripts, None), Bank())
    return iep


@pytest.fixture
def drafted(tab, desk, found):
    desk.open(found.model_copy(deep=True))
    return tab


@pytest.fixture
def open_files(tab, monkeypatch):
    def open_files(*paths):
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (list(map(str, paths)), ""))
        tab.open_file()

    return open_files


def wait_for_findings(qtbot, tab):
    qtbot.waitUntil(lambda: bool(tab.document() and tab.document().findings), timeout=PATIENT)


def audited(qtbot, tab):
    tab.pane.show_items(None)
    with tab.plan.editing():
        pass
    qtbot.waitUntil(lambda: bool(tab.pane.items), timeout=PATIENT)
    return tab.pane.items


def test_a_transcript_becomes_a_confirmed_plan_in_word_by_keyboard(
    installed_models, qtbot, desk, tab, open_files, answer_file_dialog, tmp_path
):
    open_files(INTERVIEW)
    wait_for_findings(qtbot, tab)
    iep = tab.document()
    assert tab.pupil.pupil.values()["name"] == "柏睿"
    assert tab.pane.section == "goals"
    dropped = tab.evidence.findings.current
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Delete)
    for _ in iep.findings[1:]:
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert [each.status for each in iep.findings] == ["dropped"] + ["confirmed"] * (len(iep.findings) - 1)
    answer_file_dialog(tmp_path / "plan.docx")
    tab.pane.word.click()
    qtbot.waitUntil(lambda: "plan.docx" in tab.pane.notice.words.text(), timeout=PATIENT)
    written = docx.Document(tmp_path / "plan.docx").element.xml
    assert iep.kept("need")[0].summary in written
    assert "草稿" not in written and dropped.summary not in written
    desk.my_documents.autosave.write_waiting()
    assert desk.my_documents.store.load(iep.id) == iep


def test_nothing_is_begun_until_pupil_records_are_set_up(qtbot, desk):
    tab = desk.show("iep")
    tab.evidence.blank.click()
    dialog_of(qtbot, desk, SetUpDialog).reject()
    assert tab.document() is None
    assert not tab.pane.isEnabled()


def test_she_is_asked_whose_plan_it_is_and_gets_only_that_pupils_needs(qtbot, desk, tab):
    tab.evidence.paste.click()
    pasting = dialog_of(qtbot, desk, PasteDialog)
    pasting.confirm.click()
    qtbot.waitUntil(lambda: "no speech" in pasting.problem.text(), timeout=PATIENT)
    pasting.text.setPlainText(TWO_PUPILS)
    pasting.confirm.click()
    asking = dialog_of(qtbot, desk, PupilDialog)
    assert not asking.confirm.isEnabled()
    next(each for each in asking.choices.buttons() if each.text() == "宇翔").click()
    asking.confirm.click()
    wait_for_findings(qtbot, tab)
    quotes = "".join(each.quote for each in tab.document().findings)
    assert tab.document().pupil.name == "宇翔"
    assert "扣子" in quotes and "座位" not in quotes


def test_another_pupils_transcript_begins_a_plan_of_its_own(qtbot, desk, tab, open_files):
    desk.open(first := Iep(pupil=Pupil(name="范小安")))
    open_files(INTERVIEW)
    asking = dialog_of(qtbot, desk, PupilDialog)
    asking.choices.button(1).click()
    asking.confirm.click()
    assert tab.document().id != first.id and tab.document().pupil.name == "柏睿"
    assert not first.transcripts


def test_several_files_join_one_plan_and_what_she_types_meanwhile_stays(qtbot, tab, open_files, tmp_path):
    (notes := tmp_path / "notes.txt").write_bytes("媽媽：外套的扣子到現在還是完全不會扣。".encode("big5"))
    open_files(INTERVIEW, notes, notes)
    qtbot.waitUntil(lambda: tab.document() is not None, timeout=PATIENT)
    type_in(tab.pupil.pupil.fields["", "name"], "林柏睿")
    fill(tab.pupil.pupil.fields["", "grade"], "國小六年級")
    wait_for_findings(qtbot, tab)
    tab.flush()
    iep = tab.document()
    assert (iep.pupil.name, iep.pupil.grade, len(iep.transcripts)) == ("林柏睿", "國小六年級", 2)
    tab.findings.select(need_about(tab, "扣子").id)
    assert tab.pupil.transcripts.currentItem().text() == "notes.txt"
    tab.pupil.remove.click()
    assert "扣子" not in form_text(tab.document())
    tab.evidence.notice.action.click()
    assert need_about(tab, "扣子")


def test_a_result_never_lands_in_another_pupils_plan(qtbot, desk, tab, open_files):
    open_files(INTERVIEW)
    qtbot.waitUntil(lambda: tab.document() is not None, timeout=PATIENT)
    first = tab.document()
    type_in(tab.pupil.pupil.fields["", "name"], "林柏睿")
    desk.open(other := Iep(pupil=Pupil(name="范小安")))
    assert (first.pupil.name, tab.pupil.pupil.values()["name"]) == ("林柏睿", "范小安")
    desk.open(desk.my_documents.load(first.id))
    tab.evidence.notice.action.click()
    wait_for_findings(qtbot, tab)
    assert other.pupil.name == "范小安" and not other.findings and not first.findings


def test_a_file_that_is_no_transcript_is_named_and_changes_nothing(qtbot, desk, drafted, open_files, found, tmp_path):
    (empty := tmp_path / "empty.txt").write_text("00:01\n")
    open_files(empty)
    qtbot.waitUntil(lambda: desk.shell.error_box is not None, timeout=PATIENT)
    assert "empty.txt" in desk.shell.error_box.text()
    assert drafted.document() == found


def test_a_finding_leads_to_its_quote_and_a_mark_to_its_finding(qtbot, drafted):
    view, need = drafted.evidence.transcript, need_about(drafted, "聽寫")
    drafted.findings.select(need.id)
    assert view.selection()[0] == need.start
    point = view.cursorRect().center()
    assert view.viewport().rect().contains(point)
    drafted.evidence.findings.select(drafted.document().findings[0].id, quietly=True)
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.cursorRect().center())
    assert drafted.evidence.findings.current is need


def test_selected_words_become_a_finding_even_after_rare_characters_in_one_endless_line(qtbot, desk, tab):
    words = "外套的扣子還是不會扣"
    text = "𡘙😀今天天氣很好" * 20_000 + f"。{words}。"
    desk.open(Iep(transcripts=[Transcript(name="訪談", text=text)]))
    view = tab.evidence.transcript
    assert max(map(len, view.toPlainText().splitlines())) <= 501
    assert view.find(words)
    tab.evidence.add.click()
    wait_for_findings(qtbot, tab)
    (finding,) = tab.document().findings
    assert finding.quote == text[finding.start : finding.end] == words
    assert tab.evidence.findings.current is finding


def test_a_typed_score_has_its_source_and_date_and_steps_a_ladder(qtbot, desk, tab):
    tab.evidence.blank.click()
    tab.evidence.type.click()
    dialog = dialog_of(qtbot, desk, FindingDialog)
    dialog.confirm.click()
    assert dialog.isVisible() and dialog.problem.text()
    for name, text in {
        "summary": "朗讀速度慢",
        "baseline": "每分鐘45字",
        "source": "朗讀測驗",
        "date": "115/9/3",
    }.items():
        type_in(dialog.grid.fields["", name], text)
    qtbot.keyClick(dialog.grid.fields["", "date"], Qt.Key.Key_Return)
    assert "朗讀速度慢（每分鐘45字；朗讀測驗 115/9/3）" in form_text(tab.document())
    assert "55" in tab.document().goals[0].steps[0].criterion


def test_editing_a_finding_confirms_it_and_keeps_its_ladder(qtbot, desk, drafted):
    need = need_about(drafted, "離開座位")
    ladder, summary = drafted.document().ladders[need.id], f"{need.summary}，尤其是下午"
    drafted.findings.select(need.id)
    qtbot.keyClick(drafted.evidence.findings, Qt.Key.Key_F2)
    dialog = dialog_of(qtbot, desk, FindingDialog)
    type_in(dialog.grid.fields["", "summary"], summary)
    dialog.confirm.click()
    assert (need.summary, need.status, drafted.document().ladders[need.id]) == (summary, "confirmed", ladder)


def test_filling_a_missing_baseline_steps_the_ladder_again_but_not_what_she_typed(qtbot, drafted):
    need = need_about(drafted, "搶著回答")
    goal = drafted.document().goal_for(need.id)
    view = open_card(qtbot, drafted, "goals", goal.id)
    assert "起點行為待補" in view.alerts.text() and view.wording.text() == "Bank wording"
    first, _, last = goal.steps
    fill(view.control(last.id, "criterion"), "連續兩週都先舉手")
    before = first.criterion
    type_in(view.control(need.id, "baseline"), "每節課6次")
    qtbot.waitUntil(lambda: first.criterion != before, timeout=PATIENT)
    assert view.control(first.id, "criterion").value() == first.criterion
    assert (last.criterion, view.wording.text()) == ("連續兩週都先舉手", "Your wording")
    assert "起點行為待補" not in view.alerts.text()
    view.buttons[goal.id, "bank_wording"].click()
    assert last.criterion != "連續兩週都先舉手"


def test_a_models_wording_is_named_and_never_interrupts_her_zhuyin(qtbot, drafted):
    goal = drafted.document().goals[0]
    view = open_card(qtbot, drafted, "goals", goal.id)
    field, before = view.control(goal.id, "annual"), goal.annual
    field.setFocus()
    QApplication.sendEvent(field, QInputMethodEvent("ㄋㄥ", []))
    with drafted.plan.editing():
        goal.write("model", annual="能按時完成作業")
    assert view.wording.text() == "Model wording"
    assert (field.value(), field.textCursor().block().layout().preeditAreaText()) == (before, "ㄋㄥ")


def test_she_chooses_another_ladder_and_keeps_her_edit_of_it_for_other_pupils(qtbot, desk, drafted):
    need = need_about(drafted, "離開座位")
    goal = drafted.document().goal_for(need.id)
    open_card(qtbot, drafted, "goals", goal.id).buttons[goal.id, "ladder"].click()
    bank = dialog_of(qtbot, desk, BankDialog)
    bank.search.setText("過馬路")
    bank.edit.click()
    writing = dialog_of(qtbot, desk, LadderDialog)
    type_in(writing.grid.fields["", "annual"], " ")
    writing.confirm.click()
    assert "annual goal" in writing.problem.text()
    type_in(writing.grid.fields["", "annual"], "能自己安全走到校門口")
    writing.confirm.click()
    bank.confirm.click()
    assert (goal.annual, need.domain) == ("能自己安全走到校門口", "self_care")
    desk.open(Iep())
    drafted.pane.show_section("goals")
    drafted.pane.bank.click()
    dialog_of(qtbot, desk, BankDialog).confirm.click()
    assert drafted.document().goals[0].annual == "能自己安全走到校門口"


def test_a_goal_kept_in_her_bank_does_not_name_the_pupil(qtbot, desk, drafted):
    goal = drafted.document().goals[0]
    view = open_card(qtbot, drafted, "goals", goal.id)
    fill(view.control(goal.id, "annual"), "柏睿能按時交作業")
    view.buttons[goal.id, "keep"].click()
    dialog_of(qtbot, desk, LadderDialog).confirm.click()
    assert [ladder.annual for ladder in desk.my_documents.ladders().ladders] == ["學生能按時交作業"]


@pytest.mark.parametrize("section", ["team", "services", "goals", "behaviour", "transition", "meetings"])
def test_a_row_can_be_added_typed_in_removed_and_put_back(qtbot, drafted, section):
    drafted.pane.show_section(section)
    drafted.pane.add.click()
    qtbot.waitUntil(lambda: QApplication.focusWidget().inherits("QTextEdit"), timeout=PATIENT)
    text = "116年3月4日" if section == "meetings" else "R&D <80%"
    view, row = next(
        (view, row)
        for view in drafted.pane.cards.views.values()
        for grid in view.grids
        for (row, _), field in grid.fields.items()
        if field.hasFocus()
    )
    type_in(QApplication.focusWidget(), text)
    view.buttons[row, "remove"].click()
    assert text not in form_text(drafted.document())
    drafted.pane.notice.action.click()
    assert text in form_text(drafted.document())


def test_a_date_is_read_as_written_in_taiwan_or_refused_with_an_example(qtbot, drafted):
    field = open_card(qtbot, drafted, "basics", "").control("", "birthday")
    type_in(field, "１０７／５／３")
    qtbot.keyClick(field, Qt.Key.Key_Return)
    assert field.value() == "107年5月3日"
    fill(field, "五月")
    assert "not a date" in drafted.pane.notice.words.text()
    assert drafted.document().pupil.birthday.isoformat() == "2018-05-03"


def test_every_audit_item_leads_to_its_field_and_goes_when_mended(qtbot, desk, drafted):
    items = audited(qtbot, drafted)
    assert {item.section for item in items} >= {"basics", "team", "present", "goals", "behaviour", "meetings"}
    for item in items:
        drafted.pane.go_to_next_item()
        assert drafted.pane.section == item.section
        if item.field == "status":
            assert drafted.evidence.findings.hasFocus() and drafted.evidence.findings.current.id == item.row
        elif item.section == "present" and not item.row:
            dialog_of(qtbot, desk, FindingDialog).reject()
            desk.shell.activateWindow()
            qtbot.waitUntil(desk.shell.isActiveWindow, timeout=PATIENT)
        elif item.field != "steps":
            place, views = (item.row, item.field), drafted.pane.cards.views
            qtbot.waitUntil(
                lambda place=place, views=views: any(
                    place in grid.fields and grid.fields[place].hasFocus() for v in views.values() for grid in v.grids
                ),
                timeout=PATIENT,
            )
    type_in(QApplication.focusWidget(), "照案通過")
    qtbot.waitUntil(lambda: drafted.pane.items == items[:-1], timeout=PATIENT)


def test_a_field_gets_the_cursor_though_its_card_is_built_late(qtbot, drafted):
    cards = drafted.pane.cards
    drafted.pane.show_section("present")
    qtbot.waitUntil(lambda: len(cards.views) == len(cards.cards) > 8, timeout=PATIENT)
    section, last = cards.cards, cards.cards[-1].row
    cards.go_to(section[0].row, "")
    cards.clear()
    cards.show_cards(section)
    assert cards.go_to(last, "") and last not in cards.views
    time.sleep(0.05)  # A busy PC: the first jump's timer is overdue before the next cards are built.
    qtbot.waitUntil(lambda: last in cards.views and cards.views[last].control(last, "").hasFocus(), timeout=PATIENT)


def test_a_copy_leaves_out_what_is_unconfirmed_and_says_so(qtbot, drafted):
    def copied():
        QApplication.clipboard().clear()
        drafted.pane.copy.click()
        qtbot.waitUntil(lambda: bool(QApplication.clipboard().text()), timeout=PATIENT)
        return QApplication.clipboard().text()

    drafted.pane.show_section("present")
    need = need_about(drafted, "離開座位")
    assert need.summary not in copied()
    assert "not confirmed" in drafted.pane.notice.words.text()
    drafted.evidence.confirm_all.click()
    assert need.summary in copied() and need.quote not in copied()
    drafted.pane.quotes.trigger()
    assert need.quote in copied()


def test_a_review_result_is_next_terms_baseline_and_the_old_plan_is_kept(qtbot, desk, drafted):
    old, need = drafted.document(), need_about(drafted, "聽寫")
    goal = old.goal_for(need.id)
    view, step = open_card(qtbot, drafted, "goals", goal.id), goal.steps[0]
    view.buttons[step.id, "review"].click()
    fill(view.control(f"{step.id}#0", "result"), "10個對8個")
    fill(view.control(f"{step.id}#0", "decision"), "繼續")
    drafted.pupil.next_term.trigger()
    qtbot.waitUntil(lambda: drafted.document().id != old.id, timeout=PATIENT)
    assert drafted.document().start == next_term_start(old.start)
    assert drafted.document().finding(need.id).baseline == "10個對8個"
    assert desk.my_documents.load(old.id).goal_for(need.id).steps[0].reviews[0].decision == "繼續"


def test_last_years_word_file_begins_a_plan_to_confirm(qtbot, tab, found, answer_file_dialog, tmp_path):
    export([found], tmp_path / "last.docx")
    answer_file_dialog(tmp_path / "last.docx")
    tab.evidence.last_year.click()
    wait_for_findings(qtbot, tab)
    assert tab.pupil.pupil.values()["name"] == "林柏睿"
    assert tab.evidence.confirm_all.isEnabled() and tab.document().goals


def test_the_preview_and_the_school_form_close_with_the_plan(qtbot, desk, drafted):
    for ask, kind in (
        (drafted.pane.preview.click, PreviewDialog),
        (drafted.pane.school_form.trigger, SchoolFormDialog),
    ):
        ask()
        dialog = dialog_of(qtbot, desk, kind)
        desk.open(Iep())
        assert not dialog.isVisible()


def test_an_export_with_unconfirmed_findings_says_that_it_is_a_draft(qtbot, drafted, answer_file_dialog, tmp_path):
    answer_file_dialog(tmp_path / "plan.pdf")
    drafted.pane.pdf.click()
    qtbot.waitUntil(lambda: "headed as a draft" in drafted.pane.notice.words.text(), timeout=PATIENT)
    assert "草稿" in pypdfium2.PdfDocument(tmp_path / "plan.pdf")[0].get_textpage().get_text_range()


def test_a_long_section_is_paged_and_any_field_can_still_be_reached(qtbot, desk, tab):
    findings = [Finding(kind="strength", summary=f"優勢{n}") for n in range(4 * PAGE)]
    desk.open(Iep(findings=findings))
    tab.pane.item_chosen.emit(next(item for item in audited(qtbot, tab) if item.row == findings[-1].id))
    qtbot.waitUntil(lambda: QApplication.focusWidget().accessibleName() == "資料來源", timeout=PATIENT)
    fill(QApplication.focusWidget(), "觀察")
    assert findings[-1].source == "觀察" and len(tab.pane.cards.views) == PAGE


def test_closing_pupil_records_saves_her_typing_and_leaves_no_pupil_text(qtbot, desk, drafted):
    iep = drafted.document()
    audited(qtbot, drafted)
    drafted.evidence.edit.click()
    type_in(drafted.pupil.pupil.fields["", "name"], "陳柏睿")
    desk.my_documents.records.close()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert iep.pupil.name == "陳柏睿"
    assert drafted.document() is None and not drafted.pane.items and not drafted.evidence.findings.findings
    assert not drafted.pupil.pupil.fields["", "name"].document().isUndoAvailable()
    for words in ("柏睿", "03.txt", *(each.summary for each in iep.findings)):
        assert words not in all_text(desk)
    desk.settings.sync()
    assert "柏睿" not in str([desk.settings.value(key) for key in desk.settings.allKeys()])
