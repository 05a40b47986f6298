"""Short dialogs: a question, a secret to type, and a new passphrase."""

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from widgets.controls import Part, column, field, label, show_or_hide
from widgets.form_dialog import FormDialog

SHORTEST_PASSPHRASE = 8


def _hidden_line() -> QLineEdit:
    return QLineEdit(echoMode=QLineEdit.EchoMode.Password)


class _Fitted(FormDialog):
    """As tall as its wrapped words need, which Qt does not work out for a window."""

    WIDTH = 540

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.LayoutRequest) and (layout := self.layout()):
            width = max(self.WIDTH, layout.totalMinimumSize().width())
            self.setFixedSize(width, layout.totalHeightForWidth(width))
        return super().event(event)


class Question(_Fitted):
    def __init__(self, parent: QWidget, title: str, words: str, accept: str, *parts: Part) -> None:
        super().__init__(parent, title, accept)
        self.words = label(words, wrap=True)
        self.fill(self.words, *parts)


class GraveQuestion(Question):
    """For what cannot be undone: she must tick a box first."""

    def __init__(self, parent: QWidget, title: str, words: str, accept: str, promise: str) -> None:
        also, promised = QCheckBox(), QCheckBox(promise)
        super().__init__(parent, title, words, accept, also, promised)
        self.also, self.promised = also, promised
        also.hide()
        self.confirm.setEnabled(False)
        promised.toggled.connect(self.confirm.setEnabled)

    def offer(self, more: str) -> None:
        self.also.setText(more)
        self.also.show()


class CheckedDialog(_Fitted):
    """It stays open while her answer is tried, so that a wrong one costs no retyping."""

    submitted = Signal()

    def __init__(self, parent: QWidget, title: str, accept: str) -> None:
        super().__init__(parent, title, accept)
        self.problem = label(role="error", wrap=True)
        self.problem.hide()

    def missing(self) -> str:
        """What she must still do, if anything."""
        return ""

    def accept(self) -> None:
        self.refuse(self.missing())
        if not self.problem.text():
            self.confirm.setEnabled(False)
            self.submitted.emit()

    def refuse(self, sentence: str) -> None:
        show_or_hide(self.problem, sentence)
        self.confirm.setEnabled(True)

    def succeed(self) -> None:
        super().accept()


class SecretDialog(CheckedDialog):
    def __init__(self, parent: QWidget, title: str, words: str, name: str) -> None:
        super().__init__(parent, title, self.tr("Open"))
        self.secret = _hidden_line()
        shown = QCheckBox(self.tr("Show what I type"))
        modes = QLineEdit.EchoMode
        shown.toggled.connect(lambda on: self.secret.setEchoMode(modes.Normal if on else modes.Password))
        self.words = label(words, wrap=True)
        self.fill(self.words, field(name, self.secret), shown, self.problem)
        self.secret.setFocus()

    def missing(self) -> str:
        return "" if self.secret.text().strip() else self.tr("Type it first.")


class NewPassphrase(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.first, self.again = _hidden_line(), _hidden_line()
        name = self.tr("Passphrase, {0} characters or more").format(SHORTEST_PASSPHRASE)
        self.setLayout(column(field(name, self.first), field(self.tr("The same again"), self.again), spacing=4))

    def text(self) -> str:
        return self.first.text().strip()

    def missing(self) -> str:
        if len(self.text()) < SHORTEST_PASSPHRASE:
            return self.tr("The passphrase needs at least {0} characters.").format(SHORTEST_PASSPHRASE)
        return "" if self.first.text() == self.again.text() else self.tr("The two passphrases differ.")


class FilePassphraseDialog(CheckedDialog):
    def __init__(self, parent: QWidget, title: str, words: str) -> None:
        super().__init__(parent, title, self.tr("Choose where…"))
        self.passphrase = NewPassphrase()
        self.fill(label(words, wrap=True), self.passphrase, self.problem)
        self.passphrase.first.setFocus()

    def missing(self) -> str:
        return self.passphrase.missing()
