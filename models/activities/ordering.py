"""Lines to put in order and lines to put back. Each occurs once in the text, so the text settles its place."""

from models import tables
from models.activities.kinds import kind_of
from models.activities.passage import Line, Passage, small_words, spread, words_of
from models.documents.sheet import Item

FEWEST_LINES, MOST_LINES = 3, 4
LONGEST_LINE = 30


def _distinct(passage: Passage, lines: list[Line], shortest: int) -> list[Line]:
    return [
        line
        for line in lines
        if shortest <= len(words_of(line.text)) <= LONGEST_LINE
        and passage.times(line.text) == 1
        and passage.readable(line.labelled)
    ]


def ordering(passage: Passage, free: list[Line], most: int) -> list[Item]:
    if passage.speakers:
        turns = _distinct(passage, [turn for turn in free if turn.speaker], shortest=1)
        count = MOST_LINES if len(turns) >= 2 * MOST_LINES and most >= MOST_LINES else FEWEST_LINES
        runs = [turns[start : start + count] for start in range(len(turns) - count + 1)]

        def cost(run: list[Line]) -> tuple[int, int]:
            """An unbroken run is best, and then one that leaves the facts for questions to ask about."""
            return run[-1].place - run[0].place, sum(bool(kind_of(w)) for turn in run for w in words_of(turn.text))

        chosen = min(runs, key=cost, default=[])
    else:
        # What happens in a tale has no order in time with what happens around its telling.
        lines = _distinct(passage, [line for line in free if line.place in passage.tale], shortest=3)
        events = [line for line in lines if not set(line.text) & set('"“')]
        count = MOST_LINES if len(lines) >= 2 * MOST_LINES and most >= MOST_LINES else FEWEST_LINES
        chosen = spread(events if len(events) >= count else lines, count)
    if len(chosen) < FEWEST_LINES:
        return []
    return [Item(part="ordering", source=line.labelled, place=line.place, prompt=line.labelled) for line in chosen]


def completion(passage: Passage) -> list[Item]:
    """補全對話. No two gaps touch, and no two of the lines begin alike."""
    gaps: list[Line] = []
    for turn in _distinct(passage, [turn for turn in passage.turns[1:] if turn.speaker], shortest=3):
        opening = words_of(turn.text)[0]
        if not gaps or (turn.place > gaps[-1].place + 1 and all(words_of(gap.text)[0] != opening for gap in gaps)):
            gaps.append(turn)
    if len(gaps) < 2:
        return []
    items = [Item(part="completion", source=t.labelled, place=t.place, answer=t.text) for t in spread(gaps, MOST_LINES)]
    for spare in tables.lines("activities/spare-lines.txt"):
        stems = {word.removesuffix("s") for word in set(words_of(spare)) - small_words()}
        if passage.readable(spare) and not any(word.startswith(tuple(stems)) for word in passage.words):
            return [*items, Item(part="completion", source="", about="spare", place=len(passage.turns), answer=spare)]
    return items
