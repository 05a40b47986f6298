"""All the items of a sheet: made afresh from its text, then given her edits."""

from difflib import SequenceMatcher

from models.activities import phonics_words
from models.activities.dialogue_words import glossary, key_patterns
from models.activities.gaps import gaps
from models.activities.ordering import completion, ordering
from models.activities.passage import Line, Passage, words_of
from models.activities.questions import MOST_QUESTIONS, questions
from models.checking import Flag
from models.documents.classroom import Classroom
from models.documents.sheet import DIALOGUE_ACTIVITIES, STORY_ACTIVITIES, Item, Part
from models.documents.text import Dialogue, Story
from models.phonics.check import PhonicsChecker

REWORDED = 0.6
"""A sentence with this share of another's words is taken to be that sentence, reworded."""
_IN_TEXT_ORDER = ("questions", "ordering", "gaps", "completion")


def parts(document: Story | Dialogue) -> list[Part]:
    """What the sheet has, in the order in which it is printed."""
    always: list[Part] = ["warm_up"] if isinstance(document, Story) else ["glossary", "patterns"]
    offered = STORY_ACTIVITIES if isinstance(document, Story) else DIALOGUE_ACTIVITIES
    return always + [part for part in offered if part in document.sheet.activities]


def _likeness(one: Item, other: Item) -> float:
    return SequenceMatcher(None, words_of(one.source), words_of(other.source)).ratio()


def _replaced(change: Item, made: list[Item]) -> Item | None:
    """The new item that she has in effect already edited or removed."""
    same = [item for item in made if item.source and item.source == change.source]
    same += [item for item in made if item.about and item.about == change.about]
    if same or not change.stale:
        return next(iter(same), None)
    closest = max(made, key=lambda item: _likeness(change, item), default=None)
    return closest if closest and _likeness(change, closest) >= REWORDED else None


def _with_changes(part: Part, made: list[Item], passage: Passage) -> list[Item]:
    items = list(made)
    lines = passage.turns if part in ("ordering", "completion") and passage.speakers else passage.lines
    places = {line.labelled: line.place for line in lines}
    for change in (change for change in passage.document.sheet.changes if change.part == part):
        change = change.model_copy(update={"stale": bool(change.source) and not passage.holds(change.source)})
        twin = _replaced(change, [item for item in items if item.state == "made"])
        change.place = places.get(change.source, twin.place if twin else change.place)
        if twin:
            items[items.index(twin)] = change
        else:
            items.append(change)
    return sorted(items, key=lambda item: item.place) if part in _IN_TEXT_ORDER else items


def sheet_items(passage: Passage, classroom: Classroom | None = None) -> list[Item]:
    """Removed items are among them, so that she can bring one back."""
    wanted, checker = parts(passage.document), passage.checker
    items: list[Item] = []
    spoken_for = {(change.part, change.source) for change in passage.document.sheet.changes if change.state == "edited"}

    def add(part: Part, made: list[Item]) -> None:
        items.extend(_with_changes(part, made, passage))
        spoken_for.update((part, item.source) for item in items if item.part == part)

    def is_free(part: Part, line: Line) -> bool:
        """A sentence serves one exercise of a page, since a second would show the first's answer."""
        taken = (source for other, source in spoken_for if other != part and other in shared and other in wanted)
        return not any(line.text in source or source in line.labelled for source in taken if " " in source)

    def about(*of: Part) -> set[str]:
        return {word for item in items if item.part in of for word in words_of(f"{item.about} {item.answer}")}

    shared = ("ordering", "questions", "gaps", "dictation")
    if "ordering" in wanted:
        add("ordering", ordering(passage, lambda line: is_free("ordering", line)))
    if "questions" in wanted:
        most = MOST_QUESTIONS - 1 if "gaps" in wanted else MOST_QUESTIONS
        add("questions", questions(passage, lambda line: is_free("questions", line), most))
    if "gaps" in wanted:
        add("gaps", gaps(passage, lambda line: is_free("gaps", line), about("questions")))
    if isinstance(checker, PhonicsChecker):
        add("warm_up", phonics_words.warm_up(passage, checker))
        printed = {word for item in items for word in words_of(" ".join([item.prompt, *item.wrong]))}
        if "hunt" in wanted:
            add("hunt", phonics_words.hunt(passage, checker, printed, about("gaps", "questions")))
        if "dictation" in wanted:
            add(
                "dictation", phonics_words.dictation(passage, checker, printed, lambda line: is_free("dictation", line))
            )
        if "roll" in wanted:
            dictated = {item.answer for item in items if item.part == "dictation"}
            add("roll", phonics_words.roll(passage, checker, dictated))
    else:
        add("glossary", glossary(passage, classroom))
        add("patterns", key_patterns(passage))
        if "completion" in wanted:
            add("completion", completion(passage))
    return sorted(items, key=lambda item: wanted.index(item.part))


def marks(item: Item, passage: Passage) -> list[Flag]:
    """The words that her edit brought in and that the class cannot read."""
    if item.state != "edited":
        return []
    prompt = "" if item.part == "hunt" else item.prompt
    return passage.checker.check("\n".join([prompt, item.answer, *item.wrong])).flags
