"""The alternative: a plain chat call on the same llama.cpp, model and threads."""

import time
from pathlib import Path
from typing import Any, NamedTuple

from llama_cpp import Llama

from models.language import backend
from models.language.context import SIZE
from models.language.encoder import thread_count
from tools.benchmark.samples import Order


class Times(NamedTuple):
    first: float
    whole: float


class PlainChat:
    def __init__(self, path: Path) -> None:
        started, threads = time.perf_counter(), thread_count()
        backend.start()
        self.llama = Llama(str(path), n_ctx=SIZE, n_threads=threads, n_threads_batch=threads, seed=1, verbose=False)
        self.loading = time.perf_counter() - started
        self.llama.create_chat_completion([{"role": "user", "content": "Hello."}], max_tokens=4)

    def write(self, order: Order, words: int) -> Times:
        """It is cut off at that many words. If it ends sooner, the rest are counted at the pace that it kept."""
        started, first, text = time.perf_counter(), 0.0, ""
        chunks: Any = self.llama.create_chat_completion(
            [{"role": "user", "content": order.prompt(words)}], max_tokens=3 * words, stream=True
        )
        for chunk in chunks:
            text += chunk["choices"][0]["delta"].get("content", "")
            if text and not first:
                first = time.perf_counter() - started
            if len(text.split()) > words:
                break
        writing = time.perf_counter() - started - first
        return Times(first, first + writing * max(1, words / len(text.split())))
