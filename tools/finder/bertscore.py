"""BERTScore of the need summaries in a draft against the cases' own. Needs torch and transformers.

python -m tools.finder.bertscore ENCODER.gguf tests/cases/iep/07.json tests/cases/iep/09.json

Multilingual BERT's ninth layer, no idf, no rescaling: the metric's defaults for that model. Each need of a case is
compared with the proposed need that shares most of its quote, and scores 0 where there is none.
"""

import argparse
import json
from pathlib import Path
from statistics import mean

import torch
from transformers import AutoModel, AutoTokenizer

from models.documents.iep import Iep
from models.iep.bank import Bank
from models.iep.drafting import add_findings
from models.iep.finder import find_findings
from models.iep.transcripts import read_transcript
from models.language.encoder import Encoder

MODEL, LAYER = "google-bert/bert-base-multilingual-cased", 9


def summary_pairs(case: Path, encoder: Encoder) -> list[tuple[str, str]]:
    """Each need's own summary with the draft's, which is empty where the need was missed."""
    transcript = read_transcript(case.with_suffix(".txt"))
    plan = Iep(transcripts=[transcript])
    add_findings(plan, find_findings([transcript], encoder), Bank(), encoder)
    pairs = []
    for need in json.loads(case.read_text(encoding="utf-8"))["needs"]:
        start = transcript.text.index(need["quote"])
        end = start + len(need["quote"])
        shared, summary = max(
            (min(end, found.end) - max(start, found.start), found.summary) for found in plan.kept("need")
        )
        pairs.append((need["summary"], summary if shared > 0 else ""))
    return pairs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encoder", type=Path)
    parser.add_argument("cases", type=Path, nargs="+")
    arguments = parser.parse_args()
    encoder = Encoder(arguments.encoder)
    pairs = [pair for case in arguments.cases for pair in summary_pairs(case, encoder)]
    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL, num_hidden_layers=LAYER)

    def f1(reference: str, candidate: str) -> float:
        with torch.no_grad():
            states = [
                model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0] for text in (reference, candidate)
            ]
        cosines = torch.cosine_similarity(states[0][:, None], states[1][None], dim=2)
        recall, precision = cosines.amax(dim=1)[1:-1].mean(), cosines.amax(dim=0)[1:-1].mean()
        return float(2 * recall * precision / (recall + precision))

    found = [pair for pair in pairs if pair[1]]
    scores = [f1(*pair) for pair in found]
    unrelated = [f1(found[at][0], found[at - len(found) // 2][1]) for at in range(len(found))]
    print(
        f"F1 {mean(scores):.3f} over the {len(found)} needs found, {sum(scores) / len(pairs):.3f} over all {len(pairs)}"
    )
    print(f"Against the summary of another need: {mean(unrelated):.3f}")


if __name__ == "__main__":
    main()
