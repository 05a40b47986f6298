"""The Dialogue tab: texts for a vocabulary level."""

from typing import Any

from PySide6.QtCore import QObject

from models.checking import Flag
from models.documents.classroom import Classroom, ListedWord
from models.documents.text import Dialogue, parse_turns
from models.vocabulary.check import earliest_level, vocabulary_checker
from models.vocabulary.grammar import points
from models.vocabulary.levels import family_of, find_level, grades
from models.writing.requests import DialogueRequest
from studio.window.kinds import Kind, Status
from widgets.draft_card import percent
from widgets.language import spoken, translated
from widgets.picker import Choice, Picker
from widgets.request_form import RequestForm


class Dialogues(Kind):
    name = "dialogue"
    audience_field = "level"
    usual_activities = ("questions", "gaps")
    starts_with_activities = True

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.first_audience = "tw:300" if spoken() == "traditional" else "cn:L2"

    def picker(self) -> Picker:
        return Picker(self.tr("Search grades"), self.tr("Grades"))

    def choices(self, classroom: Classroom | None) -> list[Choice]:
        groups = {"cn": self.tr("China"), "tw": self.tr("Taiwan"), "cefr": self.tr("CEFR")}
        levels = {grade: find_level(level) for grade, level in grades().items()}
        return [
            Choice(
                level.id,
                groups[level.family],
                translated(grade),
                translated(grade),
                translated(level.source),
                f"{level.id} {translated(level.label)}",
                grade,
            )
            for grade, level in levels.items()
        ]

    def ladder(self, audience: str, classroom: Classroom | None) -> list[Choice]:
        names = {level: translated(level.label) for level in family_of(find_level(audience))}
        return [Choice(level.id, level.family, name, name) for level, name in names.items()]

    def easier(self, audience: str, classroom: Classroom | None) -> str:
        family = family_of(level := find_level(audience))
        return family[max(family.index(level) - 1, 0)].id

    def grammar(self, audience: str, classroom: Classroom | None) -> dict[str, str]:
        known = find_level(audience).grammar.union(classroom.grammar if classroom else ())
        return {point.key: translated(point.label) for point in points() if point.key in known}

    def blank(self, audience: str, **fields: Any) -> Dialogue:
        return Dialogue(level=audience, **fields)

    def written(self, text: str, scene: str = "") -> dict[str, Any]:
        return {"turns": parse_turns(text), "scene": scene}

    def line_index(self, lines_above: list[str]) -> int:
        """A blank line is no turn."""
        return sum(bool(line.strip()) for line in lines_above)

    def request(self, form: RequestForm, audience: str, classroom: Classroom | None) -> DialogueRequest:
        turns, grammar = form.length.currentData(), form.grammar.currentData()
        return DialogueRequest(level=audience, turns=turns, grammar=grammar, classroom=classroom, **form.asked())

    def explain(self, flag: Flag) -> str:
        if not flag.first:
            return translated(flag.reason)
        grade = translated(find_level(flag.first).grades[0])
        return translated(flag.reason) + "\n" + self.tr("First allowed: {0}").format(grade)

    def allowed(self, classroom: Classroom, word: str) -> Classroom:
        # An entry of a later unit would still be marked, so this one, which has no unit, takes its place.
        same = [entry for entry in classroom.words if entry.word.lower() == word.lower()]
        entry = same[0].model_copy(update={"unit": None}) if same else ListedWord(word=word)
        return classroom.model_copy(update={"words": [*(e for e in classroom.words if e not in same), entry]})

    def status(self, document: Dialogue, classroom: Classroom | None) -> Status:
        checker = vocabulary_checker(document.level, classroom).extended(document.names, document.preteach)
        heading = f"{document.title}\n{document.scene}"
        report, above = checker.check(document.text), checker.check(heading)
        marks = sum(len(found.flags) + len(found.grammar) for found in (report, above))
        if not report.words:
            return Status([], [], marks)
        figures = [
            self.tr("{0} in level").format(percent(report.in_level)),
            self.tr("{0} turns").format(len(document.turns)),
            self.tr("{0} words").format(report.words),
        ]
        first = earliest_level(checker, f"{heading}\n{document.text}")
        reading = [
            self.tr("Earliest: {0}").format(translated(first.grades[0]))
            if first
            else self.tr("No level covers all of it")
        ]
        if report.grammar:
            reading.append(self.tr("Grammar above the level: {0}").format(len(report.grammar)))
        return Status(figures, reading, marks)
