"""Measures the finder on labelled interviews that it was not trained on.

python -m tools.finder.measure ENCODER.gguf tests/cases/iep/07.json tools/finder/corpus/heldout-b.txt

A case is a .json beside its .txt, or a file in the corpus's format. Only totals are printed unless --errors is given,
so that an interview can be measured without being read.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from models.documents.finding import Finding, Transcript
from models.iep.finder import find_findings
from models.iep.head import Head
from models.iep.numerals import arabic
from models.language.encoder import Encoder
from tools.finder.passages import FORMS, Passage, Span, in_form, passages_in


def read_cases(path: Path) -> Iterator[Passage]:
    if path.suffix != ".json":
        yield from passages_in(path)
        return
    case, text = json.loads(path.read_text(encoding="utf-8")), path.with_suffix(".txt").read_text(encoding="utf-8")
    labels = [("need", " ".join([need["domain"], *need["alt_domains"]]), need["quote"]) for need in case["needs"]]
    labels += [("strength", strength["domain"], strength["quote"]) for strength in case["strengths"]]
    labels += [("trap", trap["kind"], trap["quote"]) for trap in case["must_not_claim"]]
    spans = (Span(kind, detail, text.index(quote), text.index(quote) + len(quote)) for kind, detail, quote in labels)
    yield Passage(path.stem, text, tuple(spans))


def marks(case: Passage, findings: Sequence[Finding]) -> Iterator[tuple[str, bool, str]]:
    """Each thing to be judged: what is measured, whether it holds, and the words."""
    needs = [finding for finding in findings if finding.kind == "need"]
    claimed: set[str] = set()
    for span in case.spans:
        words = case.text[span.start : span.end]
        same = [finding for finding in findings if finding.kind == span.kind and _overlap(finding, span)]
        if span.kind == "trap":
            yield "traps avoided", not any(_takes(finding, span, words) for finding in findings), words
            continue
        yield f"{span.kind} found", bool(same), words
        if span.kind == "need":
            free = [finding for finding in same if finding.id not in claimed]
            claimed.update(finding.id for finding in free[:1])
            yield "need found, one to one", bool(free), words
        if span.kind == "need" and same:
            best = max(same, key=lambda finding: _overlap(finding, span))
            yield "right domain", best.domain in span.detail.split(), f"{words} {span.detail} {best.domain}"
    labelled = {span.kind for span in case.spans} | {"need"}
    for finding in findings:
        if finding.kind in labelled:
            right = any(span.kind == finding.kind and _overlap(finding, span) for span in case.spans)
            yield f"{finding.kind} right", right, finding.quote
    for need in needs:
        yield "need right, one to one", need.id in claimed, need.quote


def _overlap(finding: Finding, span: Span) -> int:
    """Shared characters, if they are at least half of the shorter of the two."""
    shared = min(finding.end, span.end) - max(finding.start, span.start)
    return shared if 2 * shared >= min(finding.end - finding.start, span.end - span.start) else 0


def _takes(finding: Finding, trap: Span, words: str) -> bool:
    if not _overlap(finding, trap):
        return False
    if trap.detail == "self_correction":
        retracted = re.findall(r"\d+", arabic(words))[:1]
        return finding.kind == "need" and any(
            number in retracted for number in re.findall(r"\d+", finding.baseline or "")
        )
    return finding.kind == "need" or (finding.kind == "service" and trap.detail == "declined")


def report(cases: Sequence[Passage], encoder: Encoder | None, errors: bool = False, head: Head | None = None) -> str:
    held, judged = Counter[str](), Counter[str]()
    for case in cases:
        findings = find_findings([Transcript(name=case.name, text=case.text)], encoder, head=head)
        for measure, holds, words in marks(case, findings):
            held[measure] += holds
            judged[measure] += 1
            if errors and not holds:
                print(f"{case.name}\tnot {measure}\t{words}")
    return "; ".join(f"{name} {held[name]}/{count} {held[name] / count:.0%}" for name, count in sorted(judged.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encoder", type=Path)
    parser.add_argument("cases", type=Path, nargs="+")
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    encoder = Encoder(arguments.encoder)
    cases = [case for path in arguments.cases for case in read_cases(path)]
    for form in FORMS:
        print(f"{form}: {report([in_form(case, form) for case in cases], encoder, arguments.errors)}")
    print(f"no encoder: {report(cases, None)}")


if __name__ == "__main__":
    main()
