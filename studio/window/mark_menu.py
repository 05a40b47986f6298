"""The editor's right-click menu: what can be done about a mark."""

from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction, QTextBlock, QTextCursor
from PySide6.QtWidgets import QMenu

from models.documents.classroom import Classroom
from models.tokens import plain
from studio.window.desk import Desk
from studio.window.editing import Editing
from studio.window.kinds import Kind
from studio.window.reworking import Reworking
from studio.writing import fitting_replacements
from widgets.editor import Editor
from widgets.marked_text import MarkedText
from widgets.marks import Mark, stretch, utf16_length

MOST_REPLACEMENTS = 6


def _literal(text: str) -> str:
    return text.replace("&", "&&")


class MarkMenu(QObject):
    def __init__(self, desk: Desk, kind: Kind, editor: Editor, editing: Editing, reworking: Reworking) -> None:
        super().__init__(editor)
        self._desk, self._kind, self._editor, self._editing, self._reworking = desk, kind, editor, editing, reworking
        for field in editor.fields:
            field.menu_asked.connect(partial(self._show, field))

    def _show(self, field: MarkedText, cursor: QTextCursor, place: QPoint) -> None:
        menu = QMenu(field)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        block, mark = cursor.block(), field.mark_at(cursor)
        if mark:
            for line in self._kind.explain(mark.flag).splitlines():
                menu.addAction(_literal(line)).setEnabled(False)
            menu.addSeparator()
            self._offer_replacements(menu, block, mark)
        if mark and not mark.grammar:
            self._offer_allowing(menu, plain(mark.flag.text))
        if field is self._editor.text and block.text().strip():
            menu.addAction(self.tr("Rewrite this line"), lambda: self._reworking.rewrite(block))
            menu.addSeparator()
        standard = field.createStandardContextMenu()
        standard.setParent(menu, standard.windowFlags())
        menu.addActions(standard.actions())
        menu.popup(place)

    def _offer_replacements(self, menu: QMenu, block: QTextBlock, mark: Mark) -> None:
        """The dictionary answers at once. The model's better order follows, unless she is already choosing."""
        from models.suggestions import replacements, swap

        editing, line = self._editing, block.text()
        shown = [menu.addAction(self.tr("Looking for other words…"))]
        shown[0].setEnabled(False)
        end = menu.addSeparator()

        def put(word: str) -> None:
            start, stop, text = swap(line, mark.flag, word)
            stretch(block, utf16_length(line[:start]), utf16_length(line[:stop])).insertText(text)

        def offer(words: list[str]) -> None:
            if menu.activeAction() and shown[0].isEnabled():
                return
            while shown:
                menu.removeAction(shown.pop())
            for other in words[:MOST_REPLACEMENTS]:
                shown.append(QAction(_literal(other), menu))
                shown[-1].triggered.connect(lambda _=False, word=other: put(word))
            if not shown:
                shown.append(QAction(self.tr("No replacement to offer"), menu, enabled=False))
            menu.insertActions(end, shown)

        def offer_fitting(words: list[str]) -> None:
            if words:
                self._desk.marking.cancel(jobs[0])
                offer(words)

        jobs = [self._desk.marking.call(replacements, editing.checker, line, mark.flag, on_result=offer)]
        if self._desk.models.chosen and not mark.grammar:
            args = (editing.document(), editing.classroom, line, mark.flag)
            # Should the model fail, the dictionary's words stand.
            jobs.append(
                self._desk.jobs.run(fitting_replacements, *args, on_result=offer_fitting, on_error=lambda _error: None)
            )
        for job in jobs:
            menu.aboutToHide.connect(partial(self._desk.jobs.cancel, job))

    def _offer_allowing(self, menu: QMenu, word: str) -> None:
        document, amend = self._editing.document(), self._editing.amend
        menu.addAction(self.tr("Allow “{0}” for this class").format(word), lambda: self._allow(word))
        menu.addAction(
            self.tr("Teach “{0}” first, for this text only").format(word),
            lambda: amend(preteach=[*document.preteach, word]),
        )
        if word[0].isupper():
            name = word.removesuffix("'s")
            menu.addAction(self.tr("“{0}” is a name").format(name), lambda: amend(names=[*document.names, name]))
        menu.addSeparator()

    def _allow(self, word: str) -> None:
        classroom = self._kind.allowed(self._editing.classroom or Classroom(title=self.tr("My class")), word)
        self._desk.classes.put(classroom)
        self._editing.aim(self._editing.audience, classroom.id)
        self._editing.amend()
        self._editor.notice.say(self.tr("“{0}” is now allowed for {1}.").format(word, classroom.title))
