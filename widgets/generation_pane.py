"""The middle panel for a story or a dialogue."""

from PySide6.QtWidgets import QTabWidget, QWidget

from widgets.controls import column, named
from widgets.draft_list import DraftList
from widgets.library_browser import LibraryBrowser
from widgets.notice import Notice
from widgets.partner_pane import PartnerPane
from widgets.request_form import RequestForm


class GenerationPane(QWidget):
    def __init__(self, dialogue: bool) -> None:
        super().__init__()
        self.form = RequestForm(dialogue)
        self.model_notice = Notice("note")
        self.drafts = DraftList(
            self.tr("Pick a grade, type a topic and press Write. Every draft keeps to the words of the level.")
            if dialogue
            else self.tr("Pick a lesson and press Write. Every draft keeps to the words that your class can read."),
            self.model_notice,
        )
        self.library = LibraryBrowser()
        self.partner = PartnerPane() if dialogue else None
        self.tabs = named(QTabWidget(), self.tr("Ways to get a text"))
        self.tabs.tabBar().setAccessibleName(self.tabs.accessibleName())
        self.tabs.addTab(self.drafts, self.tr("Drafts"))
        self.tabs.addTab(self.library, self.tr("Library"))
        if self.partner:
            self.tabs.addTab(self.partner, self.tr("Practice partner"))
        layout = column(self.form, self.tabs, spacing=10)
        layout.setContentsMargins(14, 14, 14, 14)
        layout.setStretch(1, 1)
        self.setLayout(layout)
