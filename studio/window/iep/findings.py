"""The middle of the IEP tab: finding what the transcripts say, and her review of it."""

from collections.abc import Callable
from datetime import date
from typing import Any

from PySide6.QtCore import QObject, Signal

from models.documents.finding import Finding
from models.documents.iep import Iep
from models.errors import StudioError
from models.iep import editing
from models.iep.dates import roc_date
from models.iep.drafting import add_findings, take_findings, unread_transcripts
from studio.iep import find_selected, read_transcripts, reword_plan
from studio.jobs import Job
from studio.window.desk import Desk
from studio.window.iep.plan import OpenPlan
from widgets.iep.evidence_pane import EvidencePane
from widgets.iep.questions import FindingDialog
from widgets.language import translated


class Findings(QObject):
    chosen = Signal(str)
    """She is looking at this finding."""
    drafted = Signal()
    shown = Signal()

    def __init__(self, desk: Desk, plan: OpenPlan, pane: EvidencePane) -> None:
        super().__init__(plan)
        self._desk, self._plan, self._pane = desk, plan, pane
        self.transcript_id = ""
        self._finding: Job | None = None
        self._rewording: Job | None = None
        self._undo_offered = False
        for key in ("confirm", "edit", "drop"):
            getattr(pane, key).clicked.connect(lambda _=False, key=key: self._review(key))
        pane.findings.asked.connect(self._review)
        pane.findings.chosen.connect(self._show_chosen)
        pane.transcript.finding_clicked.connect(self._mark_clicked)
        pane.transcript.add_asked.connect(self._add_selected)
        pane.add.clicked.connect(self._add_selected)
        pane.type.clicked.connect(lambda: self.type_one("need"))
        pane.confirm_all.clicked.connect(self._confirm_all)
        plan.opened.connect(self._opened)
        plan.edited.connect(self._edited)

    def find(self) -> None:
        """Draft from every transcript that has no findings yet."""
        plan = self._plan
        self._stop()
        self._pane.progress.show()
        self._pane.notice.say(self.tr("Reading the interview…"), self.tr("Stop"), self._offer_to_find, closable=False)
        self._finding = plan.run(
            read_transcripts, plan.snapshot(), plan.own.ladders, on_result=self._found, on_error=self._failed
        )

    def show_transcript(self, transcript_id: str) -> None:
        iep, pane = self._plan.iep, self._pane
        transcript = next((each for each in iep.transcripts if each.id == transcript_id), None)
        transcript = transcript or next(iter(iep.transcripts), None)
        self.transcript_id = transcript.id if transcript else ""
        pane.transcript.show_transcript(transcript, iep.kept())
        pane.show_state(self._plan.is_open)
        self.shown.emit()

    def remove_transcript(self) -> None:
        undo = self._plan.undoing()
        with self._plan.editing() as iep:
            editing.remove_transcript(iep, self.transcript_id, self._plan.bank)
        self._offer_undo(self.tr("The transcript and its findings are out of the plan."), undo)

    def select(self, finding_id: str, focus: bool = False) -> None:
        self._pane.findings.select(finding_id)
        if focus:
            self._pane.findings.setFocus()

    def type_one(self, kind: Any) -> None:
        def add(values: dict[str, Any]) -> Finding:
            return editing.type_finding(self._plan.iep, self._plan.bank, day=values.pop("date"), **values)

        self._ask(Finding(kind=kind, date=roc_date(date.today())), add)

    def set_status(self, finding: Finding, key: str) -> None:
        with self._plan.editing() as iep:
            editing.set_status(iep, finding, "confirmed" if key == "confirm" else "dropped", self._plan.bank)

    def _opened(self) -> None:
        self._stop()
        self._pane.reading.hide()
        self._pane.findings.show_findings([])
        self._edited()
        self._pane.findings.select_next_unconfirmed()
        if unread_transcripts(self._plan.iep):
            self._offer_to_find()

    def _edited(self) -> None:
        if self._undo_offered:  # it would now take back more than it says
            self._undo_offered = False
            self._pane.notice.hide()
        self._pane.findings.show_findings(editing.in_order_spoken(self._plan.iep))
        self._pane.transcript.show_quote(self._pane.findings.current, scroll=False)
        self.show_transcript(self.transcript_id)

    def _offer_undo(self, words: str, undo: Callable[[], None]) -> None:
        self._pane.notice.say(words, self.tr("Undo"), undo)
        self._undo_offered = True

    def _stop(self) -> None:
        for job in (self._finding, self._rewording):
            self._desk.jobs.cancel(job)
        self._undo_offered = False
        self._pane.progress.hide()
        self._pane.notice.hide()

    def _offer_to_find(self) -> None:
        self._stop()
        self._pane.notice.say(self.tr("A transcript has no findings yet."), self.tr("Read it"), self.find)

    def _failed(self, error: Exception) -> None:
        self._offer_to_find()
        self._desk.report(error)

    def _found(self, drafted: Iep) -> None:
        plan, pane, before = self._plan, self._pane, len(self._plan.iep.findings)
        pane.progress.hide()
        pane.notice.hide()
        with plan.editing() as iep:
            take_findings(iep, drafted, plan.bank)
        if len(iep.findings) == before:
            pane.notice.say(self.tr("Nothing new was found. Select words of the transcript, or type a finding."))
            return
        busy_elsewhere = pane.window().focusWidget() is not pane.findings
        if not busy_elsewhere:
            self.drafted.emit()
        pane.findings.select_next_unconfirmed(quietly=busy_elsewhere)
        pane.transcript.show_quote(pane.findings.current)
        pane.show_state(has_plan=True)
        if not any(each.role == "encoder" and each.state == "ready" for each in self._desk.models.installed or ()):
            words = self.tr("Without the starter models, more findings are missed.")
            pane.notice.say(words, self.tr("Models…"), lambda: self._desk.models.set_up_asked.emit(False))
        if self._desk.models.chosen:
            self._rewording = plan.run(reword_plan, plan.snapshot(), on_result=self._reworded, background=True)

    def _reworded(self, reworded: Iep) -> None:
        from models.iep.rewording import take_wording

        self._plan.leaving.emit()
        with self._plan.editing() as iep:
            take_wording(iep, reworded)

    def _show_chosen(self, finding: Finding | None, scroll: bool = True) -> None:
        self.show_transcript((finding and finding.transcript) or self.transcript_id)
        self._pane.transcript.show_quote(finding, scroll)
        if finding:
            self.chosen.emit(finding.id)

    def _mark_clicked(self, finding_id: str) -> None:
        self._pane.findings.select(finding_id, quietly=True)
        self._show_chosen(self._pane.findings.current, scroll=False)
        self._pane.findings.setFocus()

    def _review(self, key: str) -> None:
        def edit(values: dict[str, Any]) -> Finding:
            editing.edit_finding(self._plan.iep, finding, self._plan.bank, **values)
            editing.set_status(self._plan.iep, finding, "confirmed", self._plan.bank)
            return finding

        self._plan.leaving.emit()
        if not (current := self._pane.findings.current):
            return
        finding = current
        self._pane.findings.setFocus()
        if key == "edit":
            self._ask(finding, edit)
        else:
            self.set_status(finding, key)
            self._pane.findings.select_next_unconfirmed()

    def _ask(self, finding: Finding, apply: Callable[[dict[str, Any]], Finding]) -> None:
        dialog = self._plan.ask(FindingDialog(self._desk.shell, finding))

        def submit() -> None:
            values: dict[str, Any] = {name: text.strip() for name, text in dialog.grid.values().items()}
            try:
                editing.check_summary(values["summary"])
            except StudioError as error:
                dialog.problem.setText(translated(error))
                return
            with self._plan.editing():
                made = apply(values | {"domain": values["domain"] or None})
            dialog.accept()
            self.select(made.id, focus=True)

        dialog.submitted.connect(submit)

    def _confirm_all(self) -> None:
        undo = self._plan.undoing()
        with self._plan.editing() as iep:
            editing.confirm_all(iep)
        self._offer_undo(self.tr("All are confirmed, and family details now print."), undo)

    def _add_selected(self) -> None:
        def add(finding: Finding) -> None:
            if any(each.id == finding.transcript for each in self._plan.iep.transcripts):
                with self._plan.editing() as iep:
                    add_findings(iep, [finding], self._plan.bank)
                self.select(finding.id, focus=True)

        if transcript := self._pane.transcript.transcript:
            start, end = self._pane.transcript.selection()
            self._plan.run(find_selected, Iep(transcripts=[transcript]), transcript.id, start, end, on_result=add)
            self._pane.add.setEnabled(False)
