"""The model process. It never imports Qt, a crash in it costs no text, and it exits when its pipe closes.

In: (task, args), or None to stop. Out: ("item", value) for each result, then ("done", None) or ("error", error).
Among them, ("loading", True) and ("loading", False) stand around work that cannot stop and is dear to do again.
"""

import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import IO, TYPE_CHECKING, Any

from models.errors import Stopped, StudioError
from models.language.runtime import Runtime
from studio.crashes import forbid_core_dumps

if TYPE_CHECKING:
    from models.language.chat import ChatModel
    from models.language.encoder import Encoder


class _AnnouncingRuntime(Runtime):
    def __init__(self, folder: Path, model: str | None, send: Callable[[str, Any], None]) -> None:
        super().__init__(folder, model)
        self._send = send

    @contextmanager
    def _loading(self) -> Iterator[None]:
        self._send("loading", True)
        try:
            yield
        finally:
            self._send("loading", False)
        # The model is kept by now, and a task that was stopped meanwhile must not risk it by going on.
        self.raise_if_stopped()

    @cached_property
    def chat(self) -> "ChatModel | None":
        with self._loading():
            return super().chat

    @cached_property
    def encoder(self) -> "Encoder | None":
        with self._loading():
            return super().encoder


def _listen(requests: IO[bytes], tasks: SimpleQueue[Any], runtime: Runtime) -> None:
    try:
        while True:
            if (request := pickle.load(requests)) is None:
                runtime.stop.set()
            else:
                runtime.stop.clear()
                tasks.put(request)
    finally:
        os._exit(0)


def _shown(error: Exception) -> Exception:
    """Other errors' messages may quote a pupil's record, so only their kind and place leave the process."""
    if isinstance(error, StudioError | Stopped):
        return error
    if isinstance(error, MemoryError):
        return StudioError("This PC ran out of memory: close other programs, or choose a smaller model.")
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    place = f" in {Path(trace.tb_frame.f_code.co_filename).name}, line {trace.tb_lineno}" if trace else ""
    return StudioError(f"The job failed with an unexpected {type(error).__name__}{place}; your text is unchanged.")


def main(folder: str, model: str) -> None:
    forbid_core_dumps()
    # Native code prints, so the pipe moves out of its way.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # On Windows a library that looks at standard input as it loads waits for ever behind the thread that reads it.
    requests = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def send(kind: str, value: Any) -> None:
        replies.write(pickle.dumps((kind, value)))
        replies.flush()

    runtime = _AnnouncingRuntime(Path(folder), model or None, send)
    tasks: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=(requests, tasks, runtime), daemon=True).start()
    while True:
        task, args = tasks.get()
        send("loading", False)  # The start of the process, and the imports of its first task, count as a load.
        try:
            for item in task(runtime, *args):
                send("item", item)
                runtime.raise_if_stopped()
        except Exception as error:
            send("error", _shown(error))
        else:
            send("done", None)


if __name__ == "__main__":
    main(*sys.argv[1:])
