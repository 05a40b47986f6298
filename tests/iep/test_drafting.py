import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from models.documents.finding import Finding, Transcript
from models.documents.iep import Iep, Support
from models.errors import StudioError
from models.iep import editing
from models.iep.drafting import add_findings, refresh
from models.iep.sections import form_text
from models.iep.supports import frequency_of, recognise


def test_each_need_gets_a_goal_or_a_service_and_behaviour_gets_a_plan(plan):
    losing, buttons, asthma = plan.kept("need")
    assert plan.goal_for(losing.id).steps[0].criterion.endswith("每週不超過3次")
    assert plan.goal_for(buttons.id).area == "生活管理" and buttons.baseline is None
    assert not plan.goal_for(asthma.id)
    assert any(asthma.id in row.findings and row.provider and row.frequency for row in plan.supports)
    assert [(each.finding, each.function) for each in plan.behaviour_plans] == [(losing.id, "")]
    assert (plan.supports[0].provider, plan.supports[0].frequency) == ("資源班教師", "每週1節")


def test_a_new_baseline_steps_the_ladder_again_but_spares_typing_and_results(plan, bank):
    need = plan.findings[0]
    first, second, third = plan.goal_for(need.id).steps
    editing.record_review(first, "每週3次", "通過")
    second.write("typed", behaviour="能深呼吸三次")
    editing.edit_finding(plan, need, bank, baseline="每天12次")
    assert first.criterion.endswith("每週不超過3次")
    assert second.behaviour == "能深呼吸三次" and "每天" in second.criterion and "每天" in third.criterion


def test_dropping_a_finding_hides_what_she_typed_and_restoring_it_brings_it_back(plan, bank):
    need = plan.findings[0]
    plan.goal_for(need.id).write("typed", annual="能輸得起")
    editing.set_status(plan, need, "dropped", bank)
    assert "輸" not in form_text(plan)
    editing.set_status(plan, need, "confirmed", bank)
    assert "能輸得起" in form_text(plan) and len(plan.behaviour_plans) == 1


def test_a_removed_row_stays_removed_and_her_own_row_stays(plan, bank):
    goal, own = plan.goals[0], Support(name="晨光志工陪讀")
    plan.supports.append(own)
    editing.remove_row(plan, goal.steps[0], bank)
    editing.remove_row(plan, plan.goals[1], bank)
    refresh(plan, bank)
    assert plan.goals == [goal] and len(goal.steps) == 2 and goal.steps[0].start == plan.start and own in plan.supports


def test_a_typed_test_score_is_stepped_like_any_other_need(bank):
    iep = Iep()
    need = editing.type_finding(
        iep, bank, "need", "識字量不足", baseline="600字", source="識字量評估測驗", day="115/9/3"
    )
    assert need.domain == "literacy" and iep.goals[0].steps[0].criterion == "識字量達700字"
    assert "識字量不足（600字；識字量評估測驗 115/9/3）" in form_text(iep)
    with pytest.raises(StudioError):
        editing.type_finding(iep, bank, "need", " ")


def test_the_ladder_she_chose_outlasts_her_rewording(plan, bank):
    need = plan.findings[1]
    assert editing.suggest_ladders(plan, need, bank)[0].id == "self_care.buttons"
    editing.choose_ladder(plan, need, bank.ladders["self_care.zip"], bank)
    editing.edit_finding(plan, need, bank, summary="扣鈕扣有困難")
    goal = plan.goal_for(need.id)
    goal.write("typed", annual="改過")
    editing.use_bank_wording(plan, goal, bank)
    assert goal.annual == bank.ladders["self_care.zip"].annual


@pytest.mark.parametrize(("said", "proposed"), [("", True), ("老師：考試要延長嗎？\n爸爸：不用。", False)])
def test_an_adjustment_that_was_declined_is_not_proposed(bank, said, proposed):
    iep = Iep(transcripts=[Transcript(name="訪談", text=said)])
    editing.type_finding(iep, bank, "need", "寫字很慢", "literacy")
    assert ("延長" in form_text(iep)) == proposed


def test_neighbouring_clauses_about_one_difficulty_are_one_need(bank):
    said = Transcript(name="訪談", text="媽媽：鞋帶不會綁，每天鞋帶都鬆掉兩次。")
    iep = Iep(transcripts=[said])
    place = {"kind": "need", "domain": "self_care", "transcript": said.id}
    parts = [Finding(quote=said.text[start:end], start=start, end=end, **place) for start, end in ((3, 8), (9, 18))]
    add_findings(iep, parts, bank)
    assert [need.quote for need in iep.findings] == ["鞋帶不會綁，每天鞋帶都鬆掉兩次"] and len(iep.goals) == 1


def test_a_leaving_grade_gets_a_transition_plan(plan, bank):
    plan.pupil.grade = "國小六年級"
    refresh(plan, bank)
    assert [row.area for row in plan.transitions] == ["升學輔導", "轉銜會議與通報"]


@pytest.mark.parametrize(
    ("name", "frequency"),
    [
        ("資源班國語每週五節", "每週5節"),
        ("輔導老師每2週晤談1次", "每2週1次"),
        ("每週三職能治療30分鐘", "每週三30分鐘"),
        ("申請職能治療", ""),
    ],
)
def test_a_services_frequency_is_what_was_said(name, frequency):
    assert frequency_of(name) == frequency


@pytest.mark.parametrize(
    ("name", "entry"),
    [("巡迴輔導老師每週來1次", "itinerant"), ("請輔導老師晤談", "counsel"), ("考試報讀", "read-aloud")],
)
def test_a_requested_service_is_recognised_by_its_most_particular_words(name, entry):
    assert recognise(name)["id"] == entry


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(0, 5), st.sampled_from(["proposed", "confirmed", "dropped"])), max_size=6))
def test_no_order_of_decisions_loses_typing_or_unsettles_the_form(plan, bank, decisions):
    iep = plan.model_copy(deep=True)
    iep.goals[0].steps[1].write("typed", criterion="連續3天")
    for index, status in decisions:
        editing.set_status(iep, iep.findings[index], status, bank)
    settled = Iep.model_validate_json(iep.model_dump_json())
    refresh(iep, bank)
    assert iep == settled and iep.goal_for(iep.findings[0].id).steps[1].criterion == "連續3天"
