"""GRPO over multi-turn tutor rollouts. With the two diversity rewards it is DDPO. docs/tuning.md gives the formulas."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean, pstdev
from typing import Any

import torch
from peft import get_peft_model_state_dict, set_peft_model_state_dict
from tqdm import trange
from trl.trainer.utils import selective_log_softmax

from models.language.gate import Form, line_grammar
from models.tokens import sentences
from models.vocabulary.check import vocabulary_checker
from models.vocabulary.levels import find_level
from models.writing.tutor import PUPIL, TUTOR, is_open_question
from models.writing.variety import bleu
from tools.tuning.examples import Example
from tools.tuning.sampling import sample
from tools.tuning.trainer import ON_GPU, Settings, load_model, prompt_tokens

TURNS = 3
GROUP, GROUPS = (8, 6) if ON_GPU else (4, 1)
DIVERSITY, KL = 1.0, 0.05
_checker = cache(vocabulary_checker)


@dataclass
class Rollout:
    example: Example
    lines: list[str]
    turns: list[str] = field(default_factory=list)
    written: list[tuple[list[int], list[int]]] = field(default_factory=list)
    """The prompt and the tokens of each tutor turn."""


def roll_out(
    model: Any, tokenizer: Any, examples: Sequence[Example], heat: float, gated: bool = False
) -> list[Rollout]:
    """Each starts from an exchange's first question and answer. After that the model plays the pupil too."""
    rollouts = [Rollout(example, example.reply.splitlines()[:2]) for example in examples]
    grammars = [(_grammar(example.target),) * 2 for example in examples] if gated else None
    for speaker in ([TUTOR, PUPIL] * TURNS)[:-1]:
        prompts = [prompt_tokens(tokenizer, r.example.messages, "\n".join([*r.lines, f"{speaker}:"])) for r in rollouts]
        written = sample(model, tokenizer, prompts, 48, heat, True, grammars if speaker == TUTOR else None)
        for rollout, prompt, tokens in zip(rollouts, prompts, written, strict=True):
            text = tokenizer.decode(tokens, skip_special_tokens=True).strip().partition("\n")[0]
            rollout.lines.append(f"{speaker}: {text}")
            if speaker == TUTOR:
                rollout.turns.append(text)
                rollout.written.append((prompt, tokens))
    return rollouts


@cache
def _grammar(level: str) -> str:
    return line_grammar(_checker(level).writable(), Form("question"))


def has_marked_word(rollout: Rollout) -> bool:
    return not _checker(rollout.example.target).allows("\n".join(rollout.turns))


def quality(turn: str, level: str) -> float:
    report = _checker(level).check(turn)
    in_level = 1 / (1 + 2 * len(report.flags) + len(report.grammar))
    form = (len(sentences(turn)) > 1) + is_open_question(turn) + (0 < report.words <= find_level(level).turn_words)
    return in_level + form / 3


def across_turns(rollout: Rollout) -> float:
    return 1 - fmean(bleu(turn, rollout.turns[:at]) for at, turn in enumerate(rollout.turns) if at)


def within_group(rollout: Rollout, group: Sequence[Rollout]) -> float:
    others = [other.turns for other in group if other is not rollout]
    return 1 - fmean(bleu(turn, [turns[at] for turns in others]) for at, turn in enumerate(rollout.turns))


def advantages(group: Sequence[Rollout], diversity: float) -> list[float]:
    rewards = [
        fmean(quality(turn, rollout.example.target) for turn in rollout.turns)
        + diversity * (within_group(rollout, group) + across_turns(rollout)) / 2
        for rollout in group
    ]
    return [(reward - fmean(rewards)) / (pstdev(rewards) + 1e-4) for reward in rewards]


def _log_probabilities(model: Any, written: Sequence[tuple[list[int], list[int]]]) -> tuple[torch.Tensor, torch.Tensor]:
    """Of every token, with a mask of those that the tutor wrote."""
    rows = [torch.tensor(prompt + tokens) for prompt, tokens in written]
    masks = [torch.tensor([0] * len(prompt) + [1] * len(tokens)) for prompt, tokens in written]
    ids, mask = (torch.nn.utils.rnn.pad_sequence(part, batch_first=True).to(model.device) for part in (rows, masks))
    return selective_log_softmax(model(ids).logits[:, :-1], ids[:, 1:]).float(), mask[:, 1:]


def _learn(model: Any, rollouts: Sequence[Rollout], gains: Sequence[float]) -> None:
    """One update a batch, so the policy is the one that sampled and the ratio needs no clipping."""
    written = [turn for rollout in rollouts for turn in rollout.written]
    with torch.no_grad():
        model.set_adapter("reference")
        reference, _ = _log_probabilities(model, written)
        model.set_adapter("default")
    own, mask = _log_probabilities(model, written)
    gain = torch.tensor(gains, device=own.device).repeat_interleave(TURNS)[:, None]
    distance = torch.exp((reference - own).clamp(max=10)) - (reference - own) - 1
    (((KL * distance - gain * own) * mask).sum(1) / mask.sum(1)).mean().backward()


def reinforce(settings: Settings, start: Path, examples: Sequence[Example], folder: Path, diverse: bool) -> Path:
    """Gives the adapter's folder. An interrupted run goes on from its last checkpoint."""
    adapter, checkpoint = folder / "adapter", folder / "checkpoint.pt"
    if (adapter / "adapter_config.json").exists():
        return adapter
    model, tokenizer = load_model(settings, start)
    model.load_adapter(start, "reference")
    model.set_adapter("default")
    weights = [weight for name, weight in model.named_parameters() if ".default." in name]
    optimiser, done = torch.optim.AdamW(weights, lr=4e-5), 0
    if checkpoint.exists():
        done, saved, state = torch.load(checkpoint)
        set_peft_model_state_dict(model, saved)
        optimiser.load_state_dict(state)
    for step in trange(done, settings.steps if settings.steps > 0 else 40, mininterval=5):
        torch.manual_seed(step)
        chosen = Random(step).sample(examples, GROUPS)
        rollouts = roll_out(model, tokenizer, [example for example in chosen for _ in range(GROUP)], 1.0)
        for at in range(0, len(rollouts), GROUP):
            group = rollouts[at : at + GROUP]
            _learn(model, group, advantages(group, DIVERSITY * diverse))
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        torch.save((step + 1, get_peft_model_state_dict(model), optimiser.state_dict()), folder / "checkpoint.partial")
        (folder / "checkpoint.partial").replace(checkpoint)
    model.save_pretrained(adapter, selected_adapters=["default"])
    return adapter
