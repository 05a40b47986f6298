"""A walk through every tab and dialog of the window, and what can be wrong with each."""

import re

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QTabBar,
    QTabWidget,
    QTextEdit,
    QWidget,
)

from models.documents.finding import Finding
from models.errors import StudioError
from studio.store.keys import new_recovery_key
from studio.window.first_run import FirstRun
from studio.window.pages import Pages
from tests.window.coordinator import open_card
from tests.window.teacher import PATIENT, front_dialog, write
from widgets.iep.questions import FindingDialog, PupilDialog
from widgets.store.set_up_dialog import FolderPart, LoginPart, RecoveryPart, SetUpDialog

FIELDS = QLineEdit | QPlainTextEdit | QTextEdit
_INPUTS = FIELDS | QComboBox | QAbstractSpinBox | QAbstractItemView | QAbstractButton | QTabBar


def _refused_set_up(window):
    """At its tallest: on a PC with a keyring, and saying what is missing."""
    parts = LoginPart(keyring_works=True), RecoveryPart(new_recovery_key()), FolderPart()
    dialog = SetUpDialog(window, "IEP", "IEP", *parts)
    dialog.open()
    dialog.confirm.click()


def tour(qtbot, desk, backups):
    """Yields a name and the window or dialog that is in front."""

    def dialog(name, ask, inside=None):
        before = front_dialog()
        ask()
        qtbot.waitUntil(lambda: front_dialog() not in (None, before), timeout=PATIENT)
        shown = front_dialog()
        yield name, shown
        for tabs in shown.findChildren(QTabWidget):
            for index in range(1, tabs.count()):
                tabs.setCurrentIndex(index)
                yield f"{name}-{index}", shown
        if inside:
            yield from dialog(*inside(shown))
        shown.reject()

    yield from dialog("welcome", lambda: FirstRun(desk))
    for kind in ("story", "dialogue"):
        tab = desk.show(kind)
        yield f"{kind}-empty", desk.shell
        write(qtbot, tab)[0].use.click()
        tab.editor.text.appendPlainText("Amy: The giraffe had eaten everything.")
        qtbot.waitUntil(tab.editor.next_mark.isVisible, timeout=PATIENT)
        for index in range(tab.pane.tabs.count()):
            tab.pane.tabs.setCurrentIndex(index)
            yield f"{kind}-{index}", desk.shell
        for control in ("easier", "three_groups", "own_words", "activities"):
            yield from dialog(f"{kind}-{control}", getattr(tab.editor, control).click)
    yield from dialog("preview", tab.editor.preview.click)
    yield from dialog("class", tab.picker.edit_class.click, lambda shown: ("import", shown.import_words.click))
    yield from dialog("models", lambda: desk.models.set_up_asked.emit(False))
    yield from dialog("error", lambda: desk.report(StudioError("The text is too long for the model.")))
    yield from dialog("help", desk.shell.help_menu.actions()[0].trigger)
    my_documents, dialogue = desk.my_documents, tab.document().id
    qtbot.waitUntil(lambda: dialogue in [entry.id for entry in my_documents.entries], timeout=PATIENT)
    yield from dialog("documents", my_documents.show_dialog)
    yield from dialog("versions", lambda: my_documents.actions.versions(dialogue))
    yield from dialog("delete", lambda: my_documents.actions.delete(dialogue))
    yield from dialog("backup", my_documents.backups.back_up)
    tab = desk.show("iep")
    yield "iep-empty", desk.shell
    yield from dialog("set-up", my_documents.records.open)
    yield from dialog("set-up-refused", lambda: _refused_set_up(desk.shell))
    my_documents.store.vault.set_up("KEY", "passphrase")
    my_documents.automatic.choose(backups)
    my_documents.records.unlocked("")
    FirstRun(desk)
    front_dialog().choices["iep"].click()
    qtbot.waitUntil(lambda: tab.document() is not None and bool(tab.document().goals), timeout=PATIENT)
    sections = next(bar for bar in tab.pane.findChildren(QTabBar))
    for index in range(sections.count()):
        sections.setCurrentIndex(index)
        yield f"iep-{index}", desk.shell
    qtbot.waitUntil(lambda: bool(tab.pane.items), timeout=PATIENT)
    tab.pane.show_audit.click()
    yield "iep-audit", desk.shell
    tab.pane.show_audit.click()
    open_card(qtbot, tab, "goals", tab.document().goals[0].id)
    yield "iep-goal", desk.shell
    yield from dialog(
        "quote", lambda: FindingDialog(desk.shell, Finding(kind="need", quote="他寫字很慢。" * 70)).open()
    )
    yield from dialog("paste", tab.sources.paste)
    yield from dialog("finding", lambda: tab.findings.type_one("need"))
    yield from dialog("pupil", lambda: PupilDialog(desk.shell, ["宇軒", "宇翔"], "宇軒").open())
    yield from dialog("bank", tab.pane.bank.click, lambda shown: ("ladder", shown.new.click))
    yield from dialog("school-form", lambda: Pages(desk).school_form("", lambda _path: None))
    plan = tab.document().id
    qtbot.waitUntil(lambda: plan in [entry.id for entry in my_documents.entries], timeout=PATIENT)
    yield from dialog("delete-pupil", lambda: my_documents.actions.delete_pupil(plan))
    yield from dialog("hand-over", lambda: my_documents.actions.hand_over(plan))
    my_documents.records.close()
    yield from dialog("unlock", my_documents.records.open)


