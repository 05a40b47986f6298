"""Building the tabs that are not in front, a step at a time, so that her first click on one is not kept waiting."""

from collections.abc import Iterator
from importlib import import_module

from PySide6.QtCore import QTimer

from studio.window.desk import Desk

_MODULES = {
    "dialogue": ["studio.window.dialogues"],
    "iep": ["models.iep.drafting", "models.iep.audit", "widgets.iep.evidence_pane", "studio.window.iep.workspace"],
}
"""Each tab's module, after those of its imports that are long enough to be a step of their own."""
_FIRST_STEP_MS, _STEP_MS = 400, 100


def _steps(desk: Desk) -> Iterator[bool]:
    for kind, modules in _MODULES.items():
        for module in modules:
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
    steps, timer = _steps(desk), QTimer(desk, singleShot=True)

    def step() -> None:
        if next(steps, False):
            timer.start(_STEP_MS)

    # A step takes twice as long beside a busy thread, such as one that reads the last step's tables, so it waits.
    timer.timeout.connect(lambda: desk.marking.call(int, on_done=lambda: desk.jobs.call(int, on_done=step)))
    desk.closing.connect(timer.stop)
    timer.start(_FIRST_STEP_MS)
