"""The practice partner."""

from PySide6.QtCore import QObject, Signal

from models.audience import checker_for
from models.documents.text import Dialogue, Turn
from models.writing.requests import Draft, Partial
from studio.jobs import Job
from studio.window.desk import Desk
from studio.window.drafting import new_seed
from studio.window.editing import Editing
from studio.window.kinds import Kind
from studio.writing import tutor_turn
from widgets.partner_pane import PartnerPane
from widgets.request_form import RequestForm

PUPIL, TUTOR = "Pupil", "Tutor"


class Partner(QObject):
    kept = Signal(object)
    busy_changed = Signal()

    def __init__(self, desk: Desk, kind: Kind, pane: PartnerPane, form: RequestForm, editing: Editing) -> None:
        super().__init__(pane)
        self._desk, self._kind, self._pane, self._form, self._editing = desk, kind, pane, form, editing
        self._turns: list[Turn] = []
        self._model: str | None = None
        self._job: Job | None = None
        pane.send.clicked.connect(self._send)
        pane.keep.clicked.connect(lambda: self.kept.emit(self._dialogue()))
        pane.restart.clicked.connect(self._restart)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def stop(self) -> None:
        """A line that got no answer goes back in the box, so that the turns still alternate."""
        self._desk.jobs.cancel(self._job)
        if self._job and self._turns[-1].speaker == PUPIL:
            unanswered = self._turns.pop()
            self._pane.line.setText(self._pane.line.text() or unanswered.text)
        self._job = None
        self._show()

    def _dialogue(self) -> Dialogue:
        asked = self._form.asked()
        return Dialogue(
            level=self._editing.audience,
            topic=asked["topic"],
            names=[PUPIL, TUTOR, *asked["names"]],
            turns=list(self._turns),
            model=self._model,
        )

    def _send(self) -> None:
        if line := " ".join(self._pane.line.text().split()):
            self._pane.line.clear()
            self._turns.append(Turn(speaker=PUPIL, text=line))
            self._job = self._desk.jobs.run(
                tutor_turn,
                self._dialogue(),
                self._editing.classroom,
                new_seed(),
                on_result=self._answer,
                on_done=self.stop,
            )
            self._show()

    def _answer(self, written: Partial | Draft) -> None:
        if isinstance(written, Partial):
            self._show(f"\n{TUTOR}: {written.text}")
        elif isinstance(written.document, Dialogue):
            self._turns, self._model = written.document.turns, written.document.model

    def _restart(self) -> None:
        self.stop()
        self._turns, self._model = [], None
        self._show()

    def _show(self, coming: str = "") -> None:
        dialogue = self._dialogue()
        if self._turns:
            self._pane.exchange.set_checker(checker_for(dialogue, self._editing.classroom), self._kind.explain)
        self._pane.show_exchange(dialogue.text + coming, self.busy)
        self.busy_changed.emit()