def laid_out(view):
    for _ in range(3):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        QApplication.processEvents()
    return [widget for widget in view.findChildren(QWidget) if widget.isVisible() and widget.window() is view]


def _cut_off_sideways(widget):
    parent = widget.parentWidget()
    while parent:
        place = QRect(widget.mapTo(parent, widget.rect().topLeft()), widget.size())
        if place.left() < 0 or place.right() > parent.width():
            return True
        parent = None if parent.isWindow() else parent.parentWidget()
    return False


def clipped(view, room=(1366, 768)):
    """The texts that have less room than they need."""
    found = [] if view.width() <= room[0] and view.height() <= room[1] else [f"the window is {view.size()}"]
    for widget in laid_out(view):
        if isinstance(widget, QLabel) and widget.wordWrap():
            short = widget.text() and widget.heightForWidth(widget.width()) > widget.height() + 1
        elif isinstance(widget, QLabel | QAbstractButton):
            short = widget.text() and widget.minimumSizeHint().width() > widget.width() + 1
        elif isinstance(widget, QTabBar):
            short = widget.sizeHint().width() > widget.width() + 1
        elif isinstance(widget, QLineEdit):
            short = widget.fontMetrics().horizontalAdvance(widget.placeholderText()) > widget.width() - 14
        elif isinstance(widget, QComboBox):
            short = widget.fontMetrics().horizontalAdvance(widget.currentText()) > widget.width() - 32
        else:
            continue
        if short or _cut_off_sideways(widget):
            found.append(_describe(widget))
    return found


def _describe(widget):
    return f"{type(widget).__name__} {widget.accessibleName()} {widget.property('text') or ''}"


def _controls(view):
    """What she works, without the parts that Qt builds a control from."""
    return [
        widget
        for widget in laid_out(view)
        if isinstance(widget, _INPUTS)
        and not isinstance(widget, QHeaderView)
        and not isinstance(widget.parentWidget(), _INPUTS)
    ]


def nameless(view):
    def name(control):
        if isinstance(control.parentWidget(), QTabWidget):
            return control.parentWidget().accessibleName()
        return control.accessibleName() or (isinstance(control, QAbstractButton) and re.search(r"\w", control.text()))

    return [_describe(control) for control in _controls(view) if not name(control)]


def _typed_in(control):
    return isinstance(control, FIELDS) and control.isEnabled() and not control.isReadOnly()


def out_of_reach(view):
    """The controls that pressing Tab never comes to. Arrow keys move among radio buttons."""
    view.activateWindow()
    wanted = {
        control: _describe(control)
        for control in _controls(view)
        if (_typed_in(control) if isinstance(control, FIELDS) else control.isEnabled())
        and not (isinstance(control, QRadioButton) and not control.isChecked())
    }
    for _ in range(len(view.findChildren(QWidget))):
        if not wanted:
            break
        QTest.keyClick(view.focusWidget() or view, Qt.Key.Key_Tab)
        wanted.pop(view.focusWidget(), None)
    return list(wanted.values())


def without_input_method(view):
    """The fields where Zhuyin does not end as a character. Qt turns input methods off for a hidden passphrase."""
    found = []
    for field in filter(_typed_in, _controls(view)):
        if isinstance(field, QLineEdit) and field.echoMode() != QLineEdit.EchoMode.Normal:
            continue
        commit = QInputMethodEvent()
        commit.setCommitString("妳")
        for event in (QInputMethodEvent("ㄋㄧˇ", []), commit):
            QApplication.sendEvent(field, event)
        text = field.text() if isinstance(field, QLineEdit) else field.toPlainText()
        if text.count("妳") != 1 or "ㄋ" in text or not field.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled):
            found.append(_describe(field))
        QTest.keyClick(field, Qt.Key.Key_Backspace)
    return found
