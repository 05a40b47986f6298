"""Finding what an interview says about a pupil: needs, strengths, family details and services, each with its quote."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from models.documents.finding import Finding, Transcript
from models.errors import StudioError
from models.iep.baselines import baseline_of
from models.iep.characters import fold
from models.iep.clauses import Clause, split_clauses
from models.iep.cues import domains_in, roles_in
from models.iep.head import KINDS, Head, Labels, shipped_head
from models.iep.private_numbers import private_spans
from models.iep.pupils import about_pupil
from models.iep.speakers import reported, role_at
from models.iep.stretches import Stretch, domain_of, stretches
from models.iep.summaries import family_summary, service_summary, summary_of

if TYPE_CHECKING:
    from models.language.encoder import Encoder

_OPENING = re.compile(r"(?:[欸啊喔哦嗯吼齁唉呃]|可是|但是|不过|只是|就是|然后|而且|还有|另外|其实|所以|再来)*(?=...)")
_SHORTEST = 3
"""Characters of a summary. Less than that, such as 樂高, states nothing."""
_CONTEXT = 200
"""Characters on each side of a selection that help to label it."""


def find_findings(
    transcripts: Sequence[Transcript], encoder: "Encoder | None", pupil: str = "", head: Head | None = None
) -> list[Finding]:
    """The findings in the order spoken. Where two pupils are discussed, `pupil` says whose are wanted."""
    head = head or shipped_head()
    found: dict[tuple[str, str], Finding] = {}
    for transcript in transcripts:
        clauses = about_pupil(split_clauses(transcript.text, head.pauses), transcripts, pupil)
        if not clauses:
            continue
        labels = head.label(clauses, encoder)
        for stretch in stretches(clauses, labels):
            for start, end in _quotes(transcript.text, clauses, stretch):
                finding = _finding(transcript, start, end, stretch, clauses, labels)
                if len(finding.summary) >= (2 if finding.kind == "service" else _SHORTEST):
                    found.setdefault((finding.kind, finding.summary), finding)
    return list(found.values())


def finding_at(transcript: Transcript, start: int, end: int, encoder: "Encoder | None") -> Finding:
    """The finding that she means by selecting `start` to `end`, less any private number in it."""
    text, head = transcript.text, shipped_head()
    start, end = sorted(max(0, min(at, len(text))) for at in (start, end))
    edges = [start, *(min(max(at, start), end) for span in private_spans(text) for at in span), end]
    start, end = max(zip(edges[::2], edges[1::2], strict=True), key=lambda piece: piece[1] - piece[0])
    clauses = [c for c in split_clauses(text, head.pauses) if c.end > start - _CONTEXT and c.start < end + _CONTEXT]
    inside = [at for at, clause in enumerate(clauses) if max(clause.start, start) < min(clause.end, end)]
    if not inside:
        raise StudioError("Select the words that say something about the pupil; phone and ID numbers cannot be added.")
    labels = head.label(clauses, encoder)
    chances = labels.kinds[inside].mean(axis=0)
    # She selects what the finder missed, and that is most often a need.
    kind = max(
        ("need", "strength", "family", "service"), key=lambda kind: chances[KINDS.index(kind)] + 0.1 * (kind == "need")
    )
    start, end = max(start, clauses[inside[0]].start), min(end, clauses[inside[-1]].end)
    return _finding(transcript, start, end, Stretch(kind, inside[0], inside[-1]), clauses, labels)


def _quotes(text: str, clauses: Sequence[Clause], stretch: Stretch) -> Iterator[tuple[int, int]]:
    """One quote, but one for each item where services are listed."""
    firsts = [stretch.first]
    if stretch.kind == "service":
        named = [at for at in range(stretch.first, stretch.last + 1) if _names_service(clauses[at])]
        firsts += [at for at in named[1:] if clauses[at - 1].ending == "、"]
    for first, after in pairwise([*firsts, stretch.last + 1]):
        start = clauses[first].start
        opening = _OPENING.match(fold(text[start : clauses[first].end]))
        yield start + (opening.end() if opening else 0), clauses[after - 1].end


def _names_service(clause: Clause) -> bool:
    return bool(roles_in(clause.words) & {"service", "arranges"})


def _finding(
    transcript: Transcript, start: int, end: int, stretch: Stretch, clauses: Sequence[Clause], labels: Labels
) -> Finding:
    text = transcript.text
    # The clauses, not the quote: they have no speakers' names, and have pauses where the transcript had none.
    said = "".join(
        text[max(start, clause.start) : min(end, clause.end)] + ("、" if clause.ending == "、" else "，")
        for clause in clauses[stretch.first : stretch.last + 1]
        if clause.end > start and clause.start < end
    )
    place = {"quote": text[start:end], "transcript": transcript.id, "start": start, "end": end}
    if stretch.kind == "service":
        return Finding(kind="service", summary=service_summary(said), **place)
    if stretch.kind == "family":
        return Finding(kind="family", summary=family_summary(said, role_at(text, start)), **place)
    said = reported(said, transcript, start)
    return Finding(
        kind="need" if stretch.kind == "need" else "strength",
        domain=domain_of(labels, stretch.first, stretch.last),
        summary=summary_of(said, _question(text, clauses, stretch)),
        baseline=baseline_of(said),
        **place,
    )


def _question(text: str, clauses: Sequence[Clause], stretch: Stretch) -> str:
    """The question just asked, where the answer leans on it for its subject."""
    asked = clauses[max(0, stretch.first - 1)]
    if (
        stretch.first == 0
        or not (asked.ending == "?" or asked.words.endswith(("吗", "呢")))
        or not domains_in(asked.words)
    ):
        return ""
    answer = clauses[stretch.first].words
    return text[asked.start : asked.end] if len(answer) <= 4 or not domains_in(answer) else ""
