"""The sentence encoder: texts in, vectors that are close when their meanings are close out."""

import os
import weakref
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import psutil

from models.errors import StudioError
from models.language import backend

# The model was trained on texts of up to 128 tokens, so longer ones are read in windows of that size.
_WINDOW = 128
# Attention costs the square of a whole batch, so small batches are the fast ones.
_BATCH = 128
_SEQUENCES = 32


def thread_count() -> int:
    """How many threads a model may use: LESSON_STUDIO_THREADS, or else the physical cores."""
    asked = os.environ.get("LESSON_STUDIO_THREADS", "")
    return int(asked) if asked.isdecimal() and int(asked) > 0 else psutil.cpu_count(logical=False) or 2


class Encoder:
    def __init__(self, path: Path) -> None:
        import llama_cpp
        from llama_cpp import _internals

        backend.start()
        settings = llama_cpp.llama_context_default_params()
        settings.embeddings = True
        settings.pooling_type = llama_cpp.LLAMA_POOLING_TYPE_MEAN
        settings.n_ctx = settings.n_batch = settings.n_ubatch = _BATCH
        settings.n_seq_max = _SEQUENCES
        settings.kv_unified = True
        settings.flash_attn_type = llama_cpp.LLAMA_FLASH_ATTN_TYPE_DISABLED
        settings.n_threads = settings.n_threads_batch = thread_count()
        try:
            self._model = _internals.LlamaModel(
                path_model=str(path), params=llama_cpp.llama_model_default_params(), verbose=False
            )
            self._context = _internals.LlamaContext(model=self._model, params=settings, verbose=False)
        except ValueError as error:
            raise StudioError(f"{Path(path).name} is not a sentence encoder that can be loaded.") from error
        self._batch = _internals.LlamaBatch(n_tokens=_BATCH, embd=0, n_seq_max=1, verbose=False)
        # Freed in this order, and before the interpreter unloads the library.
        for part in (self._model, self._context, self._batch):
            weakref.finalize(self, part.close)
        self.size: int = self._model.n_embd()

    def tokens(self, text: str) -> list[int]:
        """The text's tokens. Words that look like control tokens stay words."""
        return self._model.tokenize(text.encode("utf-8", "replace"), add_bos=False, special=False) if text else []

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """One unit row for each text. A long text is the mean of its windows."""
        vectors = np.zeros((len(texts), self.size), dtype=np.float32)
        first, last = self._model.token_bos(), self._model.token_eos()
        waiting: list[tuple[int, list[int]]] = []
        used = 0
        for row, text in enumerate(texts):
            tokens = self.tokens(text)
            for start in range(0, max(len(tokens), 1), _WINDOW - 2):
                window = [first, *tokens[start : start + _WINDOW - 2], last]
                if used + len(window) > _BATCH or len(waiting) == _SEQUENCES:
                    self._add_windows(waiting, vectors)
                    waiting, used = [], 0
                waiting.append((row, window))
                used += len(window)
        if waiting:
            self._add_windows(waiting, vectors)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _add_windows(self, windows: list[tuple[int, list[int]]], vectors: np.ndarray) -> None:
        import llama_cpp

        self._batch.reset()
        for sequence, (_, window) in enumerate(windows):
            self._batch.add_sequence(window, sequence, logits_all=True)
        if llama_cpp.llama_encode(self._context.ctx, self._batch.batch):
            raise StudioError("The sentence encoder could not read the text; its file may be damaged.")
        for sequence, (row, window) in enumerate(windows):
            mean = llama_cpp.llama_get_embeddings_seq(self._context.ctx, sequence)
            vectors[row] += len(window) * np.ctypeslib.as_array(mean, (self.size,))
