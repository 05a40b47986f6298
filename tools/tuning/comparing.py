"""Writing held-out texts with a base model and its adapters, and scoring them."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import Any

import torch

from models.language.gate import Form, line_grammar
from models.phonics.check import phonics_checker
from models.writing.stories import with_library_names
from models.writing.story_casting import lesson_work
from models.writing.variety import self_bleu
from tools.tuning import ddpo, examples
from tools.tuning.sampling import sample
from tools.tuning.story_metrics import measure
from tools.tuning.trainer import ON_GPU, Settings, load_model, prompt_tokens

_BATCH = 64 if ON_GPU else 4
_ROLLOUTS = 4


@cache
def _grammars(lesson: str) -> tuple[str, str]:
    words = with_library_names(phonics_checker(lesson)).writable()
    return line_grammar(words, Form("title")), line_grammar(words, Form("story", may_end=True))


def _stories(model: Any, tokenizer: Any, way: str, count: int) -> Iterator[dict[str, Any]]:
    held = list(examples.retellings(held_out=True) if way == "retell" else examples.stories(held_out=True))
    held = [examples.with_misreadings(e, Random(0)) for e in held] if way == "errors" else held
    left = iter(Random(0).sample(held, min(count, len(held))))
    while batch := list(islice(left, _BATCH)):
        prompts = [prompt_tokens(tokenizer, example.messages) for example in batch]
        written = sample(model, tokenizer, prompts, 220, 0.6, grammars=[_grammars(e.target) for e in batch])
        for example, tokens in zip(batch, written, strict=True):
            text = tokenizer.decode(tokens, skip_special_tokens=True).strip()
            yield {"task": "story", "target": example.target, "asked": example.messages[0]["content"], "text": text}


def _dialogues(model: Any, tokenizer: Any, count: int) -> Iterator[dict[str, Any]]:
    held = list(examples.tutoring(held_out=True))[: max(1, count // _ROLLOUTS)]
    for gated in (False, True):
        rollouts = ddpo.roll_out(model, tokenizer, [e for e in held for _ in range(_ROLLOUTS)], 0.8, gated)
        for at, rollout in enumerate(rollouts):
            group = rollouts[at - at % _ROLLOUTS :][:_ROLLOUTS]
            yield {
                "task": "gate on" if gated else "gate off",
                "asked": rollout.example.messages[0]["content"],
                "text": "\n".join(rollout.lines),
                "marked": ddpo.has_marked_word(rollout),
                "group": ddpo.within_group(rollout, group),
                "turns": ddpo.across_turns(rollout),
            }


def write_samples(settings: Settings, work: Path, name: str, count: int) -> None:
    """`name` is a recipe's folder, such as stories-good, or base."""
    model, tokenizer = load_model(settings, None if name == "base" else work / name / "adapter")
    torch.manual_seed(0)
    recipe, _, way = name.partition("-")
    rows = list(_stories(model, tokenizer, way, count)) if recipe != "dialogues" else []
    rows += _dialogues(model, tokenizer, count) if recipe != "stories" else []
    (work / f"{name}.samples.json").write_text(json.dumps(rows, indent=1), encoding="utf-8")


def print_scores(work: Path) -> None:
    for file in sorted(work.glob("*.samples.json")):
        rows, name = json.loads(file.read_text(encoding="utf-8")), file.name.partition(".")[0]
        if stories := [row for row in rows if row["task"] == "story" and "\n" in row["text"]]:
            texts = [(row["target"], row["text"].partition("\n")[2]) for row in stories]
            metrics = [measure(text) for _, text in texts]
            lessons = [[text for target, text in texts if target == lesson] for lesson in dict(texts)]
            done = fmean(not lesson_work(phonics_checker(lesson)).shortfall(text) for lesson, text in texts)
            print(
                f"{name}: {len(texts)} stories, Spache (1953) {fmean(m.spache for m in metrics):.2f}, "
                f"median perplexity {median(m.perplexity for m in metrics):.1f}, "
                f"Self-BLEU {fmean([self_bleu(group) for group in lessons if group[1:]] or [0]):.2f}, "
                f"pattern and heart words met {done:.0%}"
            )
        for task in ("gate off", "gate on"):
            if found := [row for row in rows if row["task"] == task]:
                marked, group, turns = (fmean(row[key] for row in found) for key in ("marked", "group", "turns"))
                print(
                    f"{name}, {task}: {len(found)} dialogues, {marked:.0%} with a marked word, "
                    f"diversity {group:.2f} in a group and {turns:.2f} across turns"
                )
