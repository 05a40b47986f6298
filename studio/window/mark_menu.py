"""The editor's right-click menu: what can be done about a mark."""

from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction, QActionGroup, QTextBlock, QTextCursor
from PySide6.QtWidgets import QMenu

from models.checking import Checker, Flag
from models.documents.classroom import Classroom
from models.tokens import plain
from studio.jobs import Job
from studio.window.desk import Desk
from studio.window.editing import Editing
from studio.window.kinds import Kind
from studio.window.reworking import Reworking
from studio.writing import fitting_replacements
from widgets.editor import Editor
from widgets.marked_text import MarkedText
from widgets.marks import Mark, stretch, utf16_length

MOST_REPLACEMENTS = 6


def _replacements(checker: Checker, line: str, flag: Flag) -> list[str]:
    from models.suggestions import replacements

    return replacements(checker, line, flag)


class MarkMenu(QObject):
    def __init__(self, desk: Desk, kind: Kind, editor: Editor, editing: Editing, reworking: Reworking) -> None:
        super().__init__(editor)
        self._desk, self._kind, self._editor, self._editing, self._reworking = desk, kind, editor, editing, reworking
        self._looking: Job | None = None
        for field in editor.fields:
            field.menu_asked.connect(partial(self._open, field))
            field.textChanged.connect(lambda: desk.marking.cancel(self._looking))

    def _open(self, field: MarkedText, cursor: QTextCursor, place: QPoint) -> None:
        block, mark = cursor.block(), field.mark_at(cursor)
        self._desk.marking.cancel(self._looking)
        if mark and (checker := self._editing.checker):
            show = partial(self._show_for_mark, field, block, block.text(), mark, place)
            self._looking = self._desk.marking.call(_replacements, checker, block.text(), mark.flag, on_result=show)
        else:
            menu = field.createStandardContextMenu()
            menu.addSeparator()
            self._pop_up(menu, field, block, place)

    def _pop_up(self, menu: QMenu, field: MarkedText, block: QTextBlock, place: QPoint) -> None:
        if field is self._editor.text and block.text().strip():
            menu.addAction(self.tr("Rewrite this line"), lambda: self._reworking.rewrite(block))
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # The line that the menu is about may be gone.
        field.textChanged.connect(menu.close)
        menu.popup(place)

    def _show_for_mark(
        self, field: MarkedText, block: QTextBlock, line: str, mark: Mark, place: QPoint, words: list[str]
    ) -> None:
        from models.suggestions import swap

        def put(offer: QAction) -> None:
            start, end, text = swap(line, mark.flag, offer.text())
            stretch(block, utf16_length(line[:start]), utf16_length(line[:end])).insertText(text)

        menu = QMenu(field)
        for reason in self._kind.explain(mark.flag).splitlines():
            menu.addAction(reason.replace("&", "&&")).setEnabled(False)
        menu.addSeparator()
        offers = QActionGroup(menu)
        offers.triggered.connect(put)
        menu.addActions([offers.addAction(word) for word in words[:MOST_REPLACEMENTS]])
        menu.addSeparator()
        if not mark.grammar:
            self._offer_allowing(menu, plain(mark.flag.text))
        if len(words) > 1 and self._desk.models.chosen:
            self._ask_model(menu, offers.actions(), line, mark.flag)
        self._pop_up(menu, field, block, place)

    def _ask_model(self, menu: QMenu, offers: list[QAction], line: str, flag: Flag) -> None:
        """The dictionary's order shows at once. The model's follows, unless she is already choosing."""

        def reorder(words: list[str]) -> None:
            if menu.activeAction() not in offers:
                for offer, word in zip(offers, words, strict=False):
                    offer.setText(word)

        arguments = self._editing.document(), self._editing.classroom, line, flag
        # Should the model fail, the dictionary's order stands.
        job = self._desk.jobs.run(fitting_replacements, *arguments, on_result=reorder, on_error=lambda _error: None)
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
