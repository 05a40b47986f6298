"""A story sheet as page blocks."""

from dataclasses import replace
from itertools import accumulate, cycle, islice

from exporters.blocks import ASIDE_WIDTH, Block, Cell, Handwriting, Run, Section, Style, Table, Text, text
from exporters.layout import paginate, strips, total
from exporters.typeset import typesetter
from exporters.worksheet import NAME, SLACK, WORD_HEADROOM, Worksheet, exercise_blocks, grid, together
from models.activities.exercises import Exercise
from models.activities.passage import words_of
from models.activities.phonics_words import heart_words
from models.documents.sheet import Part
from models.phonics.check import PhonicsChecker
from models.tokens import tokens

SIZES = (24, 22, 20, 18, 16, 14)
"""The largest is taken at which no line wraps, and then the page is not overrun."""
SMALLEST_TO_SAVE_A_PAGE = 16
SMALLEST_BOX, LARGEST_BOX = 96, 380
BOOKLET_SIZES = (16, 14, 12)
EXERCISE_SIZES = (16, 14)
"""The smaller is taken only where it saves a page."""
WRITTEN_WORK: tuple[Part, ...] = ("hunt", "dictation", "gaps", "ordering", "questions")
LABEL = Style("Label", 10, spacing=1.5, bold=True)
WORDS = Style("Word List", 15, spacing=1.4)
NAME_LINE = text(f"Name {'_' * 32}     Date {'_' * 14}", NAME)
WORD_SPACE = "    "
LIST_SHARE = 0.77
PARAGRAPH_GAP = 0.7
"""In type sizes, where the text has an empty line."""


