from datetime import date

import pytest

from models.documents.finding import Finding, Transcript
from models.documents.iep import Iep, Pupil
from models.iep.bank import Bank
from models.iep.drafting import add_findings

SAID = [
    ("need", "emotion_behavior", "玩遊戲輸了就大叫、摔東西，一個禮拜差不多四次", "每週約4次"),
    ("need", "self_care", "外套的扣子到現在還是完全不會扣", None),
    ("need", "health", "天氣一變氣喘就發作，書包都放著吸入劑", None),
    ("strength", "social", "他很熱心，看到阿嬤提東西都第一個衝去幫忙", None),
    ("family", None, "爸爸長年在外地工作", None),
    ("service", None, "資源班社會技巧每週1節", None),
]


@pytest.fixture(scope="session")
def bank():
    return Bank()


@pytest.fixture
def plan(bank):
    """A third-grader's plan, drafted from six unconfirmed findings."""
    transcript = Transcript(name="訪談", text="\n".join(f"媽媽：{quote}。" for _, _, quote, _ in SAID))
    iep = Iep(pupil=Pupil(name="范小安", grade="國小三年級"), start=date(2026, 9, 1), transcripts=[transcript])
    findings = []
    for kind, domain, quote, baseline in SAID:
        start = transcript.text.index(quote)
        place = {"transcript": transcript.id, "start": start, "end": start + len(quote)}
        findings.append(Finding(kind=kind, domain=domain, quote=quote, summary=quote, baseline=baseline, **place))
    add_findings(iep, findings, bank)
    return iep


@pytest.fixture
def confirmed_plan(plan):
    for finding in plan.findings:
        finding.status = "confirmed"
    return plan
