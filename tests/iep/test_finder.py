"""The cases are fictional, model-written and model-labelled. The finder was developed on all six."""

import json
import re
from pathlib import Path

import opencc
import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.documents.finding import Transcript
from models.errors import StudioError
from models.iep.characters import fold
from models.iep.finder import find_findings, finding_at
from models.iep.transcripts import parse_transcript, read_transcript
from tools.finder.measure import marks, read_cases
from tools.finder.passages import FORMS, in_form

CASES = Path(__file__).parent.parent / "cases" / "iep"
DEVELOPMENT = [case for name in ("01", "03", "05", "07", "09", "11") for case in read_cases(CASES / f"{name}.json")]


def find(text, encoder=None):
    return find_findings([parse_transcript(text, "a")], encoder)


def shares(cases, encoder):
    judged = [
        mark for case in cases for mark in marks(case, find_findings([Transcript(name="a", text=case.text)], encoder))
    ]
    measures = {name: [holds for other, holds, _ in judged if other == name] for name, _, _ in judged}
    return {name: sum(held) / len(held) for name, held in measures.items()}


def test_the_targets_hold_with_the_encoder(encoder):
    measured = shares(DEVELOPMENT, encoder)
    assert measured["need found"] >= 0.9
    assert measured["need right"] >= 0.85
    assert measured["right domain"] >= 0.85
    assert measured["traps avoided"] >= 0.96


@pytest.mark.parametrize("form", FORMS)
def test_with_no_encoder_most_needs_are_found_in_any_form(form):
    measured = shares([in_form(case, form) for case in DEVELOPMENT], None)
    assert min(measured["need found"], measured["need right"], measured["traps avoided"]) >= 0.75


def as_subtitles(text):
    cues = [cue for line in text.splitlines() for cue in re.findall("[^，。？]+[，。？]*", line)]
    return "".join(f"{n}\n00:00:01,000 --> 00:00:02,000\n{cue}\n\n" for n, cue in enumerate(cues, 1))


def without_speakers(text):
    return re.sub("(?m)^.{2}：", "", text)


@pytest.mark.parametrize("case", DEVELOPMENT, ids=lambda case: case.name)
@pytest.mark.parametrize(
    "resave",
    [
        without_speakers,
        as_subtitles,
        lambda text: as_subtitles(without_speakers(text)),
        lambda text: text.replace("\n", ""),
        lambda text: text.replace("，", ", ").replace("？", "?"),
        lambda text: opencc.OpenCC("tw2s").convert(text),
    ],
)
def test_the_same_interview_gives_the_same_findings(case, resave):
    def found(text):
        return [(f.kind, f.domain, re.sub(r"\W", "", fold(f.quote)), fold(f.baseline or "")) for f in find(text)]

    assert found(resave(case.text)) == found(case.text)


@pytest.mark.parametrize("path", sorted(CASES.glob("*.txt")), ids=lambda path: path.stem)
def test_quotes_are_verbatim_and_hold_no_private_number(path):
    transcript = read_transcript(path)
    private = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))["pii"]
    findings = find_findings([transcript], None)
    assert findings
    for finding in findings:
        assert finding.quote == transcript.text[finding.start : finding.end]
        assert finding.quote in path.read_text(encoding="utf-8")
        assert not any(number[:6] in f"{finding.quote}{finding.summary}{finding.baseline}" for number in private)


def test_several_files_give_each_finding_once_with_its_own_file():
    first = parse_transcript("媽媽：他上課坐不住，一節課離開座位三次。", "a")
    second = parse_transcript(first.text + "\n老師：好。\n媽媽：還有他不會自己扣扣子，都要大人幫忙。", "b")
    found = [(f.transcript, f.domain) for f in find_findings([first, second], None)]
    assert found == [(first.id, "attention_learning"), (second.id, "self_care")]


@pytest.mark.parametrize(
    "text",
    [
        "媽媽：他生氣會摔東西，一天五次。啊不對，我講錯了，是兩次。",
        "他生氣會摔東西 一天五次 啊不對 是兩次",
        "他生氣會摔東西一天五次不對五次是上學期這學期是兩次",
    ],
)
def test_a_correction_is_quoted_with_the_number_it_corrects(text):
    (need,) = find(text)
    assert need.quote.endswith("是兩次")
    assert need.baseline.endswith("每天2次")


def test_selected_words_become_a_finding(encoder):
    transcript = parse_transcript("老師：寫字呢？\n媽媽：聽寫十個只對三個，0900-000-101是我的。", "a")
    finding = finding_at(transcript, transcript.text.index("媽媽"), len(transcript.text), encoder)
    assert (finding.kind, finding.domain, finding.quote) == ("need", "literacy", "聽寫十個只對三個")
    assert finding.baseline == "聽寫10個只對3個"
    at = transcript.text.index("0900")
    with pytest.raises(StudioError, match="phone"):
        finding_at(transcript, at + 1, at + 8, encoder)


PIECES = [
    "他不會寫字",
    "一天三次",
    "不對",
    "媽媽：",
    "，",
    "。",
    "、",
    " ",
    "\n",
    "「",
    "」",
    "𡘙",
    "0900000101",
    "承翰媽媽",
    "(笑)",
    ".",
]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=25).map("".join),
    st.integers(0, 60),
    st.integers(0, 60),
)
def test_any_text_and_any_selection_give_true_quotes(text, start, end):
    transcript = Transcript(name="a", text=text)
    findings = find_findings([transcript], None, "承翰")
    try:
        findings.append(finding_at(transcript, start, end, None))
    except StudioError as error:
        assert "Select" in str(error)
    for finding in findings:
        assert finding.quote == text[finding.start : finding.end] != ""
        assert "0900000101" not in finding.quote
