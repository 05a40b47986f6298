"""How fast marks follow a keystroke and a change of lesson, in the real window with a 10,000-word text.

Each time runs from the key, or the click in the picker, to the end of the repaint that shows the new marks.
Typing goes at a person's pace, so saving and the status line compete as in use.
"""

import statistics
import time
from collections.abc import Iterator
from random import Random

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from studio.window.texts import TextWorkspace
from tools.benchmark.bench import Bench
from tools.benchmark.driving import open_window, pause, tab, until
from tools.benchmark.samples import random_text
from tools.benchmark.table import line, shown

_WORDS, _KEYSTROKES, _CHANGES = 10_000, 400, 30


def _keystrokes(workspace: TextWorkspace, dice: Random) -> Iterator[float]:
    field = workspace.editor.text
    cursor = field.textCursor()
    cursor.setPosition(field.document().characterCount() // 2)
    field.setTextCursor(cursor)
    for key in random_text(dice, _KEYSTROKES).replace("\n", " ")[:_KEYSTROKES]:
        pause(min(0.12 * dice.lognormvariate(0, 1.1), 3))
        started = time.perf_counter()
        QTest.keyClicks(field, key)
        QApplication.processEvents()
        yield time.perf_counter() - started


def _changes(workspace: TextWorkspace, dice: Random) -> Iterator[float]:
    lessons = workspace.picker.list
    for _ in range(_CHANGES):
        pause(dice.uniform(0.1, 2))
        row = dice.choice([row for row in range(lessons.count()) if row != lessons.currentRow()])
        started = time.perf_counter()
        lessons.setCurrentRow(row)
        yield until(lambda: workspace.editing.checker) - started


def editor(_: Bench) -> Iterator[str]:
    desk, dice = open_window(), Random(1)
    for kind in ("story", "dialogue"):
        workspace = tab(desk, kind)
        workspace.editor.text.setPlainText(random_text(dice, _WORDS))
        pause(2)
        for name, measure in (("a keystroke", _keystrokes), ("a change of lesson or level", _changes)):
            times = list(measure(workspace, dice))
            figures = statistics.median(times), statistics.quantiles(times, n=100, method="inclusive")[-1]
            yield line(f"Marks in a {kind} follow {name}: median, 99th percentile", ", ".join(map(shown, figures)))
    desk.shell.close()