class StoryPages:
    def __init__(self, sheet: Worksheet, checker: PhonicsChecker) -> None:
        self.sheet, self.checker = sheet, checker
        self.story = sheet.passage.document
        self.options = self.story.sheet
        self.setter = typesetter("reader", sheet.language)
        self.blank = Section([], sheet.paper, "reader", sheet.language, footer=sheet.label)
        self.lines = [line.text for line in sheet.passage.lines]
        self.boxed = self.options.drawing_box and bool(sheet.passage.sentences)
        self.after_gap = set(sheet.passage.paragraph_starts)

    def sections(self) -> list[Section]:
        exercises = self.sheet.exercises
        sizes = [min(self.options.type_size, 24)] if self.options.type_size else EXERCISE_SIZES
        sections = [self._story_page(), *min(map(self._work_pages, sizes), key=len)]
        if self.boxed:
            self._add_box(sections)
        if "roll" in exercises:
            sections.append(replace(self.blank, blocks=[NAME_LINE, *self._roll(exercises["roll"])]))
        if "booklet" in exercises:
            sections += self._booklets()
        return sections

    def _work_pages(self, size: float) -> list[Section]:
        """Each page takes as many exercises as fit, but the dictation's page never shows its sentence."""
        exercises = self.sheet.exercises
        dictated = {task.answer for task in exercises["dictation"].tasks} if "dictation" in exercises else set()
        showing = {item.part for item in self.sheet.items if item.part != "dictation" and item.source in dictated}
        pages: list[Section] = []
        on_page: set[Part] = set()
        for part in (part for part in WRITTEN_WORK if part in exercises):
            blocks = self._exercise(exercises[part], size)
            if pages and not ("dictation" in on_page and part in showing):
                fuller = replace(self.blank, blocks=[*pages[-1].blocks, *blocks])
                if len(paginate(replace(fuller, margin=fuller.margin + SLACK))) == 1:
                    pages[-1] = fuller
                    on_page.add(part)
                    continue
            pages.append(replace(self.blank, blocks=[NAME_LINE, *blocks]))
            on_page = {part}
        return pages

    def _runs(self, line: str) -> list[Run]:
        runs, done = [], 0
        for token in tokens(line) if self.options.bold_pattern else ():
            # An invisible character would shift the spans.
            for start, end in self.checker.target_spans(token.plain) if len(token.plain) == len(token.text) else ():
                start, end = max(token.start + start, done), token.start + end
                runs += [Run(line[done:start]), Run(line[start:end], bold=True)]
                done = max(end, done)
        return [run for run in (*runs, Run(line[done:])) if run.text]

    def _width(self, words: str, size: float) -> float:
        return self.setter.width(words, size) * WORD_HEADROOM

    def _in_rows(self, words: list[str]) -> str:
        """Even rows, broken here so that the list is as tall in Word as it was measured to be."""
        for count in range(1, len(words) + 1):
            each = -(-len(words) // count)
            rows = [WORD_SPACE.join(words[start : start + each]) for start in range(0, len(words), each)]
            if max(self._width(row, WORDS.size) for row in rows) < self.blank.width * LIST_SHARE - 16:
                return "\n".join(rows)
        return "\n".join(words)

    def _word_lists(self) -> Table:
        warm_up = self.sheet.exercises.get("warm_up")
        lists = {
            "Warm-up words": self._runs(self._in_rows([task.prompt for task in warm_up.tasks])) if warm_up else [],
            "Heart words": [Run(self._in_rows(heart_words(self.sheet.passage, self.checker)))],
            "New words": [Run(self._in_rows(self.story.preteach))],
        }
        lists = {"Sound of the day": [Run(self.checker.step.concept, bold=True)]} | lists
        rows = [
            [Cell([text(label, LABEL)], shaded=True, middle=True), Cell([text(runs, WORDS)], middle=True)]
            for label, runs in lists.items()
            if any(run.text for run in runs)
        ]
        return Table(rows, [1 - LIST_SHARE, LIST_SHARE], pad=4, after=10)

    def _story(self, size: float) -> list[Block]:
        title = Style("Title", min(size + 4, 30), spacing=1.4, bold=True, align="center", after=size / 3, keep=True)
        line = Style("Story", size, spacing=self.options.spacing or 1.55)
        opening = replace(line, name="Story After a Gap", before=size * PARAGRAPH_GAP)
        counts = accumulate(len(words_of(words)) for words in self.lines)
        return [
            *([text(self.story.title, title)] if self.story.title else []),
            *(
                text(
                    self._runs(words),
                    opening if place in self.after_gap else line,
                    aside=str(count) if self.options.word_counts else "",
                )
                for place, (words, count) in enumerate(zip(self.lines, counts, strict=True))
            ),
        ]

    def _sizes(self) -> list[float]:
        if self.options.type_size:
            return [self.options.type_size]
        room = self.blank.width - ASIDE_WIDTH * self.options.word_counts
        widths = [self._width(line, 1) for line in self.lines]
        # A line that wraps at any size is no reason to make the others small.
        longest = max((width for width in widths if width * SIZES[-1] <= room), default=0)
        return [size for size in SIZES if size * longest <= room]

    def _story_page(self) -> Section:
        top: list[Block] = [NAME_LINE, self._word_lists()]
        boxed, sizes = self.boxed, self._sizes()
        trials = [size for size in sizes if size >= SMALLEST_TO_SAVE_A_PAGE or size == sizes[0]]
        above = total(strips(top, self.blank.width, self.setter))

        def fits(size: float, box: float) -> bool:
            tall = above + len(self.lines) * size * (self.options.spacing or 1.55) + size * 2.2
            tall += len(self.after_gap) * size * PARAGRAPH_GAP
            return tall + box + 2 * SLACK <= self.blank.height

        boxes = [SMALLEST_BOX * 1.5 * boxed, SMALLEST_BOX * boxed]
        if any(part in self.sheet.exercises for part in WRITTEN_WORK):
            boxes.append(0)  # The box can go under the exercises.
        choices = [size for box in boxes for size in trials if fits(size, box)]
        size = choices[0] if choices else next((size for size in sizes if size <= 18), sizes[0])
        return replace(self.blank, blocks=[*top, *self._story(size)])

    def _room_under(self, page: Section) -> float:
        """Less the lines that only Word's wider font would wrap."""
        lines: list[Block] = [block for block in page.blocks if isinstance(block, Text)]
        in_pdf, in_word = (total(strips(lines, page.width / wider, self.setter)) for wider in (1, WORD_HEADROOM))
        return page.height - total(paginate(page)[-1]) - (in_word - in_pdf) - 2 * SLACK

    def _add_box(self, sections: list[Section]) -> None:
        """Under the story, or else under the exercises. It takes a page of its own only where neither has room."""
        rooms = ((each, self._room_under(each)) for each in sections)
        page, room = next((pair for pair in rooms if pair[1] >= SMALLEST_BOX * 0.8), (sections[0], LARGEST_BOX))
        page.blocks += [text("", Style("Gap", 8)), Table([[Cell()]], [1], height=min(room, LARGEST_BOX), after=1)]

    def _exercise(self, made: Exercise, size: float) -> list[Block]:
        if made.part == "hunt":
            size += 4
            clue = Style("Word to Find", size, spacing=2, hang=size * 1.7)
            cells = [Cell([text(task.prompt, clue, f"{n}.")]) for n, task in enumerate(made.tasks, 1)]
            longest = max(self._width(task.prompt, size) for task in made.tasks) + 3 * size
            across = max(1, min(2, int(self.blank.width / longest)))
            blocks: list[Block] = [Table(grid(cells, across), [1] * across, border="none", pad=0, after=1, keep=True)]
            return [self.sheet.heading("hunt"), *blocks, text("", Style("Gap", 8))]
        if made.part == "dictation":
            rows: list[list[str]] = []
            for number, task in enumerate(made.tasks, 1):
                if " " in task.answer:
                    rows += [[f"{number}."], [""]]
                elif rows and rows[-1][1:] == [""]:
                    rows[-1][1] = f"{number}."
                else:
                    rows.append([f"{number}.", ""])
            return [self.sheet.heading("dictation"), Handwriting(rows, Style("Line Number", 13, align="center"))]
        blocks = exercise_blocks(made, size, lambda words, share: self._width(words, size) < share * self.blank.width)
        return together([self.sheet.heading(made.part), *blocks])

    def _roll(self, made: Exercise) -> list[Block]:
        words = [task.prompt for task in made.tasks]
        # With few words, each round starts one further on, so that no column is one word over and over.
        rounds = (word for turn in range(30) for word in islice(cycle(words), turn, turn + len(words)))
        size = min(20, int((self.blank.width / 6 - 10) / max(self._width(word, 1) for word in words)))
        word, face = Style("Game Word", max(size, 7), align="center"), Style("Die", 26, bold=True, align="center")
        faces = [Cell([text(str(number), face)], shaded=True) for number in range(1, 7)]
        cells = [Cell([text(self._runs(each), word)], middle=True) for each in islice(rounds, 30)]
        return [self.sheet.heading("roll"), Table([faces, *grid(cells, 6)], [1] * 6, header=1, height=104)]

    def _booklets(self) -> list[Section]:
        """One side of a sheet, folded in four with no cut. A long story takes more sheets."""
        sheet = replace(self.blank, landscape=True, margin=18, footer="")
        height, pad = sheet.height / 2 - 4, 20
        across, down = height - 2 * pad, sheet.width / 2 - 2 * pad - 2 * SLACK

        def tall(line: Text) -> float:
            return total(strips([line], across / WORD_HEADROOM, self.setter))

        for size in BOOKLET_SIZES:
            style = Style("Booklet", size, spacing=1.35, after=size / 2)
            lines = [text(self._runs(line), style) for line in self.lines]
            heights = list(map(tall, lines))
            if sum(heights) <= 3 * down * 0.6:
                break
        share = sum(heights) / (3 * -(-sum(heights) // (3 * down * 0.85) or -1))
        pages: list[list[Text]] = [[]]
        used = done = 0.0
        for line, needs in zip(lines, heights, strict=True):
            if pages[-1] and (used + needs > down or done + needs / 2 > share * len(pages)):
                pages.append([])
                used = 0
            pages[-1].append(line)
            used, done = used + needs, done + needs
        sections = []
        for number, start in enumerate(range(0, len(pages), 3), 1):
            left, right, back = [*pages[start : start + 3], [], []][:3]
            title = f"{self.story.title} ({number})" if len(pages) > 3 else self.story.title
            cover = [
                text(title, Style("Booklet Title", 22, bold=True, align="center", before=10, after=10)),
                text(f"Name {'_' * 18}", Style("Booklet Name", 12, spacing=2, align="center")),
            ]
            rows = [[Cell(back, turn=-90), Cell(right, turn=90)], [Cell(cover, turn=-90), Cell(left, turn=90)]]
            sections.append(
                replace(sheet, blocks=[Table(rows, [1, 1], border="dashed", height=height, pad=pad, after=1)])
            )
        return sections
