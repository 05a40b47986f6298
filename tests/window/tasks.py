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


def load_slowly(runtime, gate):
    """The model's load lasts until the file `gate` exists."""
    from models.language import catalogue

    find_chat = catalogue.find_chat

    def held_up(*args):
        gate.with_suffix(".reached").touch()
        while not gate.exists():
            time.sleep(0.01)
        return find_chat(*args)

    catalogue.find_chat = held_up
    yield os.getpid()
    yield runtime.chat


def linger(runtime, seconds):
    yield os.getpid()
    time.sleep(seconds)


def own_pid(runtime):
    yield os.getpid()
