"""How fast marks follow a keystroke and a change of lesson, in the real window with a 10,000-word text.

Run `python -m tools.benchmark_editor`. Each time runs from the key, or the click in the picker, to the end of the
repaint that shows the new marks. Typing goes at a person's pace, so saving and the status line compete as in use.
"""

import os
import random
import statistics
import sys
import tempfile
import time

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from models.vocabulary.levels import find_level, level_words
from studio.window.app import dress, keep_responsive, open_desk
from studio.window.texts import TextWorkspace

WORDS, WORDS_A_LINE, KEYSTROKES, CHANGES = 10_000, 40, 400, 30


def _pause(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def _text(dice: random.Random, words: int) -> str:
    """Words of every level in no order: far more different words, and far more marks, than a real text has."""
    vocabulary = [word for word in level_words(find_level("cefr:B1")) if word.isalpha()]
    lines = (dice.choices(vocabulary, k=WORDS_A_LINE) for _ in range(words // WORDS_A_LINE))
    return "\n".join("Amy: " + " ".join(line) + "." for line in lines)


def _keystrokes(workspace: TextWorkspace, dice: random.Random) -> list[float]:
    field, times = workspace.editor.text, []
    cursor = field.textCursor()
    cursor.setPosition(field.document().characterCount() // 2)
    field.setTextCursor(cursor)
    for key in _text(dice, KEYSTROKES).replace("\n", " ")[:KEYSTROKES]:
        _pause(min(int(120 * dice.lognormvariate(0, 1.1)), 3000))
        start = time.perf_counter()
        QTest.keyClicks(field, key)
        QApplication.processEvents()
        times.append(time.perf_counter() - start)
    return times


def _changes(workspace: TextWorkspace, dice: random.Random) -> list[float]:
    lessons, times = workspace.picker.list, []
    for _ in range(CHANGES):
        _pause(dice.randrange(100, 2000))
        row = dice.choice([row for row in range(lessons.count()) if row != lessons.currentRow()])
        start = time.perf_counter()
        lessons.setCurrentRow(row)
        while not workspace.editing.checker:
            _pause(1)
        QApplication.processEvents()
        times.append(time.perf_counter() - start)
    return times


def _report(name: str, times: list[float]) -> None:
    slow = statistics.quantiles(times, n=100, method="inclusive")[-1]
    figures = {"median": statistics.median(times), "99th percentile": slow, "worst": max(times)}
    print(f"{name:28}", ", ".join(f"{label} {1000 * value:.1f} ms" for label, value in figures.items()))


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["LESSON_STUDIO_HOME"] = home
        app = QApplication(sys.argv[:1])
        keep_responsive(app)
        dress(app)
        desk, dice = open_desk(), random.Random(1)
        for kind in ("story", "dialogue"):
            workspace = desk.show(kind)
            assert isinstance(workspace, TextWorkspace)
            workspace.editor.text.setPlainText(_text(dice, WORDS))
            _pause(2000)
            _report(f"{kind}: a keystroke", _keystrokes(workspace, dice))
            _report(f"{kind}: a change of lesson", _changes(workspace, dice))
        desk.shell.close()


if __name__ == "__main__":
    main()
