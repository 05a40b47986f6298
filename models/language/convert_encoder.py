"""Turns the published sentence encoder, a BERT with XLM-R's unigram tokenizer, into an F16 GGUF without torch."""

import base64
import json
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from safetensors import safe_open

from models.language.dimensions import add_dimensions

FILES = ("config.json", "model.safetensors", "tokenizer.json")

# Mean pooling never reads the pooler, and the position ids are a buffer, not weights.
_UNUSED = ("pooler.", "embeddings.position_ids")


def convert_encoder(source: Path, target: Path) -> None:
    """Write the model whose FILES are in the folder `source` to the file `target`."""
    config = json.loads((source / "config.json").read_text(encoding="utf-8"))
    tokenizer = json.loads((source / "tokenizer.json").read_text(encoding="utf-8"))
    writer = gguf.GGUFWriter(target, "bert")
    try:
        _add_shape(writer, config)
        _add_tokenizer(writer, tokenizer)
        _add_weights(writer, source, config["num_hidden_layers"], len(tokenizer["model"]["vocab"]))
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
    finally:
        writer.close()


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_name("paraphrase-multilingual-MiniLM-L12-v2")
    add_dimensions(writer, config)
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_token_type_count(config["type_vocab_size"])
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.MEAN)


def _add_tokenizer(writer: gguf.GGUFWriter, tokenizer: dict[str, Any]) -> None:
    pieces, scores = zip(*tokenizer["model"]["vocab"], strict=True)
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    kinds = [gguf.TokenType.CONTROL if piece in special else gguf.TokenType.NORMAL for piece in pieces]
    kinds[special["<unk>"]] = gguf.TokenType.UNKNOWN
    writer.add_tokenizer_model("t5")  # llama.cpp's name for any unigram tokenizer
    writer.add_tokenizer_pre("default")
    writer.add_token_list(pieces)
    writer.add_token_scores(scores)
    writer.add_token_types(kinds)
    writer.add_precompiled_charsmap(base64.b64decode(tokenizer["normalizer"]["precompiled_charsmap"]))
    writer.add_add_space_prefix(True)
    writer.add_remove_extra_whitespaces(True)
    writer.add_bos_token_id(special["<s>"])
    writer.add_eos_token_id(special["</s>"])
    writer.add_sep_token_id(special["</s>"])
    writer.add_unk_token_id(special["<unk>"])
    writer.add_pad_token_id(special["<pad>"])
    writer.add_add_bos_token(True)
    writer.add_add_eos_token(True)


def _add_weights(writer: gguf.GGUFWriter, source: Path, layers: int, vocabulary: int) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.BERT, layers)
    with safe_open(source / "model.safetensors", "numpy") as weights:
        for key in weights.keys():  # noqa: SIM118 (it is not a dict)
            if key.startswith(_UNUSED):
                continue
            name = names.get_name(key, try_suffixes=(".weight", ".bias"))
            assert name is not None, key
            tensor = weights.get_tensor(key)
            if name == "token_embd.weight":
                tensor = tensor[:vocabulary]  # the published table has rows that no token uses
            # llama.cpp adds these two tables to F32 activations as they are.
            exact = tensor.ndim == 1 or name in ("position_embd.weight", "token_types.weight")
            writer.add_tensor(name, tensor.astype(np.float32 if exact else np.float16))
