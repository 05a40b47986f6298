"""What the rows share in one run: the models, the plain chat and one visit to the window."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import psutil

from tools.benchmark.plain import PlainChat, Times
from tools.benchmark.samples import FROM_THE_LIBRARY, ROOT

_LONGEST_VISIT = 150


def _memory(process: psutil.Process) -> int:
    """Of a process and its children. Where the system has no PSS, the larger RSS stands in."""
    total = 0
    with suppress(psutil.Error):
        for each in (process, *process.children(recursive=True)):
            memory = each.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total


@dataclass
class Bench:
    folder: Path
    chat: Path
    encoder: Path
    usable: float | None
    plain_usable: float | None

    @cached_property
    def plain(self) -> PlainChat:
        return PlainChat(self.chat)

    @cached_property
    def visit(self) -> dict[str, Any]:
        """What tools.benchmark.session found, with its peak memory and whether it came to its end."""
        peak, deadline = 0, time.monotonic() + _LONGEST_VISIT
        with psutil.Popen([sys.executable, "-m", "tools.benchmark.session"], stdout=subprocess.PIPE, cwd=ROOT) as child:
            while child.poll() is None and time.monotonic() < deadline:
                peak = max(peak, _memory(child))
                time.sleep(0.5)
            with suppress(psutil.NoSuchProcess):
                child.kill()
            printed = child.stdout.read()
        found: dict[str, Any] = json.loads(printed or "{}")
        return found | {"memory": peak, "whole": child.returncode == 0}

    @cached_property
    def plain_drafts(self) -> list[Times]:
        """The plain call's times for each draft of the visit."""
        pairs = zip(FROM_THE_LIBRARY, self.visit["drafts"], strict=True)
        return [self.plain.write(order, draft["words"]) for order, draft in pairs]
