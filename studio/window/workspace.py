"""What a tab of the window must supply."""

from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from models.documents.base import Document


class Workspace(QObject):
    """One kind of document, with its three panels. It is built when its tab is first shown."""

    changed = Signal(object)
    """The user changed this document. It fires at most a few times a second, and before another is opened."""
    opened = Signal(object)
    """Another document, or None, is now shown."""

    left: QWidget
    """It gets the sidebar's margins."""
    middle: QWidget
    right: QWidget

    def document(self) -> Document | None:
        """The document as it now stands."""
        raise NotImplementedError

    def open(self, document: Any) -> None:
        """Show this document in place of the current one."""
        raise NotImplementedError

    def new(self) -> None:
        """Put the current document away, and show an empty one."""
        raise NotImplementedError

    def open_file(self) -> None:
        """Ask for a text or a transcript, and show it."""
        raise NotImplementedError

    def export(self, suffix: str) -> None:
        """Ask where, and save the document as ".docx" or ".pdf"."""
        raise NotImplementedError

    def flush(self) -> None:
        """Emit `changed` now for any edit that has not been announced."""
