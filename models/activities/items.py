"""All the items of a sheet: made afresh from its text, then given her edits."""

from difflib import SequenceMatcher
from itertools import permutations, product

from models.activities import phonics_words
from models.activities.dialogue_words import glossary, key_patterns
from models.activities.gaps import gaps
from models.activities.ordering import completion, ordering
from models.activities.passage import Line, Passage, words_of
from models.activities.questions import questions
from models.checking import Flag
from models.documents.classroom import Classroom
from models.documents.sheet import DIALOGUE_ACTIVITIES, STORY_ACTIVITIES, Item, Part
from models.documents.text import Dialogue, Story
from models.phonics.check import PhonicsChecker

REWORDED = 0.6
"""A sentence with this share of another's words is taken to be that sentence, reworded."""
MOST_ITEMS, FAIR_SHARE = 5, 3
_ON_ONE_PAGE: tuple[Part, ...] = ("ordering", "questions", "gaps")
_IN_TEXT_ORDER = (*_ON_ONE_PAGE, "completion")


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


def _shown(items: list[Item]) -> set[str]:
    return {word for item in items for word in words_of(" ".join([item.prompt, *item.wrong]))}


def _shares_a_line(source: str, items: list[Item]) -> bool:
    words = source.partition(": ")[2] or source
    return any(words in item.source or item.source in source for item in items)


def _shared_out(passage: Passage, order: list[Part], most: int) -> list[Item]:
    """A sentence serves only one exercise, and the answer to a question is in no other's lines."""
    items: list[Item] = []

    def free(lines: list[Line]) -> list[Line]:
        asked = {item.about for item in items if item.part == "questions"}
        unused = (line for line in lines if not _shares_a_line(line.labelled, items))
        return [line for line in unused if not asked or asked.isdisjoint(words_of(line.text))]

    for part in order:
        if part == "ordering":
            items += ordering(passage, free(passage.turns if passage.speakers else passage.sentences), most)
        elif part == "questions":
            items += questions(passage, free(passage.sentences), _shown(items) | {i.about for i in items}, most)
        else:
            items += gaps(passage, free(passage.sentences), most)
    return items


def _about_the_text(passage: Passage, wanted: list[Part]) -> list[Item]:
    """The exercises that share a page. In a short text the first can starve the others, so several shares are tried."""
    order = [part for part in _ON_ONE_PAGE if part in wanted]
    if len(order) < 2:
        return _shared_out(passage, order, MOST_ITEMS)

    def counts(items: list[Item]) -> list[int]:
        return sorted(sum(item.part == part for item in items) for part in order)

    def worth(items: list[Item]) -> tuple[bool, bool, list[int]]:
        """A bank of two words is the toss of a coin, while one question is still a question."""
        return counts(items)[0] > 0, sum(item.part == "gaps" for item in items) >= FAIR_SHARE, counts(items)

    best: list[Item] = []
    for most, tried in product((FAIR_SHARE + 1, FAIR_SHARE, FAIR_SHARE - 1), permutations(order)):
        best = max(best, _shared_out(passage, list(tried), most), key=worth)
        if counts(best)[0] >= FAIR_SHARE:
            break
    return best


def _made(passage: Passage, wanted: list[Part], classroom: Classroom | None) -> list[Item]:
    """They depend on the text and the chosen activities alone, so that editing one item moves no other."""
    items, checker = _about_the_text(passage, wanted), passage.checker
    if not isinstance(checker, PhonicsChecker):
        items += glossary(passage, classroom) + key_patterns(passage)
        return items + (completion(passage) if "completion" in wanted else [])
    warm_up = phonics_words.warm_up(passage, checker)
    hunt = phonics_words.hunt(passage, checker, _shown(warm_up)) if "hunt" in wanted else []
    dictation = phonics_words.dictation(passage, checker, _shown(items + warm_up)) if "dictation" in wanted else []
    roll = phonics_words.roll(passage, checker, {item.answer for item in dictation}) if "roll" in wanted else []
    return items + warm_up + hunt + dictation + roll


def sheet_items(passage: Passage, classroom: Classroom | None = None) -> list[Item]:
    """Removed items are among them, so that she can bring one back."""
    wanted = parts(passage.document)
    made = _made(passage, wanted, classroom)
    items = [item for part in wanted for item in _with_changes(part, [m for m in made if m.part == part], passage)]
    hers = [item for item in items if item.state == "edited" and item.part in _ON_ONE_PAGE]

    def gives_hers_away(item: Item) -> bool:
        others = [edited for edited in hers if edited.part != item.part]
        return item.state == "made" and item.part in _ON_ONE_PAGE and _shares_a_line(item.source, others)

    return [item for item in items if not gives_hers_away(item)]


def marks(item: Item, passage: Passage) -> list[Flag]:
    """The words that her edit brought in and that the class cannot read."""
    if item.state != "edited":
        return []
    prompt = "" if item.part == "hunt" else item.prompt
    return passage.checker.check("\n".join([prompt, item.answer, *item.wrong])).flags
