"""Transcript-to-ladder pairs, by feature diffusion from the finder's seed interviews."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

from models.documents.finding import Finding, Transcript
from models.documents.iep import Iep
from models.iep.bank import Bank
from models.iep.baselines import baseline_of
from models.iep.drafting import add_findings
from models.iep.rewording import ProposedGoal, Step, goal_messages
from models.iep.summaries import summary_of
from models.language.chat import ChatModel
from models.language.runtime import Runtime
from tools.finder.passages import Passage, Span, read_passages
from tools.finder.seeds import THRESHOLD, Profile, fault, profile_of, score
from tools.tuning.examples import Example


def _diffused(writer: ChatModel, quote: str, domain: str, profile: Profile, rng: Random) -> str | None:
    """Another parent's words for the same difficulty, if the writer's reply fits the profile."""
    asked = (
        f"請用臺灣家長的口語，把這個困難改說成另一個孩子的情形，只寫一句話。每個短句約{profile.clause_length:.0f}字，"
        f"數量可以用「{rng.choice(profile.quantities)}」的說法。語氣：{rng.choice(['著急', '平淡', '簡短'])}。\n{quote}"
    )
    reply = writer.reply([{"role": "user", "content": asked}], 100, seed=rng.randrange(2**32))
    text = reply.text.strip("「」\n ")
    passage = Passage("", text, (Span("need", domain, 0, len(text)),))
    in_chinese = len(re.findall("[\u4e00-\u9fff]", text)) > 0.7 * len(text) > 0
    same_need = len(set(text) & set(quote)) > 0.25 * len(set(quote))
    return (
        text if reply.complete and in_chinese and same_need and text != quote and not fault(passage, profile) else None
    )


def _pair(quote: str, domain: str, bank: Bank, runtime: Runtime) -> Iterator[Example]:
    transcript = Transcript(name="", text=quote)
    iep = Iep(transcripts=[transcript])
    need = Finding.model_validate({"kind": "need", "domain": domain, "quote": quote, "end": len(quote)})
    need.transcript, need.summary, need.baseline = transcript.id, summary_of(quote), baseline_of(quote)
    add_findings(iep, [need], bank, runtime.encoder)
    for goal in iep.goals:
        steps = [Step(condition=step.condition, behaviour=step.behaviour) for step in goal.steps]
        ladder = ProposedGoal(annual=goal.annual, steps=steps).model_dump()
        yield Example(goal_messages(iep, need, goal, with_reference=False), json.dumps(ladder, ensure_ascii=False))


def pairs(folder: Path, writer: str, count: int) -> Iterator[Example]:
    """Each anchor gives a pair, and another where the writer's variation of it is valid."""
    runtime, bank, rng = Runtime(folder, writer), Bank(), Random(0)
    assert runtime.chat
    seeds = [seed for seed in read_passages("seeds-*.txt") if score(seed) >= THRESHOLD]
    profile = profile_of(seeds)
    passages = seeds + [passage for passage in read_passages("passages-*.txt") if not fault(passage, profile)]
    anchors = [
        (p.text[span.start : span.end], span.detail) for p in passages for span in p.spans if span.kind == "need"
    ]
    valid = 0
    for quote, domain in (chosen := rng.sample(anchors, min(count, len(anchors)))):
        variation = _diffused(runtime.chat, quote, domain, profile, rng)
        valid += bool(variation)
        for text in filter(None, (quote, variation)):
            yield from _pair(text, domain, bank, runtime)
    print(f"{valid} of the writer's {len(chosen)} variations were valid.")
