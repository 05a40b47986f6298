"""Work that must not hold up the window: model tasks, one at a time, and plain functions."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass
from threading import Lock
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from models.errors import Stopped

if TYPE_CHECKING:
    from studio.process import ModelProcess

_BACKGROUND_PATIENCE = 30.0
"""Seconds. Background work gives way to work that needs the same process, and a new one would have to load again."""


@dataclass(eq=False)
class Job:
    """One piece of work. Its callbacks run on the window's thread, and never after it is cancelled."""

    work: Callable[..., Any]
    args: tuple[Any, ...]
    on_result: Callable[[Any], object] | None = None
    on_done: Callable[[], object] | None = None
    """Called last, whether the work finished or failed."""
    on_error: Callable[[Exception], object] | None = None
    """Without it, an error goes to `Jobs.failed`."""
    background: bool = False
    """Set it to False when the user starts to wait for the result."""
    cancelled: bool = False
    interrupted: bool = False
    done: bool = False


class Jobs(QObject):
    """Owns the model process. What the user asks for goes ahead of background work, which then starts again."""

    failed = Signal(Exception)
    loading_changed = Signal()
    _arrived = Signal(object)

    def __init__(self, model: str | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._model = model
        self._stale = False
        self._process: ModelProcess | None = None
        self._waiting: deque[Job] = deque()
        self._running: Job | None = None
        self._closed = False
        self._lock = Lock()
        self._model_thread = ThreadPoolExecutor(1, "model")
        self._plain_thread = ThreadPoolExecutor(1, "plain")
        self._arrived.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        # A stop that is sent just before its task reaches the process would be lost, so it is repeated.
        self._stop_again = QTimer(self, interval=100, singleShot=True)
        self._stop_again.timeout.connect(self._stop_interrupted)

    @property
    def loading(self) -> bool:
        """Whether tasks are waiting for the model to load."""
        return bool((process := self._process) and process.loading)

    def run(
        self,
        task: Callable[..., Iterator[Any]],
        *args: Any,
        on_result: Callable[[Any], object] | None = None,
        on_done: Callable[[], object] | None = None,
        on_error: Callable[[Exception], object] | None = None,
        background: bool = False,
    ) -> Job:
        """Run `task(runtime, *args)` in the model process. `on_result` gets each thing that it yields."""
        job = Job(task, args, on_result, on_done, on_error, background)
        if self._closed:
            return job
        with self._lock:
            self._waiting.append(job)
        if not background:
            self._interrupt_background()
        self._model_thread.submit(self._work_through)
        return job

    def call(
        self,
        function: Callable[..., Any],
        *args: Any,
        on_result: Callable[[Any], object] | None = None,
        on_done: Callable[[], object] | None = None,
        on_error: Callable[[Exception], object] | None = None,
    ) -> Job:
        """Run a plain function on another thread. Calls run in order, and never wait for the model."""
        job = Job(function, args, on_result, on_done, on_error)
        if not self._closed:
            self._plain_thread.submit(self._call, job)
        return job

    def cancel(self, job: Job | None) -> None:
        """Stop a job and drop whatever it has not delivered."""
        if job:
            job.cancelled = job.interrupted = True
            self._stop_interrupted()

    def drain(self) -> None:
        """Wait for the plain calls that have been made so far."""
        self._plain_thread.submit(int).result()

    def use_model(self, model: str | None) -> "Future[None]":
        """Run later tasks in a new process with this model. The future is done when the old process has ended."""
        with self._lock:
            self._model, self._stale = model, True
        self._interrupt_background()
        return self._model_thread.submit(self._release_stale)

    def close(self) -> None:
        """Stop the model, and let plain calls such as an export finish."""
        if self._closed:
            return
        self._closed = True
        with self._lock:
            self._waiting.clear()
            self._stale = True
        self.cancel(self._running)
        released = self._model_thread.submit(self._release_stale)
        while wait([released], 0.1).not_done:
            self._stop_interrupted()
        self._model_thread.shutdown()
        self._plain_thread.shutdown()

    def _interrupt_background(self) -> None:
        with self._lock:
            if self._running and self._running.background:
                self._running.interrupted = True
        self._stop_interrupted()

    def _stop_interrupted(self) -> None:
        with self._lock:
            if self._running and self._running.interrupted:
                if self._process and self._stale:
                    self._process.stop()
                elif self._process and self._running.background:
                    self._process.stop(_BACKGROUND_PATIENCE, spare_load=True)
                elif self._process:
                    self._process.stop(spare_load=True)
                self._stop_again.start()

    def _release_stale(self) -> None:
        with self._lock:
            process = self._process if self._stale else None
            if self._stale:
                self._process, self._stale = None, False
        if process:
            process.close()

    def _take_next(self) -> Job | None:
        with self._lock:
            self._waiting = deque(job for job in self._waiting if not job.cancelled)
            self._running = min(self._waiting, key=lambda job: job.background, default=None)
            if self._running:
                self._waiting.remove(self._running)
            return self._running

    def _work_through(self) -> None:
        while job := self._take_next():
            try:
                self._run_in_process(job)
            except Stopped:
                with self._lock:
                    job.interrupted = job.cancelled
                    self._waiting.appendleft(job)
                continue
            except Exception as error:
                self._arrived.emit((job, "error", error))
            self._arrived.emit((job, "done", None))

    def _run_in_process(self, job: Job) -> None:
        from studio.process import ModelProcess

        self._release_stale()
        self._process = self._process or ModelProcess(self._model, self.loading_changed.emit)
        with closing(self._process.run(job.work, *job.args)) as results:
            for result in results:
                self._arrived.emit((job, "result", result))

    def _call(self, job: Job) -> None:
        if job.cancelled:
            return
        try:
            self._arrived.emit((job, "result", job.work(*job.args)))
        except Exception as error:
            self._arrived.emit((job, "error", error))
        self._arrived.emit((job, "done", None))

    def _deliver(self, message: tuple[Job, str, Any]) -> None:
        job, kind, value = message
        if job.cancelled or self._closed:
            return
        if kind == "error":
            (job.on_error or self.failed.emit)(value)
        elif kind == "done":
            job.done = True
            if job.on_done:
                job.on_done()
        elif job.on_result:
            job.on_result(value)
