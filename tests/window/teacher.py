"""What a teacher does and sees in the Story and Dialogue tabs."""

from PySide6.QtCore import QMimeData, QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from widgets.marks import stretch

PATIENT = 120_000


def pick(workspace, search):
    workspace.picker.search.setText(search)
    workspace.picker.list.setCurrentRow(0)


def paste(field, text, html=""):
    data = QMimeData()
    data.setText(text)
    if html:
        data.setHtml(html)
    field.insertFromMimeData(data)


def marked(field, grammar=False):
    """The text that Qt itself finds under each mark."""
    blocks = map(field.document().findBlockByNumber, range(field.blockCount()))
    return [
        stretch(block, mark.start, mark.end).selectedText()
        for block in blocks
        for mark in field.marks(block)
        if mark.grammar == grammar
    ]


def settle(qtbot, workspace):
    qtbot.waitUntil(lambda: workspace.editing.checker is not None, timeout=PATIENT)


def point_at(field, word) -> QPoint:
    return next(box.center().toPoint() for mark, box in field.marks_in_view() if mark.flag.text == word)


def right_click(qtbot, field, point):
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, field.viewport().mapToGlobal(point))
    QApplication.sendEvent(field.viewport(), event)
    qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not None, timeout=PATIENT)
    return QApplication.activePopupWidget()


def choose(menu, words):
    action = next(action for action in menu.actions() if action.isEnabled() and action.text().startswith(words))
    menu.hide()
    action.trigger()


def write(qtbot, workspace):
    workspace.pane.form.write.click()
    return drafts(qtbot, workspace)


def drafts(qtbot, workspace):
    qtbot.waitUntil(lambda: not workspace.drafting.busy, timeout=PATIENT)
    return workspace.pane.drafts.cards


def front_dialog():
    return QApplication.activeModalWidget()
