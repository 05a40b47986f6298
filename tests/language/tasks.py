"""Tasks for the model process, which must be importable there."""

import ctypes
import sys
import time


def never_ending(runtime):
    yield "started"
    while True:
        runtime.chat.reply([{"role": "user", "content": "Count for ever."}], 1000)


def deaf(runtime):
    yield "started"
    time.sleep(600)


def crashing(runtime):
    yield "some text"
    ctypes.string_at(0)


def failing(runtime):
    yield {}["王小明"]


def imports_qt(runtime):
    yield runtime.chat.name, "PySide6" in sys.modules
