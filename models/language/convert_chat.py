"""Turns SmolLM2's published weights into an F16 GGUF without torch, with the project's tuning merged in."""

import json
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  Importing it teaches numpy the weights' bfloat16.
import numpy as np
from safetensors import safe_open

from models.language.catalogue import MERGED, shipped_adapter
from models.language.dimensions import add_dimensions
from models.language.header import fingerprint

FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")
Factors = dict[str, tuple[np.ndarray, np.ndarray]]
"""For each tensor that an adapter changes, the two matrices whose product is the change."""


def rotary_order(weights: np.ndarray, name: str, config: dict[str, Any]) -> np.ndarray:
    """llama.cpp pairs the neighbouring rows of a query or key, where transformers pairs the two halves of a head."""
    if "q_proj" not in name and "k_proj" not in name:
        return weights
    heads = config["num_attention_heads" if "q_proj" in name else "num_key_value_heads"]
    return weights.reshape(heads, 2, -1, weights.shape[-1]).swapaxes(1, 2).reshape(weights.shape)


def convert_chat(source: Path, target: Path) -> None:
    """The adapter is merged before the weights are quantised, as a second quantisation would round it away."""
    with safe_open(source / "model.safetensors", framework="np") as file:
        adapter = shipped_adapter(fingerprint(file.get_tensor("model.norm.weight").astype(np.float32).tobytes()))
    config, tokenizer, settings = (
        json.loads((source / name).read_text(encoding="utf-8")) for name in FILES if name.endswith(".json")
    )
    writer = gguf.GGUFWriter(target, "llama")
    try:
        _add_shape(writer, config)
        _add_tokenizer(writer, config, tokenizer, settings)
        if adapter:
            writer.add_string(MERGED, adapter.name)
        _write_weights(writer, source / "model.safetensors", config, _factors(adapter) if adapter else {})
    finally:
        writer.close()


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    add_dimensions(writer, config)
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])


def _add_tokenizer(
    writer: gguf.GGUFWriter, config: dict[str, Any], tokenizer: dict[str, Any], settings: dict[str, Any]
) -> None:
    vocabulary = tokenizer["model"]["vocab"]
    pieces = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(pieces)
    writer.add_token_types([gguf.TokenType.CONTROL if piece in special else gguf.TokenType.NORMAL for piece in pieces])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(settings["chat_template"])


def _factors(adapter: Path) -> Factors:
    reader = gguf.GGUFReader(adapter)
    alpha = reader.fields[gguf.Keys.Adapter.LORA_ALPHA].contents()
    halves = {tensor.name: tensor.data.astype(np.float32) for tensor in reader.tensors}
    downs = {name.removesuffix(".lora_a"): half for name, half in halves.items() if name.endswith(".lora_a")}
    return {name: (halves[f"{name}.lora_b"] * alpha / len(down), down) for name, down in downs.items()}


def _write_weights(writer: gguf.GGUFWriter, weights: Path, config: dict[str, Any], factors: Factors) -> None:
    """One tensor at a time, so that a PC with 8 GB can do it."""
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    with safe_open(weights, framework="np") as file:
        tensors = {}
        for name in file.keys():  # noqa: SIM118  It is not a dict.
            shape = file.get_slice(name).get_shape()
            kind = np.dtype(np.float16 if len(shape) == 2 else np.float32)
            tensors[name] = (own := str(names.get_name(name, try_suffixes=(".weight",)))), kind
            writer.add_tensor_info(own, shape, kind, int(np.prod(shape)) * kind.itemsize)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for name, (own, kind) in tensors.items():
            tensor = rotary_order(file.get_tensor(name).astype(np.float32), name, config)
            if own in factors:
                tensor += np.matmul(*factors[own])
            writer.write_tensor_data(tensor.astype(kind))
