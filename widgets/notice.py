"""A few words that tell her something without stopping her."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from widgets.controls import button, column, label, row


class Notice(QFrame):
    def __init__(self, role: str = "message") -> None:
        """A "message" has its button beside it. A "note" is longer, and has it beneath."""
        super().__init__()
        self.setProperty("role", role)
        self.words = label(wrap=True)
        self.action = button("", self._act, "quiet" if role == "message" else "")
        self._close = button("×", self.hide, "quiet")
        self._close.setAccessibleName(self.tr("Dismiss"))
        self._on_action: Callable[[], object] | None = None
        if role == "message":
            layout = row(self.words, self.action, self._close, spacing=4)
            layout.setContentsMargins(12, 4, 6, 4)
        else:
            layout = row(column(self.words, row(self.action, None), spacing=6), self._close, spacing=4, margin=10)
            layout.setAlignment(self._close, Qt.AlignmentFlag.AlignTop)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def say(
        self, text: str, action: str = "", on_action: Callable[[], object] | None = None, closable: bool = True
    ) -> None:
        self.words.setText(text)
        self.action.setText(action)
        self.action.setVisible(bool(action))
        self._close.setVisible(closable)
        self._on_action = on_action
        self.show()

    def _act(self) -> None:
        if self._on_action:
            self._on_action()
