"""A loaded model and its memory of the text so far. Sequence 0 is that text; the others branch from it."""

import ctypes
import math
import weakref
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import llama_cpp
import numpy as np
from llama_cpp import _internals

from models.errors import StudioError
from models.language import backend
from models.language.encoder import thread_count

SIZE = 1536
_FIRST_SIZE = 512
"""Enough for a usual draft. SmolLM2-1.7B takes 200 kB a token, so the rest is claimed only when a text needs it."""
BRANCHES = 8
_CHUNK = 64
"""Tokens read between two looks at the Stop button."""

Entry = tuple[int, int, int, bool]
"""A token, its position, its sequence, and whether the next token's scores are wanted."""


class Context:
    def __init__(self, path: Path, raise_if_stopped: Callable[[], None]) -> None:
        backend.start()
        settings = llama_cpp.llama_model_default_params()
        # The weights are repacked for the CPU as they load, so a mapped file would count twice.
        settings.load_mode = llama_cpp.LLAMA_LOAD_MODE_NONE
        self._adapters: dict[Path, Any] = {}
        self._parts = ExitStack()
        weakref.finalize(self, self._parts.close)
        try:
            self.model = _internals.LlamaModel(path_model=str(path), params=settings, verbose=False)
            self._parts.callback(self.model.close)
            self._open(_FIRST_SIZE)
        except ValueError as error:
            raise StudioError(f"{path.name} cannot be loaded: it is damaged, too large or too new.") from error
        self._batch = _internals.LlamaBatch(n_tokens=_CHUNK, embd=0, n_seq_max=1, verbose=False)
        self._parts.callback(self._batch.close)
        self._raise_if_stopped = raise_if_stopped
        self._vocabulary_size = self.model.n_vocab()

    def _open(self, size: int) -> None:
        settings = llama_cpp.llama_context_default_params()
        settings.n_ctx, settings.n_batch, settings.n_ubatch = size, _CHUNK, _CHUNK
        settings.n_seq_max, settings.kv_unified = BRANCHES + 1, True
        settings.n_threads = settings.n_threads_batch = thread_count()
        self._context = _internals.LlamaContext(model=self.model, params=settings, verbose=False)
        self._parts.callback(self._context.close)
        self._size = size
        self._read: list[int] = []
        self._scales: Mapping[Path, int] = {}

    def adapt(self, scales: Mapping[Path, int]) -> None:
        """Apply these adapters, each at its scale, in place of any others."""
        if scales == self._scales:
            return
        for path in scales.keys() - self._adapters.keys():
            if not (adapter := llama_cpp.llama_adapter_lora_init(self.model.model, str(path).encode())):
                raise StudioError(f"The adapter {path.name} does not fit its model.")
            self._adapters[path] = adapter
        count = len(scales)
        adapters = (llama_cpp.llama_adapter_lora_p_ctypes * count)(*(self._adapters[path] for path in scales))
        llama_cpp.llama_set_adapters_lora(
            self._context.ctx, adapters, count, (ctypes.c_float * count)(*scales.values())
        )
        self._scales = scales
        self._forget()

    def _forget(self) -> None:
        self._context.kv_cache_clear()
        self._read = []

    def decode(self, entries: Sequence[Entry]) -> list[np.ndarray]:
        """The log-probabilities after each entry that wants them."""
        rows = []
        for start in range(0, len(entries), _CHUNK):
            self._raise_if_stopped()
            chunk, batch = entries[start : start + _CHUNK], self._batch.batch
            batch.n_tokens = len(chunk)
            for index, (token, position, sequence, wanted) in enumerate(chunk):
                batch.token[index], batch.pos[index], batch.logits[index] = token, position, wanted
                batch.n_seq_id[index], batch.seq_id[index][0] = 1, sequence
            if llama_cpp.llama_decode(self._context.ctx, batch):
                self._forget()
                raise StudioError("The text is too long for the model.")
            for index, entry in enumerate(chunk):
                if entry[3]:
                    row = np.ctypeslib.as_array(self._context.get_logits_ith(index), (self._vocabulary_size,))
                    row = row - row.max()
                    rows.append(row - np.log(np.exp(row).sum()))
        return rows

    def read(self, tokens: Sequence[int], room: int = 0) -> np.ndarray:
        """Make these tokens the text so far, reading only what is new. Gives the next token's log-probabilities.

        `room` is how many tokens its branches may add between them.
        """
        if self._size < (needed := min(SIZE, len(tokens) + room)):
            scales = self._scales
            self._context.close()
            self._open(_FIRST_SIZE * math.ceil(needed / _FIRST_SIZE))
            self.adapt(scales)
        self._drop_branches()
        shared = 0
        while shared < min(len(self._read), len(tokens) - 1) and self._read[shared] == tokens[shared]:
            shared += 1
        # A recurrent model cannot forget part of a text.
        if not self._context.kv_cache_seq_rm(0, shared, -1):
            self._forget()
        self._read = self._read[:shared]
        last = len(tokens) - 1
        (row,) = self.decode([(tokens[at], at, 0, at == last) for at in range(len(self._read), last + 1)])
        self._read = list(tokens)
        return row

    def _drop_branches(self) -> None:
        for sequence in range(1, BRANCHES + 1):
            self._context.kv_cache_seq_rm(sequence, -1, -1)

    def branch(self, source: int, target: int) -> None:
        self._context.kv_cache_seq_rm(target, -1, -1)
        self._context.kv_cache_seq_cp(source, target, -1, -1)

    def keep(self, sequence: int, tokens: Sequence[int]) -> None:
        """Make a branch, which has read these further tokens, the text so far."""
        self.branch(sequence, 0)
        self._read += tokens
