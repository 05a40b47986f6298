"""Kill the real window at random moments while it is typed in, and measure how much typing is lost.

    python -m tools.kill_window --kills 200

Each window reopens the store that the last kill left. It needs fork, so it does not run on Windows.
"""

import argparse
import os
import random
import signal
import statistics
import sys
import tempfile
import time
from itertools import cycle

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from models.documents.text import Story
from studio.store.documents import Store
from studio.store.restoring import check
from studio.window.app import dress, open_desk
from studio.window.texts import TextWorkspace

MS_A_KEY = 40
LONGEST_TYPING = 3.0
MOST_LOST = 2.0


def type_until_killed(telling: int) -> None:
    """Report the length of the text, and the time, after each key."""
    app = QApplication([])
    dress(app)
    desk = open_desk()
    assert isinstance(desk.current, TextWorkspace)
    text, letters = desk.current.editor.text, cycle("the fish is in the shop. ")
    text.moveCursor(text.textCursor().MoveOperation.End)

    def press() -> None:
        QTest.keyClicks(text, next(letters))
        os.write(telling, f"{len(text.toPlainText())} {time.monotonic()}\n".encode())

    keys = QTimer(interval=MS_A_KEY)
    keys.timeout.connect(press)
    keys.start()
    app.exec()


def saved_text() -> str:
    store = Store()
    check(store)
    return "".join(story.text for story in store.all("story") if isinstance(story, Story))


def seconds_lost(typing: float) -> float:
    """The age, at the kill, of the oldest key that is not in the store."""
    before = saved_text()
    listening, telling = os.pipe()
    if not (child := os.fork()):
        try:
            type_until_killed(telling)
        finally:
            os._exit(1)
    os.close(telling)
    with os.fdopen(listening) as told:
        first = told.readline()
        time.sleep(typing)
        killed = time.monotonic()
        os.kill(child, signal.SIGKILL)
        _, status = os.waitpid(child, 0)
        keys = [(int(length), float(at)) for length, at in map(str.split, [first, *told])]
    after = saved_text()
    if status != signal.SIGKILL or keys[0][0] != len(before) + 1 or not after.startswith(before):
        sys.exit("The window did not reopen the text that was saved, and go on from there.")
    return max([0.0, *(killed - at for length, at in keys if length > len(after))])


def main() -> None:
    parser = argparse.ArgumentParser(description="Kill the window while typing, and measure what is lost.")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as os.environ["LESSON_STUDIO_HOME"]:
        lost = [seconds_lost(chance.uniform(0, LONGEST_TYPING)) for _ in range(options.kills)]
        kept = len(saved_text())
    print(f"{len(lost)} kills; the store opened after each, and holds {kept} characters.")
    print(f"Seconds of typing lost: median {statistics.median(lost):.2f}, most {max(lost):.2f}.")
    sys.exit(max(lost) > MOST_LOST)


if __name__ == "__main__":
    main()
