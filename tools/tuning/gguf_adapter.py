"""Writing a LoRA as a GGUF adapter that names the one model that it fits."""

import json
from pathlib import Path

import gguf
import numpy as np
import torch
from safetensors import safe_open
from transformers.utils import cached_file

from models.language.catalogue import ADAPTER_BASE
from models.language.convert_chat import rotary_order
from models.language.header import fingerprint


def write_adapter(base: str, adapter: Path, target: Path) -> None:
    config = json.loads(Path(str(cached_file(base, "config.json"))).read_text(encoding="utf-8"))
    if config["model_type"] not in ("llama", "mistral"):
        raise SystemExit(f"Only Llama-shaped models can be written as adapters, and {base} is {config['model_type']}.")
    lora = json.loads((adapter / "adapter_config.json").read_text(encoding="utf-8"))
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_type(gguf.GGUFType.ADAPTER)
    writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
    writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, lora["lora_alpha"])
    writer.add_base_model_name(0, Path(base).name)
    writer.add_string(ADAPTER_BASE, fingerprint(_last_norm(base).tobytes()))
    with safe_open(adapter / "adapter_model.safetensors", framework="pt") as file:
        for name in file.keys():  # noqa: SIM118  It is not a dict.
            layer, half, _ = name.removeprefix("base_model.model.").rsplit(".", 2)
            weights = file.get_tensor(name).float().numpy()
            weights = rotary_order(weights, layer, config) if half == "lora_B" else weights
            writer.add_tensor(f"{names.get_name(layer)}.weight.{half.lower()}", weights.astype(np.float16))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _last_norm(base: str) -> np.ndarray:
    name, shard = "model.norm.weight", "model.safetensors"
    if index := cached_file(base, "model.safetensors.index.json", _raise_exceptions_for_missing_entries=False):
        shard = json.loads(Path(index).read_text(encoding="utf-8"))["weight_map"][name]
    with safe_open(str(cached_file(base, shard)), framework="pt") as file:
        weights: np.ndarray = file.get_tensor(name).to(torch.float32).numpy()
        return weights
