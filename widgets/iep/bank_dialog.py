"""Searching the goal bank, and writing a ladder of her own."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from models.documents.ladders import Ladder
from models.iep.cards import Entry, domain_choices
from models.iep.own_ladders import ladder_fields, method_choices, stage_choices
from widgets.controls import button, choice_box, column, frame, label, named, row, scrolling
from widgets.form_dialog import FormDialog
from widgets.iep.entries import EntryGrid
from widgets.iep.questions import SubmittingDialog


class BankDialog(FormDialog):
    def __init__(self, parent: QWidget, need: str) -> None:
        """`need` is what the ladder is to answer, if she came from one."""
        super().__init__(
            parent, self.tr("Goal bank"), self.tr("Use this ladder") if need else self.tr("Add to the plan")
        )
        self.ladders: list[Ladder] = []
        self.search = named(QLineEdit(clearButtonEnabled=True), self.tr("Search the bank"))
        self.search.setPlaceholderText(self.tr("Search the bank, such as {0}").format("輪流"))
        self.domain = choice_box(self.tr("Domain"))
        for key, name in domain_choices().items():
            self.domain.addItem(name or self.tr("Every domain"), key or None)
        self.count = label(role="hint")
        self.list = named(QListWidget(), self.tr("Goal ladders"))
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.annual, self.steps = label(role="heading", wrap=True), label(wrap=True)
        self.new = button(self.tr("New ladder…"), role="quiet")
        self.edit = button(self.tr("Edit…"), role="quiet")
        self.forget = button(self.tr("Delete my ladder"), role="quiet")
        for at, control in enumerate((self.new, self.edit, self.forget)):
            self.buttons.insertWidget(at, control)
        asking = row(self.search, self.domain)
        asking.setStretch(0, 1)
        both = row(self.list, frame(column(self.annual, self.steps, None, margin=14), "card"), spacing=12)
        both.setStretch(0, 1)
        both.setStretch(1, 1)
        self.fill(*[label(self.tr("For the need: {0}").format(need), wrap=True)] * bool(need), asking, self.count, both)
        self.resize(860, 560)
        self.list.doubleClicked.connect(self.confirm.click)
        self.search.setFocus()

    @property
    def ladder(self) -> Ladder | None:
        return self.ladders[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def show_ladders(self, ladders: list[Ladder], own: set[str], suggested: bool) -> None:
        self.list.clear()
        self.ladders = ladders
        mine = self.tr("{0} · yours")
        self.list.addItems([(mine if each.id in own else "{0}").format(each.need) for each in ladders])
        closest = self.tr("The closest ladders. Search to see the others.")
        self.count.setText(closest if suggested else self.tr("Ladders: {0}").format(len(ladders)))
        self.list.setCurrentRow(0)

    def show_steps(self, steps: list[str], is_own: bool) -> None:
        ladder = self.ladder
        self.annual.setText((ladder.annual or self.tr("A service answers this need.")) if ladder else "")
        self.steps.setText("\n\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1)))
        self.forget.setVisible(is_own)
        for control in (self.confirm, self.edit):
            control.setEnabled(ladder is not None)


class LadderDialog(SubmittingDialog):
    def __init__(self, parent: QWidget, ladder: Ladder) -> None:
        super().__init__(parent, self.tr("A ladder of your own"), self.tr("Save"))
        values = ladder_fields(ladder)
        domains = {key: name for key, name in domain_choices().items() if key}
        texts = (
            ("need", self.tr("The need that it answers"), 3, ""),
            ("keys", self.tr("Words that name the need, with spaces between"), 3, "如：輪流 排隊 插隊"),
            ("annual", self.tr("Annual goal"), 6, ""),
            ("step1", self.tr("Step 1"), 6, "如：進行桌遊時，能~等待輪到自己"),
            ("step2", self.tr("Step 2"), 6, ""),
            ("step3", self.tr("Step 3"), 6, ""),
            ("area", self.tr("Subject or area"), 3, ""),
            ("measure", self.tr("Measure: unit, direction, furthest target, name"), 3, "如：分鐘↑20 持續專注"),
        )
        self.grid = EntryGrid(
            [
                Entry("", "domain", self.tr("Domain"), ladder.domain, 2, "choice", domains),
                Entry("", "stages", self.tr("Ages"), ladder.stages, 2, "choice", stage_choices(ladder.stages)),
                Entry("", "method", self.tr("Assessed by"), ladder.method, 2, "choice", method_choices()),
                *(Entry("", name, words, values[name], span, hint=hint) for name, words, span, hint in texts),
            ]
        )
        advice = self.tr(
            "Write ~ where the help should fade from step to step. Criteria and dates come from each pupil's plan. "
            "Your ladders are not encrypted, so leave out anything about a pupil."
        )
        self.fill(scrolling(column(self.grid, None)), label(advice, "hint", wrap=True))
        self.setMinimumWidth(720)
        self.resize(720, 600)
