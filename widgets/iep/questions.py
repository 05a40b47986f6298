"""The IEP tab's small dialogs."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QPlainTextEdit, QRadioButton, QWidget

from models.documents.finding import Finding
from models.iep.cards import Entry, domain_choices
from widgets.controls import Part, column, frame, label, named, scrolling
from widgets.form_dialog import FormDialog
from widgets.iep.entries import EntryGrid
from widgets.iep.marks import kind_names

_AROUND_THE_FIELDS = 170
"""The height of a dialog's title and buttons, and room for a field to grow."""


class SubmittingDialog(FormDialog):
    """It stays open, with all that she typed, until whoever hears `submitted` accepts it."""

    submitted = Signal()

    def __init__(self, parent: QWidget, title: str, accept: str) -> None:
        super().__init__(parent, title, accept)
        self.problem = label(role="error", wrap=True)
        self.confirm.clicked.disconnect()
        self.confirm.clicked.connect(self.submitted)
        self.setMinimumWidth(560)

    def fill(self, *parts: Part) -> None:
        super().fill(*parts, self.problem)


class PasteDialog(SubmittingDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, self.tr("Paste a transcript"), self.tr("Add"))
        self.text = named(QPlainTextEdit(tabChangesFocus=True), self.tr("Transcript"))
        self.text.setPlaceholderText(self.tr("Paste or type the interview here, with or without speakers' names."))
        self.text.setMinimumHeight(280)
        self.fill(self.text)
        self.text.setFocus()


class PupilDialog(FormDialog):
    def __init__(self, parent: QWidget, names: list[str], own: str) -> None:
        """`own` is the pupil of the plan that is open, if it has one."""
        super().__init__(parent, self.tr("Whose plan is this?"), self.tr("Draft the plan"))
        self._names = names
        self.choices = QButtonGroup(self)
        for at, name in enumerate(names):
            words = self.tr("{0}: add it to the open plan") if name == own else self.tr("{0}: begin a new plan")
            self.choices.addButton(QRadioButton((words if own else "{0}").format(name.replace("&", "&&"))), at)
        why = (
            self.tr("The transcript names another pupil than the one whose plan is open.")
            if own
            else self.tr("More than one pupil is discussed. Only what is said of the one you choose is drafted.")
        )
        self.fill(label(why, wrap=True), column(*self.choices.buttons()))
        self.setMinimumWidth(420)
        self.confirm.setEnabled(False)
        self.choices.idToggled.connect(lambda: self.confirm.setEnabled(True))

    @property
    def name(self) -> str:
        return self._names[self.choices.checkedId()]


class FindingDialog(SubmittingDialog):
    def __init__(self, parent: QWidget, finding: Finding) -> None:
        title = self.tr("Edit the finding") if finding.summary else self.tr("Type a finding, a score or a baseline")
        super().__init__(parent, title, self.tr("Confirm"))
        self.grid = EntryGrid(
            [
                Entry("", "kind", self.tr("Kind"), finding.kind, 3, "choice", kind_names()),
                Entry("", "domain", self.tr("Domain"), finding.domain or "", 3, "choice", domain_choices()),
                Entry("", "summary", self.tr("What the form says"), finding.summary, hint="如：朗讀速度慢，常跳字漏行"),
                Entry("", "baseline", self.tr("Baseline or score"), finding.baseline or "", hint="如：每分鐘45字"),
                Entry("", "source", self.tr("Source"), finding.source, 3, hint="如：課堂觀察、識字量評估測驗"),
                Entry("", "date", self.tr("Date"), finding.date, 3),
            ]
        )
        quote = [frame(column(label(f"「{finding.quote[:400]}」", wrap=True), margin=10), "message")]
        body = column(*quote * bool(finding.quote), self.grid, None, spacing=12)
        self.fill(scrolling(body))
        self.resize(560, max(body.totalHeightForWidth(500), body.totalSizeHint().height()) + _AROUND_THE_FIELDS)
        self.grid.fields["", "summary"].setFocus()
