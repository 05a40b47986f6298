"""The Story tab: texts for a phonics lesson."""

from typing import Any

from models.audience import story_checker
from models.checking import Flag
from models.documents.classroom import Classroom
from models.documents.text import Story
from models.phonics.profile import SPACHE_FORMULA, earliest_lesson, profile
from models.phonics.sequence import Sequence, Step, find_sequence, find_step, parse_sequence, shipped_sequences
from models.writing.requests import StoryRequest
from studio.window.kinds import Kind, Status
from widgets.draft_card import percent
from widgets.language import translated
from widgets.picker import Choice, Picker
from widgets.request_form import RequestForm


class Stories(Kind):
    name = "story"
    audience_field = "lesson"
    first_audience = "ufli:45"
    usual_activities = ("hunt", "gaps", "questions")
    starts_with_activities = False

    def picker(self) -> Picker:
        return Picker(self.tr("Search lessons"), self.tr("Lessons"))

    def choices(self, classroom: Classroom | None) -> list[Choice]:
        own = [parse_sequence(classroom.sequence)] if classroom and classroom.sequence else []
        return [self._choice(sequence, step) for sequence in own + shipped_sequences() for step in sequence.steps]

    def ladder(self, audience: str, classroom: Classroom | None) -> list[Choice]:
        sequence = find_sequence(audience, classroom)
        return [self._choice(sequence, step) for step in sequence.steps]

    def easier(self, audience: str, classroom: Classroom | None) -> str:
        # One lesson back changes next to nothing; reading groups are usually weeks apart.
        return find_sequence(audience, classroom).steps[find_step(audience, classroom).index * 3 // 4].id

    def _choice(self, sequence: Sequence, step: Step) -> Choice:
        hearts = ", ".join(step.heart_words)
        detail = self.tr("New heart words: {0}").format(hearts) if hearts else self.tr("No new heart words")
        text = step.label.ljust(4, "\N{FIGURE SPACE}") + " " + translated(step.concept)
        return Choice(
            step.id, translated(sequence.name), text, self._step_name(step.id), detail, f"{hearts} {step.concept}"
        )

    def _step_name(self, lesson: str) -> str:
        key, _, label = lesson.partition(":")
        return (self.tr("Phase {0}") if key == "las" else self.tr("Lesson {0}")).format(label)

    def blank(self, audience: str, **fields: Any) -> Story:
        return Story(lesson=audience, **fields)

    def written(self, text: str, scene: str = "") -> dict[str, Any]:
        return {"text": text}

    def request(self, form: RequestForm, audience: str, classroom: Classroom | None) -> StoryRequest:
        return StoryRequest(lesson=audience, length=form.length.currentData(), classroom=classroom, **form.asked())

    def explain(self, flag: Flag) -> str:
        if not flag.first:
            return translated(flag.reason)
        return translated(flag.reason) + "\n" + self.tr("First readable: {0}").format(self._step_name(flag.first))

    def allowed(self, classroom: Classroom, word: str) -> Classroom:
        return classroom.model_copy(update={"heart_words": [*classroom.heart_words, word]})

    def status(self, document: Story, classroom: Classroom | None) -> Status:
        checker, whole = story_checker(document, classroom), f"{document.title}\n{document.text}"
        found, title = profile(checker, document.text), checker.check(document.title)
        if not found.words:
            return Status([], [], len(title.flags))
        first = earliest_lesson(checker, whole)
        return Status(
            [
                self.tr("{0} decodable").format(percent(found.decodable)),
                self.tr("{0} heart words").format(percent(found.heart)),
                self.tr("{0} target words").format(len(found.target_words)),
                self.tr("{0} words").format(found.words),
            ],
            [
                self.tr("Grade {0:.1f} by {1}").format(found.spache, translated(SPACHE_FORMULA)),
                self.tr("Earliest: {0}").format(self._step_name(first.id))
                if first
                else self.tr("No lesson covers every word"),
            ],
            round(found.words * (1 - found.decodable)) + len(title.flags),
        )
