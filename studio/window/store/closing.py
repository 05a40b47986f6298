"""Before the window closes or the PC shuts down: save, back up, and ask if either fails."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication

from models.errors import StudioError
from studio.window.store.autosave import Autosave
from studio.window.store.backups import Backups
from widgets.language import translated
from widgets.store.questions import Question

if TYPE_CHECKING:
    from studio.window.desk import Desk


class ClosingGuard(QObject):
    def __init__(self, desk: "Desk", autosave: Autosave, backups: Backups) -> None:
        super().__init__(desk)
        self._desk, self._autosave, self._backups = desk, autosave, backups
        self._may_close = False
        desk.shell.installEventFilter(self)
        desk.closing.connect(self._stand_down)
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.commitDataRequest.connect(self._before_shutdown)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and not self._may_close and not self._ready_to_close():
            event.ignore()
            return True
        return False

    def _ready_to_close(self) -> bool:
        self._desk.flush()
        words = self.tr("Your latest changes are not saved, and closing now loses them. {0}")
        try:
            self._autosave.write_waiting()
            words = self.tr("Your work is saved on this PC, but not backed up. {0}")
            self._backups.back_up_before_closing()
        except StudioError as error:
            dialog = Question(
                self._desk.shell, self.tr("Close anyway?"), words.format(translated(error)), self.tr("Stay open")
            )
            dialog.cancel.setText(self.tr("Close anyway"))
            dialog.cancel.clicked.connect(self._close_anyway)
            dialog.open()
            return False
        return True

    def _before_shutdown(self) -> None:
        """A PC that wipes its drive is often switched off with the window open, and this backup is all that stays."""
        if not self._may_close:
            self._ready_to_close()

    def _close_anyway(self) -> None:
        self._stand_down()
        self._desk.shell.close()

    def _stand_down(self) -> None:
        self._may_close = True
