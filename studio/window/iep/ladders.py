"""The goal bank in the window: choosing another ladder for a need, and keeping her own."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from models.documents.finding import Finding
from models.documents.ladders import Ladder
from models.errors import StudioError
from models.iep.bank import keep_ladder
from models.iep.editing import choose_ladder, need_for, suggest_ladders
from models.iep.own_ladders import blank_ladder, written_ladder
from models.iep.schooling import stage_of
from models.iep.statements import made_particular
from models.iep.stepping import term_goals
from studio.window.desk import Desk
from studio.window.iep.plan import OpenPlan
from widgets.iep.bank_dialog import BankDialog, LadderDialog
from widgets.language import translated


class Ladders(QObject):
    used = Signal(str)
    """The id of the need that has a new ladder."""

    def __init__(self, desk: Desk, plan: OpenPlan) -> None:
        super().__init__(plan)
        self._desk, self._plan = desk, plan

    def browse(self, need: Finding | None = None) -> None:
        plan = self._plan
        dialog = plan.ask(BankDialog(self._desk.shell, need.summary if need else ""))

        def own() -> set[str]:
            return {ladder.id for ladder in plan.own.ladders}

        def show_steps() -> None:
            ladder = dialog.ladder
            stage = stage_of(plan.iep.pupil.grade)
            shown = made_particular(ladder, need.quote) if ladder and need else ladder
            steps = term_goals(shown, need.baseline if need else None, stage) if shown and shown.steps else []
            dialog.show_steps([step.text for step in steps], bool(ladder and ladder.id in own()))

        def search(first: Ladder | None = None) -> None:
            words, domain = dialog.search.text().strip(), dialog.domain.currentData()
            if need and not (words or domain):
                found = suggest_ladders(plan.iep, need, plan.bank)
            else:
                stage, mine = stage_of(plan.iep.pupil.grade) or "", own()
                found = plan.bank.search(words, domain)
                found.sort(key=lambda ladder: (ladder.id not in mine, stage not in ladder.stages))
            found = [first, *(each for each in found if each.id != first.id)] if first else found
            dialog.show_ladders(found, own(), bool(need) and not (words or domain))
            show_steps()

        def forget() -> None:
            plan.own.ladders = [each for each in plan.own.ladders if each != dialog.ladder]
            self._save()
            search()

        dialog.search.textChanged.connect(lambda: search())
        dialog.domain.activated.connect(lambda: search())
        dialog.list.itemSelectionChanged.connect(show_steps)
        dialog.new.clicked.connect(lambda: self.write(blank_ladder(), search, dialog))
        dialog.edit.clicked.connect(lambda: self.write(dialog.ladder, search, dialog) if dialog.ladder else None)
        dialog.forget.clicked.connect(forget)
        dialog.accepted.connect(lambda: self._use(need, dialog.ladder) if dialog.ladder else None)
        search()

    def write(self, ladder: Ladder, then: Callable[[Ladder], object], parent: QWidget | None = None) -> None:
        dialog = self._plan.ask(LadderDialog(parent or self._desk.shell, ladder))

        def keep() -> None:
            written = written_ladder(ladder, dialog.grid.values())
            try:
                keep_ladder(self._plan.own, written)
            except StudioError as error:
                dialog.problem.setText(translated(error))
                return
            self._save()
            dialog.accept()
            then(written)

        dialog.submitted.connect(keep)

    def _save(self) -> None:
        self._desk.my_documents.save(self._plan.own)
        self._plan.reload_bank()

    def _use(self, need: Finding | None, ladder: Ladder) -> None:
        with self._plan.editing() as iep:
            need = need or need_for(iep, ladder)
            choose_ladder(iep, need, ladder, self._plan.bank)
        self.used.emit(need.id)
