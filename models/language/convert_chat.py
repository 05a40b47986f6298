"""Turns SmolLM2's published weights into an F16 GGUF without torch."""

import json
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  Importing it teaches numpy the weights' bfloat16.
import numpy as np
from safetensors import safe_open

from models.language.dimensions import add_dimensions

FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")


def rotary_order(weights: np.ndarray, name: str, config: dict[str, Any]) -> np.ndarray:
    """llama.cpp pairs the neighbouring rows of a query or key, where transformers pairs the two halves of a head."""
    if "q_proj" not in name and "k_proj" not in name:
        return weights
    heads = config["num_attention_heads" if "q_proj" in name else "num_key_value_heads"]
    return weights.reshape(heads, 2, -1, weights.shape[-1]).swapaxes(1, 2).reshape(weights.shape)


def convert_chat(source: Path, target: Path) -> None:
    config, tokenizer, settings = (
        json.loads((source / name).read_text(encoding="utf-8")) for name in FILES if name.endswith(".json")
    )
    writer = gguf.GGUFWriter(target, "llama")
    try:
        _add_shape(writer, config)
        _add_tokenizer(writer, config, tokenizer, settings)
        _write_weights(writer, source / "model.safetensors", config)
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


def _write_weights(writer: gguf.GGUFWriter, weights: Path, config: dict[str, Any]) -> None:
    """One tensor at a time, so that a PC with 8 GB can do it."""
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    with safe_open(weights, framework="np") as file:
        types = {}
        for name in file.keys():  # noqa: SIM118  It is not a dict.
            shape = file.get_slice(name).get_shape()
            types[name] = np.dtype(np.float16 if len(shape) == 2 else np.float32)
            size = int(np.prod(shape)) * types[name].itemsize
            writer.add_tensor_info(str(names.get_name(name, try_suffixes=(".weight",))), shape, types[name], size)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for name, kind in types.items():
            writer.write_tensor_data(rotary_order(file.get_tensor(name).astype(np.float32), name, config).astype(kind))
