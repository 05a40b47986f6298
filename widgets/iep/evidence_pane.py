"""The middle panel: the ways to begin a plan, and then the transcript above its findings."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QSplitter, QStackedWidget

from widgets.controls import button, column, frame, label, named, row
from widgets.iep.finding_list import FindingList
from widgets.iep.transcript_view import TranscriptView
from widgets.notice import Notice


class EvidencePane(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.open_files = button(self.tr("Open transcripts…"), role="primary")
        self.paste = button(self.tr("Paste a transcript…"))
        self.last_year = button(self.tr("From last year's IEP in Word…"))
        self.blank = button(self.tr("Start blank"))
        self.reading = named(QProgressBar(maximum=0, textVisible=False), self.tr("Reading"))
        about = self.tr(
            "Open a parent interview. Lesson Studio finds the pupil's needs and strengths, and drafts the form. "
            "You confirm each finding against the words that were said."
        )
        formats = self.tr("Typed notes, Word, subtitles, Teams, Meet and LINE all open. Nothing leaves this PC.")
        ways = column(self.open_files, self.paste, self.last_year, self.blank)
        welcome = (label(self.tr("Begin an IEP"), "title"), label(about, wrap=True))
        start = column(None, *welcome, ways, label(formats, "hint", True), self.reading, None, spacing=14, margin=56)
        self.addWidget(frame(start))

        self.name = label(role="heading")
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.add = button(self.tr("Add selected words"), role="quiet")
        self.add.setToolTip(self.tr("Select any words of the transcript to make a finding of them"))
        self.transcript = TranscriptView()
        heading = row(self.name, self.add)
        heading.setStretch(0, 1)
        self._above = frame(column(heading, frame(column(self.transcript, margin=6), "card"), spacing=4))
        self.tally = label(role="heading")
        self.type = button(self.tr("Type one…"), role="quiet")
        self.type.setToolTip(self.tr("An observation, a test score or a baseline, with its source and date"))
        self.confirm_all = button(self.tr("Confirm all"), role="quiet")
        self.progress = named(QProgressBar(maximum=0, textVisible=False), self.tr("Finding"))
        self.notice = Notice()
        self.findings = FindingList()
        self.confirm = button(self.tr("Confirm"), role="primary")
        self.edit = button(self.tr("Edit…"))
        self.drop = button(self.tr("Drop"))
        keys = label(self.tr("Keys: Enter, F2, Delete"), "hint", wrap=True)
        keys.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.tally.setMinimumWidth(1)  # it gives way on a small screen
        below = column(
            row(self.tally, None, self.type, self.confirm_all, spacing=0),
            self.progress,
            self.notice,
            self.findings,
            spacing=4,
        )
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=8)
        halves.setProperty("role", "gap")
        halves.addWidget(self._above)
        halves.addWidget(frame(below))
        halves.setSizes([4300, 5700])
        review = row(self.confirm, self.edit, self.drop, keys)
        review.setStretch(3, 1)
        working = column(halves, review, spacing=10, margin=14)
        working.setStretch(0, 1)
        self.addWidget(frame(working))
        self.transcript.copyAvailable.connect(self.add.setEnabled)
        self.add.setEnabled(False)
        self.reading.hide()
        self.progress.hide()

    def show_state(self, has_plan: bool) -> None:
        transcript, findings = self.transcript.transcript, self.findings.findings
        waiting = sum(each.status == "proposed" for each in findings)
        self.setCurrentIndex(has_plan)
        self.findings.invites = transcript is None
        self._above.setVisible(transcript is not None)
        self.name.setText(transcript.name if transcript else "")
        if waiting:
            self.tally.setText(self.tr("Findings: {0} of {1} to confirm").format(waiting, len(findings)))
        else:
            self.tally.setText(self.tr("Findings: all checked") if findings else self.tr("No findings yet"))
        self.confirm_all.setEnabled(waiting > 0)
        for control in (self.confirm, self.edit, self.drop):
            control.setEnabled(self.findings.current is not None)
