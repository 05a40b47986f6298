"""Writing drafts, and browsing the library."""

import random

from PySide6.QtCore import QObject, Signal

from models.audience import checker_for
from models.writing.requests import Draft, Partial
from studio.jobs import Job
from studio.window.desk import Desk
from studio.window.editing import Editing
from studio.window.kinds import AnyRequest, Kind, Text
from studio.writing import browse, write
from widgets.draft_card import DraftCard
from widgets.generation_pane import GenerationPane

FIRST_DRAFTS = 3


def new_seed() -> int:
    return random.randrange(1_000_000)


class Drafting(QObject):
    used = Signal(object)
    """She chose this document."""
    first_written = Signal(object)
    """The first document of a request is finished."""
    busy_changed = Signal()

    def __init__(self, desk: Desk, kind: Kind, pane: GenerationPane, editing: Editing) -> None:
        super().__init__(pane)
        self._desk, self._kind, self._pane, self._editing = desk, kind, pane, editing
        self._drafts = pane.drafts
        self._target = (editing.audience, editing.classroom)
        self._request: AnyRequest | None = None
        self._job: Job | None = None
        self._card: DraftCard | None = None
        """The card that the words are streaming into."""
        self._ahead: Job | None = None
        self._written_ahead: Partial | Draft | None = None
        self._browsing: Job | None = None
        self._drafts.another.clicked.connect(self.another)
        self._drafts.offer_accepted.connect(self._accept_offer)
        for source in (self._drafts, pane.library):
            source.used.connect(lambda draft: self.used.emit(draft.document))
        pane.library.shown.connect(lambda draft: self._mark(pane.library.card, draft.document))
        pane.tabs.currentChanged.connect(self._browse)
        desk.jobs.loading_changed.connect(self._show_loading)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def write(self) -> None:
        self._start(self._kind.request(self._pane.form, self._editing.audience, self._editing.classroom))

    def another(self) -> None:
        if self.busy or not self._request:
            return
        ahead, written = self._ahead, self._written_ahead
        self._ahead = self._written_ahead = None
        self._open_card(reveal=True)
        if isinstance(written, Draft):
            self._desk.jobs.cancel(ahead)
            self._show(written)
            self._finish()
        elif ahead and not ahead.done:
            self._wait_for(ahead)
            if written:
                self._show(written)
        else:
            self._run(self._next_request())

    def stop(self) -> None:
        """Leave the model idle. The words so far stay, and can be used."""
        for job in (self._job, self._ahead):
            self._desk.jobs.cancel(job)
        self._ahead = self._written_ahead = None
        if self._card and self._request and (text := self._card.text.toPlainText()):
            document = self._unfinished(self._card.title.toPlainText(), text)
            self._card.show_draft(Draft(document, "free"), self.tr("Stopped part-way"))
            self._card = None
        self._close_card()
        self._set_job(None)

    def retarget(self) -> None:
        """Drop what was asked for another lesson, level or class. A class that gains words keeps its drafts."""
        audience, classroom = self._target
        self._target = self._editing.audience, self._editing.classroom
        if self._target == (audience, classroom):
            return
        if audience != self._editing.audience or (classroom and classroom.id != self._editing.class_id):
            self._request = None
            self.stop()
            self._drafts.clear()
        elif self._request:
            self._request = self._request.model_copy(update={"classroom": self._editing.classroom})
        for card in self._drafts.cards:
            if card.draft:
                self._mark(card, card.draft.document)
        self._desk.jobs.cancel(self._browsing)
        self._browsing = None
        self._browse()

    def set_aside(self, draft: Draft, heading: str) -> None:
        """Show with the drafts a text that was made from the editor's."""
        self._pane.tabs.setCurrentWidget(self._drafts)
        card = self._drafts.add_card(reveal=True)
        card.show_draft(draft, heading)
        self._mark(card, draft.document)

    def _start(self, request: AnyRequest) -> None:
        self.stop()
        self._drafts.clear()
        self._pane.tabs.setCurrentWidget(self._drafts)
        self._request = request.model_copy(update={"seed": new_seed(), "count": FIRST_DRAFTS})
        self._open_card()
        self._run(self._request)

    def _accept_offer(self, draft: Draft) -> None:
        if self._request:
            self._start(self._request.model_copy(update={"must_use": self._request.must_use + draft.offered}))

    def _next_request(self) -> AnyRequest:
        assert self._request
        seen = [card.draft.source for card in self._drafts.cards if card.draft and card.draft.source]
        return self._request.model_copy(update={"seed": new_seed(), "count": 1, "avoid": seen})

    def _run(self, request: AnyRequest) -> None:
        self._wait_for(self._desk.jobs.run(write, request))

    def _wait_for(self, job: Job) -> None:
        job.background, job.on_result, job.on_error, job.on_done = False, self._show, self._fail, self._finish
        self._set_job(job)

    def _fail(self, error: Exception) -> None:
        self.stop()
        self._desk.report(error)

    def _finish(self) -> None:
        self._close_card()
        self._set_job(None)
        # A fault here is not hers to hear of yet: Another would meet it again, and say so.
        self._ahead = self._desk.jobs.run(
            write, self._next_request(), on_result=self._keep_ahead, on_error=lambda _error: None, background=True
        )

    def _keep_ahead(self, written: Partial | Draft) -> None:
        if not isinstance(self._written_ahead, Draft):
            self._written_ahead = written

    def _open_card(self, reveal: bool = False) -> DraftCard:
        self._card = self._drafts.add_card(reveal)
        self._mark(self._card, self._unfinished())
        self._show_loading()
        return self._card

    def _show_loading(self) -> None:
        if self._card:
            self._card.show_waiting(self._desk.jobs.loading and self._desk.models.chosen is not None)

    def _unfinished(self, title: str = "", text: str = "") -> Text:
        assert self._request
        request = self._request
        fields = {"title": title, "topic": request.topic, "names": request.names, **self._kind.written(text)}
        return self._kind.blank(self._kind.audience(request), model=self._desk.models.chosen, **fields)

    def _close_card(self) -> None:
        if self._card:
            self._drafts.remove_card(self._card)
            self._card = None

    def _show(self, written: Partial | Draft) -> None:
        card = self._card or self._open_card()
        if isinstance(written, Partial):
            card.show_text(written.title, written.text)
        else:
            card.show_draft(written)
            self._mark(card, written.document)
            self._card = None
            if card is self._drafts.cards[0]:
                self.first_written.emit(written.document)

    def _mark(self, card: DraftCard, document: Text) -> None:
        card.set_checker(checker_for(document, self._editing.classroom), self._kind.explain)

    def _set_job(self, job: Job | None) -> None:
        self._job = job
        self._drafts.progress.setVisible(self.busy)
        self._drafts.another.setVisible(not self.busy and self._request is not None and bool(self._drafts.cards))
        self.busy_changed.emit()

    def _browse(self) -> None:
        if self._pane.tabs.currentWidget() is self._pane.library and not self._browsing:
            self._pane.library.wait()
            self._browsing = self._desk.jobs.call(
                browse, self._editing.audience, self._editing.classroom, on_result=self._pane.library.show_drafts
            )
