"""Print the goals drafted from whole interviews, to be read and scored.

python -m tools.sample_goals ENCODER.gguf tests/cases/iep/07.json tools/finder/corpus/heldout-b.txt

A case is a .json beside its .txt, or a file in the corpus's format. Only its grade is taken from its labels, as a
teacher would type it. The matcher has learnt from the seeds and passages, so they give no fair figure.
"""

import json
from collections.abc import Iterator
from pathlib import Path

import typer

from models.documents.finding import Finding, Transcript
from models.documents.iep import MISSING, Iep, Pupil
from models.iep.bank import Bank
from models.iep.dates import roc_date
from models.iep.drafting import add_findings, fill_blanks
from models.iep.finder import find_findings
from models.iep.pupils import pupil_facts
from models.iep.schooling import standard_grade
from models.language.encoder import Encoder
from tools.finder.measure import read_cases


def grades_in(path: Path) -> list[str]:
    text = path.read_text(encoding="utf-8")
    headings = [line for line in text.splitlines() if line.startswith("==")]
    said = [json.loads(text)["grade"]] if path.suffix == ".json" else headings
    return [standard_grade(each) or "" for each in said]


def answer(iep: Iep, need: Finding) -> Iterator[str]:
    if not (goal := iep.goal_answering(need)):
        yield "以服務回應：" + "；".join(support.name for support in iep.supports if need.id in support.findings)
        return
    yield f"學年目標：{goal.annual}"
    for step in goal.steps:
        yield f"學期目標：{step.text}（{step.method}，{roc_date(step.start)}至{roc_date(step.end)}）"


def main(encoder_file: Path, case_files: list[Path]) -> None:
    encoder, bank = Encoder(encoder_file), Bank()
    number = 0
    for path in case_files:
        for grade, case in zip(grades_in(path), read_cases(path), strict=True):
            iep = Iep(pupil=Pupil(grade=grade), transcripts=[Transcript(name=case.name, text=case.text)])
            fill_blanks(iep, pupil_facts(iep.transcripts)._asdict())
            add_findings(iep, find_findings(iep.transcripts, encoder), bank, encoder)
            for need in iep.kept("need"):
                number += 1
                facts = [f"原話：{need.quote}", f"現況：{need.summary}", f"起點：{need.baseline or MISSING}"]
                print(f"{number}. {case.name} {grade}", *facts, *answer(iep, need), sep="\n   ", end="\n\n")


if __name__ == "__main__":
    typer.run(main)
