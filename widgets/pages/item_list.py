"""The items of a sheet, to edit, remove or bring back."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from models.documents.sheet import Item, Part
from widgets.controls import button, column, field, label, row

_NO_PROMPT = ("dictation", "completion")
_NO_ANSWER = ("warm_up", "ordering", "roll")


class ItemList(QWidget):
    item_changed = Signal(Item)

    def __init__(self, part_names: dict[Part, str]) -> None:
        super().__init__()
        self._part_names = part_names
        self._items: list[Item | None] = []
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setAccessibleName(self.tr("Items"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._show_current)
        self.prompt, self.answer, self.wrong = (QLineEdit(maxLength=400) for _ in range(3))
        for line in (self.prompt, self.answer, self.wrong):
            line.textEdited.connect(self._edit)
        self.remove = button(self.tr("Remove"), lambda: self._set(state="removed"))
        self.restore = button(self.tr("Undo my change"), lambda: self._set(state="made"))
        answers = row(
            field(self.tr("Answer"), self.answer), field(self.tr("Wrong choices, with / between"), self.wrong)
        )
        heading = label(self.tr("Items"), "heading")
        prompt = field(self.tr("The pupil reads"), self.prompt)
        self.setLayout(column(heading, self.list, prompt, answers, row(self.remove, self.restore, None)))
        self._show_current()

    @property
    def current(self) -> Item | None:
        return self._items[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def show_items(self, parts: list[Part], items: list[tuple[Item, list[str]]]) -> None:
        """Each item comes with the words in it that the class cannot read."""
        was, scrolled = self.current, self.list.verticalScrollBar().value()
        self.list.blockSignals(True)
        self.list.clear()
        self._items = []
        for part in parts:
            own = [(item, marked) for item, marked in items if item.part == part]
            self._add(self._part_names[part], None, bold=True)
            for item, marked in own:
                self._add(self._describe(item, marked), item)
            if not own:
                self._add(self.tr("This text gives no item with only one right answer."), None)
        same = (n for n, item in enumerate(self._items) if item and was and item.identity == was.identity)
        self.list.setCurrentRow(next(same, -1))
        self.list.blockSignals(False)
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)
        self._show_current(typing=bool(self.current and self.current.state == "edited"))

    def _add(self, text: str, item: Item | None, bold: bool = False) -> None:
        entry = QListWidgetItem(text, self.list)
        font = entry.font()
        font.setBold(bold)
        font.setStrikeOut(bool(item and item.state == "removed"))
        entry.setFont(font)
        if not item:
            entry.setFlags(Qt.ItemFlag.ItemIsEnabled if bold else Qt.ItemFlag.NoItemFlags)
        self._items.append(item)

    def _describe(self, item: Item, marked: list[str]) -> str:
        lines = ["  →  ".join(filter(None, (item.prompt, item.answer)))]
        if item.state == "edited":
            lines[0] += "  " + self.tr("(edited)")
            if item.stale:
                lines.append("⚠ " + self.tr("Out of date: the text no longer has “{0}”").format(item.source))
        if marked:
            lines.append("⚠ " + self.tr("The class cannot read: {0}").format(", ".join(marked)))
        return "\n".join(lines)

    def _show_current(self, _row: int = 0, typing: bool = False) -> None:
        item = self.current
        kept = item is not None and item.state != "removed"
        self.prompt.setEnabled(kept and item is not None and item.part not in _NO_PROMPT)
        self.answer.setEnabled(kept and item is not None and item.part not in _NO_ANSWER)
        self.wrong.setEnabled(kept and item is not None and item.part == "questions")
        self.remove.setEnabled(kept)
        self.restore.setEnabled(item is not None and item.state != "made")
        if not typing:
            self.prompt.setText(item.prompt if item else "")
            self.answer.setText(item.answer if item else "")
            self.wrong.setText(" / ".join(item.wrong) if item else "")

    def _edit(self) -> None:
        wrong = [choice.strip() for choice in self.wrong.text().split("/") if choice.strip()]
        self._set(state="edited", prompt=self.prompt.text().strip(), answer=self.answer.text().strip(), wrong=wrong)

    def _set(self, **fields: object) -> None:
        if self.current:
            changed = self._items[self.list.currentRow()] = self.current.model_copy(update=fields)
            self.item_changed.emit(changed)
