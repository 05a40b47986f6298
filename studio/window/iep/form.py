"""The right of the IEP tab: filling in the form, its live audit, and copies and exports."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, QUrl
from PySide6.QtGui import QDesktopServices

from models.documents.iep import Iep
from models.errors import StudioError
from models.iep import filling
from models.iep.audit import Item, audit, is_worded_by_her
from models.iep.cards import Card, cards
from models.iep.editing import use_bank_wording
from models.iep.own_ladders import ladder_from
from models.iep.sections import section_text
from studio.jobs import Job
from studio.window.desk import Desk
from studio.window.iep.findings import Findings
from studio.window.iep.ladders import Ladders
from studio.window.iep.plan import OpenPlan
from studio.window.pages import Pages
from widgets.iep.form_pane import FormPane
from widgets.language import translated


class Form(QObject):
    def __init__(self, desk: Desk, plan: OpenPlan, pane: FormPane, findings: Findings) -> None:
        super().__init__(plan)
        self._desk, self._plan, self._pane, self._findings = desk, plan, pane, findings
        self._pages, self._ladders = Pages(desk), Ladders(desk, plan)
        self._section = pane.section
        """The section whose cards are shown, which outlasts the tab until its last edit is in."""
        self._others: list[Iep] = []
        self._auditing: Job | None = None
        self._settled = QTimer(self, interval=200, singleShot=True)
        self._settled.timeout.connect(self._audit)
        self._ladders.used.connect(self._show_answer)
        pane.tabs.currentChanged.connect(self._turn)
        pane.cards.edited.connect(lambda *place: self.fill(self._section, *place))
        pane.cards.asked.connect(self._act)
        pane.cards.opened.connect(self._card_opened)
        pane.item_chosen.connect(self._go_to_item)
        pane.add.clicked.connect(self._add)
        pane.bank.clicked.connect(lambda: self._ladders.browse())
        pane.copy.clicked.connect(self._copy)
        pane.quotes.triggered.connect(lambda on: self._set(show_quotes=on))
        pane.school_form.triggered.connect(self._choose_school_form)
        pane.preview.clicked.connect(self._preview)
        pane.word.clicked.connect(lambda: self.export(".docx"))
        pane.pdf.clicked.connect(lambda: self.export(".pdf"))
        findings.chosen.connect(pane.cards.point_at)
        findings.drafted.connect(lambda: pane.show_section("goals"))
        plan.leaving.connect(pane.cards.commit)
        plan.opened.connect(self._opened)
        plan.edited.connect(self._show)

    def fill(self, section: str, row: str, field: str, text: str) -> None:
        try:
            with self._plan.editing() as iep:
                filling.fill(iep, section, row, field, text, self._plan.bank)
        except StudioError as error:
            self._show()
            self._pane.notice.say(translated(error))

    def export(self, suffix: str) -> None:
        def saved(path: Path, words: str) -> None:
            if self._plan.iep.id == plan_id:  # the file is named after its pupil
                opening = QUrl.fromLocalFile(path)
                self._pane.notice.say(words + draft, self.tr("Open it"), lambda: QDesktopServices.openUrl(opening))

        if not self._plan.is_open:
            raise StudioError(self.tr("Open or begin a plan first."))
        self._plan.flush()
        plan_id, waiting = self._plan.iep.id, len(self._plan.iep.unconfirmed())
        draft = " " + self.tr("It is headed as a draft. Findings to confirm: {0}.").format(waiting) if waiting else ""
        self._pages.export([self._plan.iep], suffix, None, saved)

    def _opened(self) -> None:
        def compare(others: list[Iep]) -> None:
            self._others = others
            self._audit()

        plan, pane = self._plan, self._pane
        self._others = []
        pane.cards.clear()
        pane.show_items(None)
        pane.show_section("goals" if plan.iep.goals else "basics")
        self._show()
        if plan.is_open:
            # My documents reports a damaged record, and the audit does without it.
            plan.call(self._desk.my_documents.store.all, "iep", on_result=compare, on_error=lambda _: None)

    def _turn(self) -> None:
        self._pane.cards.commit()
        self._pane.cards.clear()
        self._section = self._pane.section
        self._pane.cards.show_cards(cards(self._plan.iep, self._section))

    def _show(self) -> None:
        self._desk.jobs.cancel(self._auditing)
        self._pane.notice.hide()
        self._pane.cards.show_cards(cards(self._plan.iep, self._section))
        self._pane.quotes.setChecked(self._plan.iep.show_quotes)
        self._settled.start()

    def _audit(self) -> None:
        plan = self._plan
        self._desk.jobs.cancel(self._auditing)
        if plan.is_open:
            # It needs no copy: any edit cancels it, so what it makes of a half-changed plan is never delivered.
            self._auditing = plan.call(audit, plan.iep, plan.bank, self._others, on_result=self._pane.show_items)

    def _go_to_item(self, item: Item) -> None:
        self._pane.show_section(item.section)
        row, field = item.row, "review" if item.field == "reviews" else item.field
        if item.field == "status":
            self._findings.select(item.row, focus=True)
        elif item.section == "present" and not item.row:
            self._findings.type_one(item.field)
        else:
            if item.field == "steps" and (goal := filling.record_at(self._plan.iep, item.section, row)):
                row, field = (goal.steps[0].id, "criterion") if goal.steps else (row, "add_step")
            if (item.section, row) == ("team", "") or not self._pane.cards.go_to(row, field):
                self._pane.add.setFocus()
            elif self._plan.iep.finding(row):
                self._findings.select(row)

    def _card_opened(self, card: Card) -> None:
        if card.findings:
            self._findings.select(card.findings[0])

    def _show_answer(self, need: str) -> None:
        if self._section != "present":
            self._pane.show_section("goals" if self._plan.iep.goal_for(need) else "services")
        self._pane.cards.point_at(need)
        goal = self._plan.iep.goal_for(need)
        if goal and is_worded_by_her(goal):
            kept = self.tr("What you typed in this goal was kept.")
            self._pane.notice.say(kept, self.tr("Use bank wording"), lambda: self._act("bank_wording", goal.id))

    def _add(self) -> None:
        if self._section == "present":
            self._findings.type_one("need")
        else:
            self._start_typing(lambda iep: filling.add_row(iep, self._section))

    def _start_typing(self, add: Callable[[Iep], filling.Place]) -> None:
        self._pane.cards.commit()
        with self._plan.editing() as iep:
            place = add(iep)
        self._pane.cards.go_to(*place)

    def _act(self, key: str, row: str) -> None:
        plan, notice = self._plan, self._pane.notice
        self._pane.cards.commit()
        record = filling.record_at(plan.iep, self._section, row)
        if key in ("confirm", "drop"):
            self._findings.set_status(record, key)
        elif key == "ladder":
            self._ladders.browse(plan.iep.finding(getattr(record, "finding", row)))
        elif key == "keep":
            kept = self.tr("It is in your goal bank.")
            self._ladders.write(ladder_from(plan.iep, record, plan.bank), lambda _: notice.say(kept))
        elif key == "add_step":
            self._start_typing(lambda iep: filling.add_step(iep, record))
        elif key == "review":
            self._start_typing(lambda _: filling.add_review(record))
        elif key == "bank_wording":
            undo = plan.undoing()
            with plan.editing() as iep:
                use_bank_wording(iep, record, plan.bank)
            notice.say(self.tr("The goal has the bank's wording again."), self.tr("Undo"), undo)
        else:
            undo = plan.undoing()
            with plan.editing() as iep:
                filling.remove(iep, self._section, row, plan.bank)
            notice.say(self.tr("Removed."), self.tr("Undo"), undo)

    def _copy(self) -> None:
        def copy(text: str) -> None:
            self._desk.my_documents.copy_private(text)
            left_out = self.tr("Copied, without anything that rests on a finding that you have not confirmed.")
            self._pane.notice.say(left_out if self._plan.iep.unconfirmed() else self.tr("Copied."))

        self._pane.cards.commit()
        self._plan.call(section_text, self._plan.snapshot(), self._section, on_result=copy)

    def _preview(self) -> None:
        self._plan.flush()
        self._plan.ask(self._pages.preview([self._plan.iep]))

    def _choose_school_form(self) -> None:
        self._plan.ask(self._pages.school_form(self._plan.iep.school_form, lambda path: self._set(school_form=path)))

    def _set(self, **options: object) -> None:
        with self._plan.editing() as iep:
            for name, value in options.items():
                setattr(iep, name, value)
