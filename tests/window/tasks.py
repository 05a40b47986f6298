"""Tasks for the model process, which imports them by name."""

import os
import time


def count(runtime, name, last):
    for number in range(last):
        yield name, number


def never_end(runtime):
    while True:
        yield os.getpid()
        time.sleep(0.01)


def hang(runtime):
    yield os.getpid()
    time.sleep(600)


def crash(runtime):
    yield os.getpid()
    os._exit(1)
