"""Supervised LoRA tuning, which every recipe shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

import torch
from datasets import Dataset
from peft import LoraConfig, PeftModel
from transformers import AutoModelForCausalLM, AutoTokenizer, BitsAndBytesConfig
from transformers.trainer_utils import get_last_checkpoint
from trl import SFTConfig, SFTTrainer

from tools.tuning.examples import Example

ON_GPU = torch.cuda.is_available()


@dataclass
class Settings:
    base: str
    epochs: float = 2
    steps: int = -1
    """Where it is above 0, it stands in for the epochs."""
    rank: int = 8
    quantise: bool = True


def load_model(settings: Settings, adapter: Path | None = None) -> tuple[Any, Any]:
    """In four bits (QLoRA) where there is a GPU and bitsandbytes."""
    options: dict[str, Any] = {"dtype": torch.bfloat16, "device_map": "cuda"} if ON_GPU else {"dtype": torch.float32}
    if ON_GPU and settings.quantise and find_spec("bitsandbytes"):
        options["quantization_config"] = BitsAndBytesConfig(
            load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=torch.bfloat16
        )
    model: Any = AutoModelForCausalLM.from_pretrained(settings.base, **options)
    tokenizer = AutoTokenizer.from_pretrained(settings.base)
    return PeftModel.from_pretrained(model, adapter, is_trainable=True) if adapter else model, tokenizer


def prompt_tokens(tokenizer: Any, messages: Sequence[dict[str, str]], opening: str = "") -> list[int]:
    """As the app builds them: the template, and then the start of the reply."""
    frame = tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False)
    return [token for text in (frame, opening) for token in tokenizer(text, add_special_tokens=False).input_ids]


def _rows(tokenizer: Any, examples: Sequence[Example]) -> Dataset:
    """An example is drawn as often as its weight says, which weights the loss by it on average."""
    rng, mean, rows = Random(0), fmean(example.weight for example in examples), []
    for example in examples:
        asked = len(prompt_tokens(tokenizer, example.messages))
        ids = [*prompt_tokens(tokenizer, example.messages, example.reply), tokenizer.eos_token_id]
        row = {"input_ids": ids, "completion_mask": [int(at >= asked) for at in range(len(ids))]}
        rows += [row] * int(example.weight / mean + rng.random())
    return Dataset.from_list(rows)


def supervise(settings: Settings, examples: Sequence[Example], folder: Path) -> Path:
    """Gives the adapter's folder. An interrupted run goes on from its last checkpoint."""
    adapter = folder / "adapter"
    if (adapter / "adapter_config.json").exists():
        return adapter
    model, tokenizer = load_model(settings)
    configuration = SFTConfig(
        output_dir=str(folder),
        num_train_epochs=settings.epochs,
        max_steps=settings.steps,
        per_device_train_batch_size=16 if ON_GPU else 4,
        learning_rate=4e-4,
        lr_scheduler_type="cosine",
        warmup_steps=10,
        completion_only_loss=True,
        gradient_checkpointing=False,
        bf16=ON_GPU,
        use_cpu=not ON_GPU,
        save_steps=200 if ON_GPU else 20,
        save_total_limit=1,
        logging_steps=50,
        report_to="none",
    )
    lora = LoraConfig(r=settings.rank, lora_alpha=2 * settings.rank, lora_dropout=0.05, target_modules="all-linear")
    trainer = SFTTrainer(
        model, configuration, train_dataset=_rows(tokenizer, examples), processing_class=tokenizer, peft_config=lora
    )
    trainer.train(resume_from_checkpoint=get_last_checkpoint(str(folder)))
    trainer.save_model(str(adapter))
    return adapter
