"""A panel that waits for a plan is faded, so that she does not try to type in it."""

from PySide6.QtWidgets import QGraphicsOpacityEffect, QWidget


def set_ready(panel: QWidget, ready: bool) -> None:
    panel.setEnabled(ready)
    fading = panel.graphicsEffect()
    if not fading:
        panel.setGraphicsEffect(fading := QGraphicsOpacityEffect(panel, opacity=0.4))
    fading.setEnabled(not ready)
