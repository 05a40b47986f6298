"""Writing outside the window: whole commands, and free writing, which the window never asks for alone."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from threading import Timer

from models.errors import Stopped, StudioError
from models.writing.requests import DialogueRequest, Draft, StoryRequest
from studio.process import ModelProcess
from studio.writing import warm_up, write
from tools.benchmark.bench import Bench
from tools.benchmark.samples import FROM_THE_LIBRARY, ON_NEW_TOPICS, Order, command
from tools.benchmark.table import Against, line, shown

_PATIENCE = 50


def commands(bench: Bench) -> Iterator[str]:
    for order in FROM_THE_LIBRARY[::2]:
        started = time.perf_counter()
        printed = json.loads(command(order.kind, *order.options, "--topic", order.topic, "--library", "--json"))
        seconds = time.perf_counter() - started
        words = len((printed.get("text") or " ".join(turn["text"] for turn in printed["turns"])).split())
        plain = bench.plain.loading + bench.plain.write(order, words).whole
        what = f"`lesson-studio {order.kind}`, {words} words, loading the model too"
        yield Against("plain load and call").line(what, seconds, plain)


def _freely(process: ModelProcess, order: Order) -> Draft | None:
    fields = {"topic": order.topic, "free": True, "seed": 1, "lesson": order.audience, "level": order.audience}
    request = (StoryRequest if order.kind == "story" else DialogueRequest).model_validate(fields)
    (limit := Timer(_PATIENCE, process.stop)).start()
    drafts = []
    with suppress(Stopped, StudioError):
        drafts = [item for item in process.run(write, request) if isinstance(item, Draft)]
    limit.cancel()
    return drafts[0] if drafts else None


def free(bench: Bench) -> Iterator[str]:
    ours = theirs = 0.0
    with ModelProcess() as process:
        for order in ON_NEW_TOPICS:
            list(process.run(warm_up))
            what, started = f"Freely written {order.kind}, {order.audience}", time.perf_counter()
            draft = _freely(process, order)
            ours += (seconds := time.perf_counter() - started)
            if draft:
                theirs += (plain := bench.plain.write(order, draft.words).whole)
                yield Against("plain call", 1.5).line(f"{what}, {draft.words} words", seconds, plain)
            else:
                yield line(what, f"none after {shown(seconds)}", target="at most 1.5", met=False)
    what = "Each usable freely written text"
    if bench.usable and bench.plain_usable and theirs:
        against, count = Against(f"plain call, {bench.plain_usable:.0%} usable", 0.1), len(ON_NEW_TOPICS)
        yield against.line(
            f"{what}, {bench.usable:.0%} usable", ours / count / bench.usable, theirs / count / bench.plain_usable
        )
    else:
        yield line(what, "needs a text, `--usable` and `--plain-usable`", target="at most 0.1")
