"""The activities to print, and how the page is set."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from models.documents.sheet import DIALOGUE_ACTIVITIES, STORY_ACTIVITIES, Part, Sheet
from widgets.controls import choice_box, column, field, label, row

TYPE_SIZES = (10, 11, 12, 13, 14, 16, 18, 20, 22, 24, 28, 32, 36)


class SheetOptions(QWidget):
    changed = Signal()

    def __init__(self, sheet: Sheet, is_story: bool) -> None:
        super().__init__()
        self.part_names: dict[Part, str] = {
            "warm_up": self.tr("Warm-up words"),
            "glossary": self.tr("Glossed words"),
            "patterns": self.tr("Key patterns"),
            "questions": self.tr("Questions"),
            "ordering": self.tr("Ordering"),
            "gaps": self.tr("Gap-fill"),
            "hunt": self.tr("Word hunt"),
            "completion": self.tr("Complete the dialogue"),
            "dictation": self.tr("Dictation"),
            "roll": self.tr("Roll and read"),
            "cards": self.tr("Role cards"),
            "booklet": self.tr("Fold-up booklet"),
        }
        offered = STORY_ACTIVITIES if is_story else DIALOGUE_ACTIVITIES
        self.activities = {part: self._tick(self.part_names[part], part in sheet.activities) for part in offered}
        ticks = {
            "bold_pattern": self.tr("Pattern in bold"),
            "word_counts": self.tr("Running word counts"),
            "drawing_box": self.tr("Drawing box"),
        }
        self.ticks = {name: self._tick(text, getattr(sheet, name)) for name, text in ticks.items() if is_story}
        spacings = {1.2: self.tr("Tight"), 1.5: self.tr("Normal"), 2.0: self.tr("Double"), 2.5: self.tr("Wide")}
        self.boxes = {
            "paper": self._box(self.tr("Paper"), {"A4": "A4", "Letter": self.tr("Letter")}, sheet.paper),
            "type_size": self._box(self.tr("Type size"), {size: str(size) for size in TYPE_SIZES}, sheet.type_size),
            "spacing": self._box(self.tr("Line spacing"), spacings, sheet.spacing),
        }
        if not is_story:
            scripts = {"traditional": "繁體中文", "simplified": "简体中文"}
            self.boxes["script"] = self._box(self.tr("Chinese"), scripts, sheet.script)
        fields = [field(box.accessibleName(), box) for box in self.boxes.values()]
        activities = label(self.tr("Activities"), "heading"), *self.activities.values()
        ticked = column(label(self.tr("Page"), "heading"), *self.ticks.values(), spacing=4)
        page = column(ticked, row(*fields[:2]), row(*fields[2:]))
        self.setLayout(column(column(*activities, spacing=4), page, None, spacing=12))

    def _tick(self, text: str, ticked: bool) -> QCheckBox:
        tick = QCheckBox(text)
        tick.setChecked(ticked)
        tick.toggled.connect(self.changed)
        return tick

    def _box(self, name: str, choices: dict, current: object) -> QComboBox:
        box = choice_box(name)
        choices = {None: self.tr("Automatic"), **choices}
        for value, text in (choices | {current: choices.get(current, str(current))}).items():
            box.addItem(text, value)
            if value == current:
                box.setCurrentIndex(box.count() - 1)
        box.currentIndexChanged.connect(self.changed)
        return box

    def applied_to(self, sheet: Sheet) -> Sheet:
        options: dict[str, object] = {name: box.currentData() for name, box in self.boxes.items()}
        options |= {name: tick.isChecked() for name, tick in self.ticks.items()}
        options["activities"] = [part for part, tick in self.activities.items() if tick.isChecked()]
        return sheet.model_copy(update=options)
