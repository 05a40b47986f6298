"""The models on this PC, and those that can be had."""

from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QMessageBox, QProgressBar, QWidget

from widgets.controls import button, column, frame, label, named, row, scrolling
from widgets.form_dialog import Dialog


class ModelEntry(NamedTuple):
    name: str
    about: str
    licence: str
    size: int
    fits: bool
    state: str
    """ready, incomplete or offered."""


def size_in_words(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


class ModelsDialog(Dialog):
    get_asked = Signal(str)
    remove_asked = Signal(str)

    def __init__(self, parent: QWidget, folder: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Models"))
        self.starter = button("", role="primary")
        about = self.tr("A model fits stories and dialogues to your topic, and writes new ones. It runs on this PC.")
        self._invitation = frame(row(label(about, wrap=True), self.starter, margin=12), "message")
        self._invitation.layout().setStretch(0, 1)  # type: ignore[union-attr]
        self._for_ieps = ""
        self.doing = label()
        self.progress = named(QProgressBar(textVisible=False), self.tr("Progress"))
        self.stop = button(self.tr("Stop"))
        self._working = frame(row(column(self.doing, self.progress), self.stop, margin=12, spacing=16), "card")
        self._list = frame(column())
        self._holder = column(self._list, None)
        self.add = button(self.tr("Add from a file…"))
        where = label(self.tr("With no internet, add a .gguf file, or copy it into {0}").format(folder), "hint", True)
        where.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        buttons = row(self.add, None, button(self.tr("Close"), self.reject))
        parts = label(self.windowTitle(), "title"), self._invitation, self._working, scrolling(self._holder)
        self.setLayout(column(*parts, where, buttons, spacing=12, margin=20))
        self.set_busy(False)
        self.resize(740, 620)

    def show_models(
        self, installed: list[ModelEntry], offered: list[ModelEntry], starter_size: int, for_ieps: str
    ) -> None:
        """`starter_size` is what the starter set still lacks. `for_ieps` names the model to recommend for them."""
        self._for_ieps = for_ieps
        offered = sorted(offered, key=lambda entry: entry.name != for_ieps)
        self._invitation.setVisible(starter_size > 0)
        self.starter.setText(self.tr("Get the starter models ({0})").format(size_in_words(starter_size)))
        none = [] if installed else [label(self.tr("None yet. Drafts come from the library."), "hint")]
        here = label(self.tr("On this PC"), "heading"), *none, *map(self._card, installed)
        more = (label(self.tr("To download"), "heading"), *map(self._card, offered)) if offered else ()
        old, self._list = self._list, frame(column(*here, *more))
        self._list.setEnabled(old.isEnabled())
        self._holder.replaceWidget(old, self._list)
        old.setParent(None)
        old.deleteLater()

    def set_busy(self, busy: bool, stoppable: bool = False) -> None:
        self._working.setVisible(busy)
        self.stop.setVisible(stoppable)
        for control in (self.starter, self.add, self._list):
            control.setEnabled(not busy)

    def show_progress(self, doing: str, done: int, total: int) -> None:
        amount = self.tr("{0}: {1} of {2}").format(doing, size_in_words(done), size_in_words(total))
        self.doing.setText(amount if total else doing)
        # Thousandths, because a model's size in bytes overflows the bar.
        self.progress.setMaximum(1000 if total else 0)
        self.progress.setValue(1000 * done // total if total else 0)

    def _card(self, entry: ModelEntry) -> QFrame:
        facts = [size_in_words(entry.size), self.tr("Licence: {0}").format(entry.licence or self.tr("not stated"))]
        lines = [label(entry.about, wrap=True)] if entry.about else []
        if entry.state == "incomplete":
            lines.append(label(self.tr("Incomplete or damaged. Remove it, and copy or get it again."), "error"))
        elif entry.fits:
            facts.append(self.tr("Fits this PC's memory"))
        else:
            lines.append(label(self.tr("Too large for this PC's memory"), "error"))
        if entry.state == "offered":
            action = button(self.tr("Get"), lambda: self.get_asked.emit(entry.name))
        else:
            action = button(self.tr("Remove"), lambda: self._confirm_removal(entry.name))
        action.setAccessibleName(f"{action.text()} {entry.name}")
        head = row(label(entry.name, "heading"), None)
        if entry.name == self._for_ieps:
            head.insertWidget(1, label(self.tr("Recommended for IEP wording"), "badge"))
            why = self.tr("An IEP needs no writing model, but one that writes Chinese can reword it.")
            lines.append(label(why, wrap=True))
        words = column(head, *lines, label("  ·  ".join(facts), "hint", wrap=True), spacing=2)
        layout = row(words, action, margin=10)
        layout.setStretch(0, 1)
        return frame(layout, "card")

    def _confirm_removal(self, name: str) -> None:
        question = self.tr("Delete {0} from this PC? Your documents stay as they are.").format(name)
        answers = QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.Cancel
        box = QMessageBox(QMessageBox.Icon.Question, self.windowTitle(), question, answers, self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.accepted.connect(lambda: self.remove_asked.emit(name))
        box.finished.connect(box.deleteLater)
        box.open()
