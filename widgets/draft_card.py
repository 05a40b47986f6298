"""One draft, marked, with its few scores."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from models.checking import Checker, Flag
from models.documents.text import Story
from models.writing.requests import Draft
from widgets.controls import button, column, label, row
from widgets.language import translated
from widgets.marked_text import MarkedPassage
from widgets.notice import Notice


def percent(share: float) -> str:
    """Rounded, but never up to 100% while a word is marked."""
    return f"{min(round(share * 100), 100 if share >= 1 else 99)}%"


class DraftCard(QFrame):
    used = Signal(object)
    offer_accepted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.draft: Draft | None = None
        self.origin = label(role="badge")
        self.maker = label(role="hint")
        self.title = MarkedPassage(self.tr("Draft title"), 12, bold=True)
        self.text = MarkedPassage(self.tr("Draft text"), 11)
        self.note = Notice("note")
        self.scores = label(role="hint", wrap=True)
        self.details = label(role="hint", wrap=True)
        self.more = button(self.tr("More"), role="quiet")
        self.more.setAccessibleName(self.tr("Show the other scores"))
        self.more.setCheckable(True)
        self.more.toggled.connect(self.details.setVisible)
        self.use = button(self.tr("Use this"), lambda: self.used.emit(self.draft), "primary")
        for passage in (self.title, self.text):
            passage.setReadOnly(True)
        self.title.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # The button is at the top, so that a long draft can be taken without scrolling.
        head = row(self.origin, self.maker, None, self.use)
        head.setAlignment(self.origin, Qt.AlignmentFlag.AlignVCenter)
        foot = row(self.scores, self.more)
        foot.setStretch(0, 1)
        self.setLayout(
            column(head, self.note, column(self.title, self.text, spacing=0), foot, self.details, spacing=6, margin=12)
        )
        self.details.hide()
        self.more.hide()
        self.use.setEnabled(False)
        self.show_waiting(loading=False)

    def show_waiting(self, loading: bool) -> None:
        self.origin.setText(self.tr("Loading the model…") if loading else self.tr("Writing…"))

    def follow(self, before: QWidget) -> None:
        """Take the place after this control in the order of the Tab key."""
        for control in (self.use, self.note.action, self.text, self.more):
            self.setTabOrder(before, control)
            before = control

    def set_checker(self, checker: Checker, explain: Callable[[Flag], str]) -> None:
        self.title.set_checker(checker, explain)
        self.text.set_checker(checker, explain)

    def show_text(self, title: str, text: str) -> None:
        self.title.setPlainText(title)
        self.title.setVisible(bool(title))
        self.text.setPlainText(text)

    def show_draft(self, draft: Draft, heading: str = "") -> None:
        """`heading` stands in place of where the draft came from."""
        self.draft, document = draft, draft.document
        self.show_text(document.title, document.text)
        origins = {
            "library": self.tr("From the library"),
            "free": self.tr("Freely written"),
            "practice": self.tr("Word practice"),
        }
        self.origin.setText(heading or origins[draft.origin])
        self.maker.setText(self.tr("with a model") if document.model else self.tr("without a model"))
        self.maker.setToolTip(document.model or "")
        in_level = self.tr("{0} decodable") if isinstance(document, Story) else self.tr("{0} in level")
        scores = [in_level.format(percent(draft.in_level)), self.tr("{0} words").format(draft.words)]
        if isinstance(document, Story) or draft.target_words:
            scores.insert(1, self.tr("{0} target words").format(draft.target_words))
        self.scores.setText("  ·  ".join(scores) if draft.words else "")
        self.details.setText("\n".join(": ".join(map(translated, detail)) for detail in draft.details.items()))
        self.more.setVisible(bool(draft.details))
        self.use.setEnabled(True)
        notes = [translated(draft.note)] if draft.note else []
        if document.preteach:
            notes.append(self.tr("Teach first: {0}").format(", ".join(document.preteach)))
        if draft.offered:
            notes.append(self.tr("Words that would carry the topic: {0}").format(", ".join(draft.offered)))
        self.note.hide()
        if notes:
            action = self.tr("Use these words") if draft.offered else ""
            self.note.say("\n".join(notes), action, lambda: self.offer_accepted.emit(draft), closable=False)
