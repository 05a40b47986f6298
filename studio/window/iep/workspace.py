"""The workspace for IEPs."""

from PySide6.QtCore import QTimer

from models.documents.finding import Finding
from models.documents.iep import Iep
from models.iep.bank import Bank
from models.iep.drafting import add_findings
from studio.window.desk import Desk
from studio.window.iep.findings import Findings
from studio.window.iep.form import Form
from studio.window.iep.plan import OpenPlan
from studio.window.iep.sources import Sources
from studio.window.workspace import Workspace
from widgets.controls import add_shortcuts
from widgets.iep.evidence_pane import EvidencePane
from widgets.iep.fading import set_ready
from widgets.iep.form_pane import FormPane
from widgets.iep.pupil_pane import PupilPane


def _warm_up() -> None:
    """Drafting one need and one request loads the tables that her first edit would otherwise wait for."""
    need, request = (
        Finding(kind="need", summary="寫字慢", baseline="每分鐘5字"),
        Finding(kind="service", summary="協助"),
    )
    add_findings(Iep(), [need, request], Bank())


class IepWorkspace(Workspace):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.left = self.pupil = PupilPane()
        self.middle = self.evidence = EvidencePane()
        self.right = self.pane = FormPane()
        self.plan = OpenPlan(desk)
        self.sources = Sources(desk, self.plan)
        self.findings = Findings(desk, self.plan, self.evidence)
        self.form = Form(desk, self.plan, self.pane, self.findings)
        self._connect()
        add_shortcuts(self.pane, {"F8": self.pane.go_to_next_item, "Ctrl+P": self.pane.preview.click})
        self.plan.opened.connect(self._ready)
        self.plan.open(None)
        self.plan.opened.connect(self._opened)
        # Not at once, as loading OpenCC holds up every thread, and building the tab has just held up this one.
        QTimer.singleShot(60, self, lambda: desk.jobs.call(_warm_up))

    def document(self) -> Iep | None:
        return self.plan.iep if self.plan.is_open else None

    def open(self, document: Iep) -> None:
        self.plan.open(document)

    def new(self) -> None:
        self.plan.open(None)

    def open_file(self) -> None:
        self.sources.open_files()

    def export(self, suffix: str) -> None:
        self.form.export(suffix)

    def flush(self) -> None:
        self.plan.flush()

    def _connect(self) -> None:
        pupil, evidence, sources, findings = self.pupil, self.evidence, self.sources, self.findings
        for pane in (pupil, evidence):
            pane.open_files.clicked.connect(sources.open_files)
            pane.paste.clicked.connect(sources.paste)
        evidence.last_year.clicked.connect(sources.open_last_plan)
        evidence.blank.clicked.connect(sources.start_blank)
        pupil.another.triggered.connect(self.new)
        pupil.next_term.triggered.connect(sources.carry_on)
        pupil.remove.clicked.connect(findings.remove_transcript)
        pupil.pupil.edited.connect(lambda *place: self.form.fill("basics", *place))
        pupil.transcripts.currentRowChanged.connect(
            lambda at: findings.show_transcript(self.plan.iep.transcripts[at].id)
        )
        sources.added.connect(findings.show_transcript)
        sources.added.connect(findings.find)
        sources.added.connect(lambda: evidence.findings.setFocus())
        sources.reading.connect(evidence.reading.setVisible)
        sources.said.connect(evidence.notice.say)
        findings.shown.connect(lambda: pupil.show_plan(self.plan.iep, findings.transcript_id))
        self.plan.leaving.connect(pupil.pupil.commit)
        self.plan.changed.connect(self.changed)

    def _ready(self) -> None:
        self.pupil.pupil.forget()
        for panel in (self.pupil, self.pane):
            set_ready(panel, self.plan.is_open)

    def _opened(self) -> None:
        if self._desk.kind == "iep":
            self.opened.emit(self.document())
            if not self.plan.is_open:
                self.evidence.open_files.setFocus()
            elif self.plan.iep.findings:
                self.evidence.findings.setFocus()
            else:
                self.pupil.pupil.fields["", "name"].setFocus()
