"""What she asks for: the topic and the rest, with Write and Stop."""

import re
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from models.writing.requests import FEWEST_TURNS, LONGEST_STORY, LONGEST_TOPIC, MOST_TURNS, SHORTEST_STORY
from widgets.controls import button, choice_box, column, field, label, row


def listed(text: str) -> list[str]:
    """The entries of a typed list. Commas part them; with none, spaces do."""
    parts = re.split(r"[,，、;；\n]", text)
    return list(dict.fromkeys(part.strip() for part in (parts if len(parts) > 1 else text.split()) if part.strip()))


class RequestForm(QWidget):
    def __init__(self, dialogue: bool) -> None:
        super().__init__()
        self.topic = QLineEdit(maxLength=LONGEST_TOPIC)
        self.names = QLineEdit(maxLength=200)
        self.must_use = QLineEdit(maxLength=400)
        self.length = choice_box(self.tr("Length"))
        self.length.addItem(self.tr("Automatic"), None)
        self.grammar = choice_box(self.tr("Grammar focus"))
        self.model = choice_box(self.tr("Model"))
        self.write = button(self.tr("Write"), role="primary")
        self.write.setMinimumWidth(92)
        self.write.setToolTip(self.tr("Write drafts (Ctrl+Enter)"))
        self.stop = button(self.tr("Stop"))
        self.stop.setToolTip(self.tr("Stop writing (Esc)"))
        if dialogue:
            self.topic.setPlaceholderText(self.tr("e.g. buying fruit, or 買水果"))
            self.names.setPlaceholderText(self.tr("e.g. Amy, waiter"))
            self.must_use.setPlaceholderText(self.tr("e.g. cheap, kilo"))
            for turns in range(FEWEST_TURNS, MOST_TURNS + 1, 2):
                self.length.addItem(self.tr("{0} turns").format(turns), turns)
            second = row(
                field(self.tr("Names or roles"), self.names),
                field(self.tr("Must-use words"), self.must_use),
                field(self.tr("Grammar focus"), self.grammar),
            )
            self.setMinimumWidth(368)  # for the examples in three fields
            self.grammar.setMinimumContentsLength(3)
            self.grammar.view().setMinimumWidth(340)
        else:
            self.topic.setPlaceholderText(self.tr("Optional, e.g. a trip to camp"))
            self.names.setPlaceholderText(self.tr("e.g. Sam, Meg"))
            self.must_use.setPlaceholderText(self.tr("e.g. ship, shell"))
            for words in (SHORTEST_STORY, 60, 80, 100, 150, 200, LONGEST_STORY):
                self.length.addItem(self.tr("{0} words").format(words), words)
            second = row(field(self.tr("Names"), self.names), field(self.tr("Must-use words"), self.must_use))
        for index, share in enumerate((4, 4, 3)[: second.count()]):
            second.setStretch(index, share)
        first = row(field(self.tr("Topic"), self.topic), field(self.tr("Length"), self.length))
        first.setStretch(0, 5)
        first.setStretch(1, 2)
        actions = row(self.write, self.stop, None, label(self.tr("Model"), "hint"), self.model)
        actions.setStretch(4, 12)
        self.setLayout(column(first, second, actions, spacing=10))
        for line in (self.topic, self.names, self.must_use):
            line.returnPressed.connect(self.write.click)
        self.set_busy(False)

    def asked(self) -> dict[str, Any]:
        """The fields that both kinds of request share."""
        return {
            "topic": self.topic.text().strip(),
            "names": listed(self.names.text()),
            "must_use": listed(self.must_use.text()),
        }

    def set_busy(self, busy: bool) -> None:
        self.stop.setEnabled(busy)

    def set_grammar(self, points: dict[str, str]) -> None:
        """Offer these grammar points, by key."""
        chosen = self.grammar.currentData()
        self.grammar.clear()
        self.grammar.addItem(self.tr("None"), None)
        for key, name in points.items():
            self.grammar.addItem(name, key)
        self.grammar.setCurrentIndex(max(self.grammar.findData(chosen), 0))

    def set_models(self, names: list[str], chosen: str) -> None:
        self.model.clear()
        for name in names:
            self.model.addItem(name, name)
        self.model.addItem(self.tr("Library only"), "none")
        self.model.setCurrentIndex(self.model.findData(chosen))
