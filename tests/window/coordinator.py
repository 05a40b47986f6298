"""What a coordinator does and sees in the IEP tab."""

from pathlib import Path

from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QTextEdit,
)

from tests.window.teacher import PATIENT

INTERVIEW = Path(__file__).parents[1] / "cases" / "iep" / "03.txt"


def type_in(field, text):
    """Replace the field's text as an input method would."""
    field.setFocus()
    field.selectAll()
    event = QInputMethodEvent()
    event.setCommitString(text)
    QApplication.sendEvent(field, event)


def fill(field, text):
    if isinstance(field, QComboBox):
        field.setCurrentIndex(field.findText(text))
        field.activated.emit(field.currentIndex())
    else:
        type_in(field, text)
        field.commit()


def dialog_of(qtbot, desk, kind):
    def shown():
        return [each for each in desk.shell.findChildren(QDialog) if each.isVisible() and isinstance(each, kind)]

    qtbot.waitUntil(lambda: bool(shown()), timeout=PATIENT)
    return shown()[-1]


def open_card(qtbot, tab, section, row):
    tab.pane.show_section(section)
    qtbot.waitUntil(lambda: row in tab.pane.cards.views, timeout=PATIENT)
    view = tab.pane.cards.views[row]
    if not view.grids:
        view.toggle.click()
    return view


def need_about(tab, words):
    return next(each for each in tab.document().kept("need") if words in each.quote)


def all_text(desk):
    """Every word that any widget of the window holds, shown or not."""
    texts = [desk.shell.windowTitle()]
    texts += [each.text() for kind in (QLabel, QLineEdit) for each in desk.shell.findChildren(kind)]
    texts += [each.toPlainText() for kind in (QTextEdit, QPlainTextEdit) for each in desk.shell.findChildren(kind)]
    texts += [each.item(at).text() for each in desk.shell.findChildren(QListWidget) for at in range(each.count())]
    return "\n".join(texts)
