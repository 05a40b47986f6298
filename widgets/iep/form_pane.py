"""The right panel: the form a section at a time, its audit, and the ways to print it."""

from collections import Counter

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtWidgets import QListView, QMenu, QTabBar, QWidget

from models.iep.audit import Item
from models.iep.cards import SHORT_TITLES
from models.iep.sections import TITLES
from widgets.controls import button, column, frame, label, named, row
from widgets.iep.card_list import CardList
from widgets.notice import Notice

_SECTIONS = list(TITLES)


class FormPane(QWidget):
    item_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.items: list[Item] = []
        self.tabs = named(QTabBar(expanding=True, drawBase=False), self.tr("Section of the form"))
        self.tabs.setProperty("role", "sections")
        for key, name in SHORT_TITLES.items():
            self.tabs.setTabToolTip(self.tabs.addTab(name), TITLES[key])
        self.title = label(role="heading", wrap=True)
        self.bank = button(self.tr("Bank…"), role="quiet")
        self.add = button(self.tr("Add"), role="quiet")
        self.copy = button(self.tr("Copy"), role="quiet")
        self.copy.setToolTip(self.tr("Copy this section as text, for a county's web system"))
        self.cards = CardList()
        self.notice = Notice()
        self._audit_lines = QStringListModel(self)
        self.audit = named(QListView(uniformItemSizes=True), self.tr("Audit"))
        self.audit.setModel(self._audit_lines)
        self.audit.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.audit.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.audit.setFixedHeight(150)
        self.audit.hide()
        self.show_audit = button("")
        self.show_audit.setCheckable(True)
        self.show_audit.setToolTip(self.tr("What an inspector would mark. F8 goes to the next item."))
        self.options = button(self.tr("Options") + "    ", role="quiet")
        menu = QMenu(self.options)
        self.school_form = menu.addAction(self.tr("The school's own Word form…"))
        self.quotes = menu.addAction(self.tr("Print each finding's quote"))
        self.quotes.setCheckable(True)
        self.options.setMenu(menu)
        self.preview = button(self.tr("Preview"))
        self.word = named(button(self.tr("Word"), role="primary"), self.tr("Save as Word"))
        self.pdf = named(button(self.tr("PDF"), role="primary"), self.tr("Save as PDF"))
        heading = row(self.title, self.bank, self.add, self.copy, spacing=0)
        heading.setStretch(0, 1)
        tabs = column(self.tabs, frame(row(), "rule"), spacing=0)
        printing = row(self.show_audit, None, self.options, self.preview, self.word, self.pdf)
        layout = column(tabs, heading, self.cards, self.notice, self.audit, frame(row(), "rule"), printing)
        layout.setStretch(2, 1)
        layout.setContentsMargins(18, 8, 14, 14)
        self.setLayout(layout)
        self.tabs.currentChanged.connect(self._show_title)
        self.show_audit.toggled.connect(self.audit.setVisible)
        self.audit.clicked.connect(self._choose)
        self.audit.activated.connect(self._choose)
        self._show_title()

    @property
    def section(self) -> str:
        return _SECTIONS[self.tabs.currentIndex()]

    def show_section(self, key: str) -> None:
        self.tabs.setCurrentIndex(_SECTIONS.index(key))

    def show_items(self, items: list[Item] | None) -> None:
        """None until the plan has been audited."""
        counts = Counter(item.section for item in items or ())
        for index, (key, name) in enumerate(SHORT_TITLES.items()):
            self.tabs.setTabText(index, f"{name} •" if counts[key] else name)
        outcome = self.tr("Audit: {0} to check").format(len(items)) if items else self.tr("Audit: nothing to mark")
        self.show_audit.setText(self.tr("Audit") if items is None else outcome)
        if not items:
            self.show_audit.setChecked(False)
        if (items or []) != self.items:
            at, scrolled = self.audit.currentIndex().row(), self.audit.verticalScrollBar().value()
            chosen = self.items[at] if at >= 0 else None
            self.items = items or []
            self._audit_lines.setStringList([f"{SHORT_TITLES[each.section]}｜{each.message}" for each in self.items])
            # Once an item is mended, the next one is the one that has taken its place.
            self.audit.setCurrentIndex(
                self._audit_lines.index(self.items.index(chosen) if chosen in self.items else at - 1)
            )
            if chosen not in self.items:
                self.audit.clearSelection()
            self.audit.verticalScrollBar().setValue(scrolled)

    def go_to_next_item(self) -> None:
        if self.items:
            self.show_audit.setChecked(True)
            after = self.audit.currentIndex().row() + 1
            self.audit.setCurrentIndex(self._audit_lines.index(after % len(self.items)))
            self._choose()

    def _choose(self) -> None:
        self.item_chosen.emit(self.items[self.audit.currentIndex().row()])

    def _show_title(self) -> None:
        self.title.setText(TITLES[self.section])
        self.add.setVisible(self.section != "basics")
        self.bank.setVisible(self.section == "goals")
