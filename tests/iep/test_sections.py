from models.documents.finding import Finding
from models.documents.iep import Iep
from models.iep.sections import TITLES, UNCONFIRMED, describe, form_text, section_text


def test_a_blank_plan_has_every_section_and_is_no_draft():
    form = describe(Iep())
    assert [section.key for section in form.sections] == list(TITLES) and not form.draft


def test_an_unconfirmed_export_is_a_marked_draft_without_family_details(plan):
    text = form_text(plan)
    assert text.startswith("【草稿】115學年度第1學期") and f"{UNCONFIRMED}扣鈕扣有困難" in text
    assert "外地工作" not in text and "起點行為：待補" in text


def test_a_confirmed_export_has_family_details_and_no_marks(confirmed_plan):
    text = form_text(confirmed_plan)
    assert "外地工作" in text and "草稿" not in text and UNCONFIRMED not in text


def test_quotes_are_printed_only_when_asked_for_and_never_with_a_phone_number(confirmed_plan):
    quotes = [finding.quote for finding in confirmed_plan.findings[:4]]
    assert not any(quote in form_text(confirmed_plan) for quote in quotes)
    confirmed_plan.show_quotes = True
    confirmed_plan.findings[0].quote += "，電話0900-000-123"
    assert all(quote in form_text(confirmed_plan) for quote in quotes) and "0900" not in form_text(confirmed_plan)


def test_a_copied_section_leaves_out_what_is_unconfirmed_and_says_so(plan):
    plan.findings[1].status = "confirmed"
    text = section_text(plan, "goals")
    assert "鈕扣" in text and "輸" not in text and UNCONFIRMED not in text and "另有1項" in text


def test_a_strength_that_a_fuller_one_holds_is_printed_once_unless_it_alone_is_confirmed():
    said = ("計算能力良好，能處理金錢計算", "計算能力良好")
    plan = Iep(findings=[Finding(kind="strength", domain="math", summary=summary) for summary in said])
    assert form_text(plan).count("計算能力良好") == 1
    plan.findings[1].status = "confirmed"
    assert form_text(plan).count("計算能力良好") == 2
