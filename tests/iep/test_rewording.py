import json

import pytest

from models.errors import Stopped
from models.iep import editing
from models.iep.rewording import Statement, ask, reword, take_wording
from models.iep.verifier import statement_fault
from models.language.chat import Reply

STATEMENT = json.dumps({"statement": "游戏输了时会大叫、摔物品"})
CONDITIONS = ("遊戲輸了時，在示範下", "遊戲輸了時，在提示下", "遊戲輸了時")
GOAL = json.dumps(
    {"annual": "能平靜面對遊戲的輸贏", "steps": [{"condition": each, "behaviour": "能說出感受"} for each in CONDITIONS]}
)


class Scripted:
    """Replies that no small model would give on demand: good Chinese, or a particular fault."""

    name, writes_chinese = "scripted", True

    def __init__(self, *replies):
        self.replies, self.schemas = list(replies), []

    def reply(self, messages, max_tokens, seed=0, schema=None):
        self.schemas.append(schema)
        return self.replies.pop(0) if self.replies else Reply("", True)


def reworded(plan, *texts):
    list(reword(plan, Scripted(*(Reply(text, True) for text in texts)), lambda: None))
    return plan


def test_the_grammar_is_used_only_on_retry_and_a_cut_reply_never_counts():
    free = Scripted(Reply(f"```json\n{STATEMENT}\n```", True))
    assert ask(free, [], Statement, 50) and free.schemas == [None]
    cut = Scripted(Reply(STATEMENT, False), Reply(STATEMENT, False))
    assert ask(cut, [], Statement, 50) is None and cut.schemas == [None, Statement.model_json_schema()]


def test_verified_wording_is_taken_in_traditional_while_code_keeps_the_targets(plan):
    targets = [(step.criterion, step.end) for step in plan.goals[0].steps]
    need, goal = reworded(plan, STATEMENT, GOAL).findings[0], plan.goals[0]
    assert (need.summary, need.wording_of("summary")) == ("遊戲輸了時會大叫、摔物品", "model")
    assert (goal.annual, goal.wording_of("annual"), plan.model) == ("能平靜面對遊戲的輸贏", "model", "scripted")
    assert [(step.criterion, step.end) for step in goal.steps] == targets and plan.pupil.name == "范小安"


def test_an_invented_fact_leaves_the_banks_wording(plan):
    before = plan.model_copy(deep=True)
    assert reworded(plan, json.dumps({"statement": "遊戲輸了會打人"}), GOAL.replace("\\u80fd", "")) == before


def test_wording_that_arrives_late_does_not_overwrite_her_edits(plan, bank):
    late = reworded(plan.model_copy(deep=True), STATEMENT, GOAL)
    edited = plan.model_copy(deep=True)
    editing.edit_finding(edited, edited.findings[0], bank, summary="輸了會哭")
    before = edited.model_copy(deep=True)
    take_wording(edited, late)
    take_wording(plan, late)
    assert edited == before and plan == late


def test_stop_is_heard_before_a_request(plan):
    def stop():
        raise Stopped

    with pytest.raises(Stopped):
        list(reword(plan, Scripted(), stop))


def test_a_real_model_that_cannot_write_chinese_is_never_used(plan, runtime):
    assert list(reword(plan, runtime.chat, runtime.raise_if_stopped)) == [] and plan.model is None


def test_a_real_small_models_attempt_at_chinese_never_passes(runtime):
    answer = ask(runtime.chat, [{"role": "user", "content": "扣子不會扣"}], Statement, max_tokens=24)
    assert answer is None or statement_fault(answer.statement, "輸了就大叫", is_need=True)
