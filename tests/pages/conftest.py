"""Model-written sample documents, and ways to read an exported file back."""

import datetime

import docx
import pypdfium2
import pytest

from models.documents.finding import Finding
from models.documents.iep import BehaviourPlan, Goal, Iep, Pupil, Support, TermGoal
from models.documents.sheet import DIALOGUE_ACTIVITIES, STORY_ACTIVITIES, Sheet
from models.documents.text import Dialogue, Story, parse_turns
from tests.window.conftest import answer_file_dialog, desk, dressed, start  # noqa: F401

STORY = """Josh and Meg have a shop on the sand.
The shop has a red flag.
Josh gets a net.
Meg sets a shell in the dish.
A big crab runs up to the shop.
The crab has no shell, and he is sad.
Meg hands him the best shell.
It fits!
"It is a fab hat," said Josh.
The crab digs a pit and naps in it.
Josh and Meg shut the shop."""

DIALOGUE = """Ben: Good morning, Amy! Where are you going?
Amy: I am going to the shop. I want some apples.
Ben: How many apples do you want?
Amy: I want six apples. They are for a picnic.
Ben: That is great. When is your picnic?
Amy: The picnic is on Sunday. We will go to the park.
Ben: What does your brother like?
Amy: My brother likes milk. Can you come with us?
Ben: Yes, I can. I have a new kite.
Amy: Good! See you at the park."""


@pytest.fixture
def story():
    return Story(title="The Shell Shop", lesson="ufli:45", names=["Josh", "Meg"], text=STORY)


@pytest.fixture
def dialogue():
    return Dialogue(
        title="A Picnic",
        level="cn:L2",
        scene="Ben meets Amy after school.",
        names=["Ben", "Amy"],
        preteach=["picnic"],
        turns=parse_turns(DIALOGUE),
    )


@pytest.fixture
def full_story(story):
    return story.model_copy(update={"sheet": Sheet(activities=list(STORY_ACTIVITIES))})


@pytest.fixture
def full_dialogue(dialogue):
    return dialogue.model_copy(update={"sheet": Sheet(activities=list(DIALOGUE_ACTIVITIES))})


def ladder(need, area, annual, behaviour):
    days = [datetime.date(2027, month, 15) for month in (2, 4, 6)]
    steps = [
        TermGoal(condition=support, behaviour=behaviour, criterion="5次中至少4次", method="觀察", start=day, end=end)
        for support, day, end in zip(("在一次口語提示下", "沒有提示時"), days, days[1:], strict=False)
    ]
    return Goal(finding=need.id, area=area, annual=annual, steps=steps)


@pytest.fixture
def iep():
    upset = Finding(kind="need", domain="emotion_behavior", summary="遊戲輸了會哭鬧", baseline="每週2至3次")
    reading = Finding(kind="need", domain="literacy", summary="朗讀時常跳行漏字", baseline="每分鐘45個字")
    drawing = Finding(kind="strength", domain="motor", summary="喜歡畫畫，會用iPad的Procreate畫出完整的圖")
    findings = [finding.model_copy(update={"status": "confirmed"}) for finding in (upset, reading, drawing)]
    return Iep(
        pupil=Pupil(name="王堃𡘙", school="範例國小", grade="三年級", category="學習障礙"),
        start=datetime.date(2027, 2, 15),
        findings=findings,
        goals=[
            ladder(upset, "社會技巧", "能以適當方式處理遊戲中的挫折", "遊戲輸了能說出感受或要求休息"),
            ladder(reading, "國語文", "能流暢朗讀三年級程度的短文", "能逐行朗讀100字的短文而不跳行"),
        ],
        supports=[Support(kind="特殊教育", name="資源班國語課", provider="特教教師", frequency="每週2節")],
        behaviour_plans=[BehaviourPlan(finding=upset.id, behaviour="遊戲輸了會哭鬧", frequency="每週2至3次")],
    )


@pytest.fixture
def pdf_pages():
    """The text of each page of a PDF, given as bytes or a path."""

    def read(source):
        with pypdfium2.PdfDocument(source) as pdf:
            return [page.get_textpage().get_text_bounded().replace("\r", "") for page in pdf]

    return read


@pytest.fixture
def word_text():
    """Every paragraph of a Word file's body, those in tables too, one a line."""

    def read(source):
        return "\n".join(paragraph.text for paragraph in docx.Document(source).element.xpath("//w:p"))

    return read
