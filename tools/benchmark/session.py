"""A teacher's visit to the window, in a process of its own, so that its memory and first uses are its own.

It prints one JSON object: each draft's times, the wait for Another, and the longest stall during each job.
"""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from studio.folders import home
from studio.store.keys import new_recovery_key
from studio.window.texts import TextWorkspace
from studio.writing import warm_up
from tools.benchmark.driving import open_window, pause, tab, until
from tools.benchmark.samples import FROM_THE_LIBRARY, TRANSCRIPTS, Order, random_text

READING = 10


class Session:
    def __init__(self) -> None:
        self.long_text = random_text(Random(1), 10_000)
        self.desk = open_window()
        self.stalls: dict[str, float] = {}
        self._job, self._beat = "", 0.0
        self._pulse = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._pulse.timeout.connect(self._take_pulse)
        self._pulse.start()

    def _take_pulse(self) -> None:
        before, self._beat = self._beat, time.perf_counter()
        if self._job:
            self.stalls[self._job] = max(self.stalls.get(self._job, 0), self._beat - before)

    @contextmanager
    def job(self, name: str) -> Iterator[None]:
        self._take_pulse()
        self._job = name
        yield
        pause(0.3)
        self._job = ""

    def _idle(self) -> None:
        """Wait for the model to end what it has been given. Background jobs run in order."""
        last = self.desk.jobs.run(warm_up, background=True)
        until(lambda: last.done)

    def start(self) -> None:
        until(self.desk.shell.windowHandle().isExposed)
        with self.job("loading the model"):
            until(lambda: self.desk.models.chosen)
            pause(3)
            self._idle()
        self._browse(tab(self.desk, "story"))
        with self.job("opening the Dialogue tab"):
            workspace = tab(self.desk, "dialogue")
            until(lambda: workspace.editing.checker)
        self._browse(workspace)

    def _browse(self, workspace: TextWorkspace) -> None:
        with self.job("browsing the library"):
            workspace.pane.tabs.setCurrentWidget(workspace.pane.library)
            until(workspace.pane.library.titles.count)
            workspace.pane.tabs.setCurrentWidget(workspace.pane.drafts)

    def _aim(self, order: Order) -> TextWorkspace:
        with self.job("changing the lesson or level"):
            workspace = tab(self.desk, order.kind)
            workspace.picker.picked.emit(order.audience)
            until(lambda: workspace.editing.checker)
            # She takes longer than this to type a topic.
            pause(1)
        workspace.pane.form.topic.setText(order.topic)
        return workspace

    def write(self, order: Order) -> dict[str, Any]:
        workspace = self._aim(order)
        drafts = workspace.pane.drafts
        with self.job("writing"):
            started = time.perf_counter()
            workspace.pane.form.write.click()
            first = until(lambda: drafts.cards[0].text.toPlainText()) - started
            whole = until(lambda: drafts.cards[0].draft) - started
            draft = drafts.cards[0].draft
            pause(1)
            workspace.pane.form.stop.click()
            drafts.cards[0].use.click()
            self._idle()
        assert draft
        return {"first": first, "whole": whole, "words": draft.words, "origin": draft.origin}

    def another(self) -> float:
        workspace = self._aim(FROM_THE_LIBRARY[0]._replace(topic=""))
        drafts = workspace.pane.drafts
        with self.job("writing"):
            workspace.pane.form.write.click()
            until(drafts.another.isVisible)
            pause(READING)
            started, before = time.perf_counter(), len(drafts.cards)
            drafts.another.click()
            wait = until(lambda: drafts.cards[before].draft) - started
            workspace.stop()
        return wait

    def export(self, kind: str) -> None:
        for ending in (".pdf", ".docx"):
            path = home() / f"{kind}{ending}"
            # The system's file dialogs cannot be driven.
            QFileDialog.getSaveFileName = lambda *_, path=path: (str(path), "")  # type: ignore[method-assign]
            with self.job("exporting"):
                self.desk.show(kind).export(ending)
                until(path.exists)

    def type_in_long_text(self, kind: str) -> None:
        workspace = tab(self.desk, kind)
        with self.job("pasting 10,000 words"):
            workspace.editor.text.insertPlainText(self.long_text)
            pause(0.5)
        with self.job("typing in 10,000 words"):
            for key in " Then she went.":
                QTest.keyClicks(workspace.editor.text, key)
                pause(0.1)
            pause(2)

    def draft_plan(self) -> None:
        my_documents = self.desk.my_documents
        my_documents.store.vault.set_up(new_recovery_key(), "passphrase")
        my_documents.automatic.choose(home())
        my_documents.records.unlocked("")
        QFileDialog.getOpenFileNames = lambda *_: ([str(TRANSCRIPTS[1])], "")  # type: ignore[method-assign]
        with self.job("opening the IEP tab"):
            workspace: Any = self.desk.show("iep")
        with self.job("drafting an IEP"):
            workspace.open_file()
            until(lambda: workspace.plan.iep.findings)
            pause(1)


def main() -> None:
    session = Session()
    found: dict[str, Any] = {"stalls": session.stalls}
    try:
        session.start()
        found["drafts"] = [session.write(order) for order in FROM_THE_LIBRARY]
        found["another"] = session.another()
        for kind in ("story", "dialogue"):
            session.export(kind)
            session.type_in_long_text(kind)
        session.draft_plan()
    finally:
        print(json.dumps(found), flush=True)
        if box := session.desk.shell.error_box:
            print(box.text(), box.detailedText(), file=sys.stderr)
        session.desk.shell.close()


if __name__ == "__main__":
    main()
