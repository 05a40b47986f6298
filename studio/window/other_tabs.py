"""Building the tabs that are not in front, a step at a time, so that her first click on one is not kept waiting."""

from collections.abc import Iterator
from importlib import import_module

from PySide6.QtCore import QTimer

from studio.window.desk import Desk

_MODULES = {"dialogue": "studio.window.dialogues", "iep": "studio.window.iep"}
_STEP_MS = 250


def _steps(desk: Desk) -> Iterator[bool]:
    for kind, module in _MODULES.items():
        yield True
        import_module(module)
        yield True
        workspace = desk.workspace(kind)
        panels = workspace.left, workspace.middle, workspace.right
        yield True
        desk.shell.add_panels(*panels)
        for panel in panels:
            yield True
            panel.ensurePolished()


def build_other_tabs(desk: Desk) -> None:
    steps, timer = _steps(desk), QTimer(desk, interval=_STEP_MS)

    def step() -> None:
        if not next(steps, False):
            timer.stop()

    timer.timeout.connect(step)
    desk.closing.connect(timer.stop)
    timer.start()
