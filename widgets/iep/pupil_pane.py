"""The left panel: whose plan it is, for which term, and from which transcripts."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QMenu, QWidget

from models.documents.iep import Iep
from models.iep.cards import Entry
from models.iep.dates import short_date, term_choices, term_name
from models.iep.schooling import GRADES
from widgets.controls import button, column, label, named, row, scrolling
from widgets.iep.entries import EntryGrid


class PupilPane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.new = button(self.tr("New plan"))
        menu = QMenu(self.new)
        self.another = menu.addAction(self.tr("For another pupil"))
        self.next_term = menu.addAction(self.tr("Carry this plan into next term"))
        self.new.setMenu(menu)
        self.pupil = EntryGrid(self._entries(Iep()))
        self.transcripts = named(QListWidget(), self.tr("Transcripts"))
        self.transcripts.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.open_files = button(self.tr("Open…"), role="quiet")
        self.paste = button(self.tr("Paste…"), role="quiet")
        self.remove = button(self.tr("Remove"), role="quiet")
        actions = row(self.open_files, self.paste, None, self.remove, spacing=0)
        sources = column(label(self.tr("Transcripts"), "hint"), self.transcripts, actions, spacing=3)
        self.setLayout(column(scrolling(column(self.new, self.pupil, sources, None, spacing=6))))

    def show_plan(self, iep: Iep, transcript_id: str) -> None:
        entries = self._entries(iep)
        self.pupil.show_entries(entries)
        ids, names = [each.id for each in iep.transcripts], [each.name for each in iep.transcripts]
        self.transcripts.blockSignals(True)
        if names != [self.transcripts.item(at).text() for at in range(self.transcripts.count())]:
            self.transcripts.clear()
            self.transcripts.addItems(names)
        self.transcripts.setCurrentRow(ids.index(transcript_id) if transcript_id in ids else -1)
        self.transcripts.blockSignals(False)
        self.transcripts.setFixedHeight(max(1, min(len(ids), 3)) * max(self.transcripts.sizeHintForRow(0), 29) + 4)
        self.remove.setEnabled(bool(ids))

    def _entries(self, iep: Iep) -> list[Entry]:
        grades = {grade: grade for grade in GRADES}
        terms = {short_date(day): term_name(day) for day in term_choices(iep.start)}
        return [
            Entry("", "name", self.tr("Pupil"), iep.pupil.name),
            Entry("", "grade", self.tr("Grade"), iep.pupil.grade, kind="suggestion", choices=grades),
            Entry("", "start", self.tr("School year"), short_date(iep.start), kind="choice", choices=terms),
        ]
