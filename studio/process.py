"""Running tasks in the model process."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from pathlib import Path
from threading import RLock, Timer
from typing import Any, Self, TypeVar

from models.errors import Stopped, StudioError
from studio.folders import models_folder

Item = TypeVar("Item")
PATIENCE = 0.8
"""Seconds that a task has to stop by itself before its process is ended."""
_SHARE_CORES = {"OPENBLAS_NUM_THREADS": "1", "GOMP_SPINCOUNT": "3000"}
"""By default idle threads spin for long, which makes a model many times slower while anything else uses a core."""


def _end(child: subprocess.Popen[bytes]) -> None:
    """Waits, as a task that ends just as its time runs out would leave the next one a process that is dying."""
    child.kill()
    child.wait()


class ModelProcess:
    """Starts with its first task, and again with the first task after a crash. Never by itself, so it cannot loop."""

    def __init__(self, model: str | None = None, on_loading: Callable[[], object] = lambda: None) -> None:
        """`on_loading` is called, on the task's thread, when `loading` changes."""
        self._model, self._on_loading = model, on_loading
        self.loading = False
        """Whether the process is starting, or reading a model into memory."""
        self._child: subprocess.Popen[bytes] | None = None
        self._lock = RLock()
        self._running = False
        self._stopping: tuple[float, bool] | None = None
        """The patience of the most urgent stop so far, and whether it spares a load."""
        self._deadline: Timer | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child else None

    def _start(self) -> subprocess.Popen[bytes]:
        # -P and the path keep a "models" folder in the working directory from standing in for ours.
        path = filter(None, [str(Path(__file__).resolve().parent.parent), os.environ.get("PYTHONPATH")])
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "studio.worker", str(models_folder()), self._model or ""],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(path), **_SHARE_CORES},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def _send(self, message: object) -> None:
        # A process that has died shows itself when its answer is read.
        with suppress(OSError, ValueError):
            if self._child and self._child.stdin:
                self._child.stdin.write(pickle.dumps(message))
                self._child.stdin.flush()

    def _receive(self, child: subprocess.Popen[bytes]) -> tuple[str, Any]:
        assert child.stdout
        try:
            message: tuple[str, Any] = pickle.load(child.stdout)
            while message[0] == "loading":
                self._set_loading(message[1])
                message = pickle.load(child.stdout)
        except (EOFError, ValueError, pickle.UnpicklingError):
            self.close()
            self._set_loading(False)
            crash = "The model stopped unexpectedly, as it may be damaged or too large for this PC; no text was lost."
            return "error", Stopped() if self._stopping else StudioError(crash)
        return message

    def _set_loading(self, loading: bool) -> None:
        if loading != self.loading:
            with self._lock:
                self.loading = loading
                self._set_deadline()
            self._on_loading()

    def _set_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline.join()
            self._deadline = None
        if self._stopping and self._child:
            patience, spare_load = self._stopping
            if not (spare_load and self.loading):
                self._deadline = Timer(patience, _end, [self._child])
                self._deadline.daemon = True
                self._deadline.start()

    def run(self, task: Callable[..., Iterator[Item]], *args: Any) -> Generator[Item, None, None]:
        """What `task(runtime, *args)` yields there. Raises StudioError, or Stopped."""
        with self._lock:
            if self._child is None or self._child.poll() is not None:
                self.close()
                self._child = self._start()
                self._set_loading(True)
            child, self._running = self._child, True
            self._send((task, args))
        kind, value = "item", None
        try:
            while (message := self._receive(child))[0] == "item":
                yield message[1]
            kind, value = message
        finally:
            if kind == "item":
                self.stop()
                while self._receive(child)[0] == "item":
                    continue
            with self._lock:
                self._running, self._stopping = False, None
                self._set_deadline()
        if kind == "error":
            raise value

    def stop(self, patience: float = PATIENCE, spare_load: bool = False) -> None:
        """Stop the running task. With `spare_load`, its time runs from the end of a load. Any thread may call this."""
        with self._lock:
            if self._running and self._child and (not self._stopping or (patience, spare_load) < self._stopping):
                self._stopping = patience, spare_load
                self._set_deadline()
                self._send(None)

    def close(self) -> None:
        with self._lock:
            child, self._child = self._child, None
        if child:
            with suppress(OSError), child:
                child.kill()
