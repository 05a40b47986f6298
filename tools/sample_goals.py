"""Print the goals drafted for labelled needs, to be read and scored: python -m tools.sample_goals ENCODER.gguf FILE"""

import random
from pathlib import Path

import typer

from models.documents.finding import Finding, Transcript
from models.documents.iep import MISSING, Iep, Pupil
from models.iep.bank import Bank
from models.iep.baselines import baseline_of
from models.iep.drafting import add_findings
from models.iep.schooling import standard_grade
from models.iep.summaries import summary_of
from models.language.encoder import Encoder
from tools.finder.passages import passages_in


def main(encoder_file: Path, corpus_files: list[Path], count: int = 100, seed: int = 0) -> None:
    encoder, bank = Encoder(encoder_file), Bank()
    needs = []
    for path in corpus_files:
        headings = [line for line in path.read_text(encoding="utf-8").splitlines() if line.startswith("==")]
        for heading, passage in zip(headings, passages_in(path), strict=True):
            needs += [(heading, passage, span) for span in passage.spans if span.kind == "need"]
    random.Random(seed).shuffle(needs)
    for number, (heading, passage, span) in enumerate(needs[:count], 1):
        transcript, quote = Transcript(name=passage.name, text=passage.text), passage.text[span.start : span.end]
        iep = Iep(pupil=Pupil(grade=standard_grade(heading) or ""), transcripts=[transcript])
        need = Finding.model_validate({"kind": "need", "domain": span.detail, "quote": quote})
        need.transcript, need.start, need.end = transcript.id, span.start, span.end
        need.summary, need.baseline = summary_of(quote), baseline_of(quote)
        add_findings(iep, [need], bank, encoder)
        print(f"{number}. {iep.pupil.grade}「{quote}」\n   {need.summary}（{need.baseline or MISSING}）")
        for goal in iep.goals:
            print(f"   {goal.annual}", *(f"     {step.text}" for step in goal.steps), sep="\n")
        if not iep.goals:
            print("   " + "；".join(support.name for support in iep.supports))


if __name__ == "__main__":
    typer.run(main)
