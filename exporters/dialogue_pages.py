"""A dialogue sheet as page blocks."""

from dataclasses import replace

from exporters.blocks import Block, Cell, Run, Section, Style, Table, text
from exporters.layout import paginate
from exporters.typeset import typesetter
from exporters.worksheet import HEADING, NAME, WORD_HEADROOM, Worksheet, exercise_blocks, grid, together
from models.activities.exercises import Exercise
from models.activities.passage import Line
from models.documents.text import Dialogue

SIZES = (15, 14, 13, 12)
"""The largest is taken at which the dialogue stays on one page."""
LONGEST_HANG, MOST_CARDS = 110, 12
TITLE = Style("Title", 22, spacing=1.4, bold=True, align="center", before=4, after=2, keep=True)
SCENE = Style("Subtitle", 12, spacing=1.5, align="center", after=4)
LISTED = Style("Word List", 12, spacing=1.45)
NAME_LINES = {
    "zh-TW": f"Name 姓名 {'_' * 20}   Class 班級 {'_' * 10}   No. 座號 {'_' * 6}",
    "zh-CN": f"Name 姓名 {'_' * 20}   Class 班级 {'_' * 10}   No. 学号 {'_' * 6}",
}


class DialoguePages:
    def __init__(self, sheet: Worksheet, dialogue: Dialogue) -> None:
        self.sheet, self.dialogue = sheet, dialogue
        self.setter = typesetter("plain", sheet.language)
        self.blank = Section([], sheet.paper, "plain", sheet.language, footer=sheet.label)
        self.name_line = text(NAME_LINES[sheet.language], NAME)
        self.size = dialogue.sheet.type_size or SIZES[2]

    def sections(self) -> list[Section]:
        exercises = self.sheet.exercises
        work = [
            block
            for made in exercises.values()
            if made.part in ("questions", "gaps", "ordering")
            for block in together([self.sheet.heading(made.part), *exercise_blocks(made, self.size, self._fits)])
        ]
        # Both show the dialogue's lines, so neither shares a page with an exercise that asks about them.
        completion = self._completion(exercises["completion"]) if "completion" in exercises else []
        cards = self._cards() if "cards" in exercises and self.sheet.passage.speakers else []
        pages = [[self.name_line, *blocks] for blocks in (work, completion) if blocks] + ([cards] if cards else [])
        return [self._dialogue_page(), *(replace(self.blank, blocks=blocks) for blocks in pages)]

    def _fits(self, words: str, share: float) -> bool:
        return self.setter.width(words, self.size) * WORD_HEADROOM < share * self.blank.width

    def _turn_style(self, name: str, size: float, spacing: float) -> Style:
        widths = (self.setter.width(f"{speaker}:", size, bold=True) for speaker in self.sheet.passage.speakers)
        hang = max((width * WORD_HEADROOM + size / 2 for width in widths), default=0)
        return Style(name, size, spacing, after=size * 0.45, hang=round(min(hang, LONGEST_HANG * size / SIZES[2])))

    def _turn(self, turn: Line, words: str, style: Style) -> Block:
        if turn.speaker:
            return text(words, style, f"{turn.speaker}:")
        return text(words, replace(style, name="Body Text", hang=0))

    def _word_lists(self) -> list[Block]:
        blocks: list[Block] = []
        if glossary := self.sheet.exercises.get("glossary"):
            cells = [Cell([text([Run(t.prompt, bold=True), Run(f"  {t.answer}")], LISTED)]) for t in glossary.tasks]
            longest = max(self.setter.width(f"{t.prompt}  {t.answer}", LISTED.size) for t in glossary.tasks)
            across = max(1, min(4, len(cells), int(self.blank.width / (longest * WORD_HEADROOM + 16))))
            across = -(-len(cells) // -(-len(cells) // across))
            blocks += [self.sheet.heading("glossary"), Table(grid(cells, across), [1] * across, after=1)]
        if patterns := self.sheet.exercises.get("patterns"):
            rows = [
                [Cell([text(task.prompt, LISTED)], shaded=True), Cell([text(task.answer, LISTED)], shaded=True)]
                for task in patterns.tasks
            ]
            blocks += [self.sheet.heading("patterns"), Table(rows, [1, 1], after=1)]
        return blocks

    def _dialogue_page(self) -> Section:
        dialogue, options = self.dialogue, self.dialogue.sheet
        top: list[Block] = [self.name_line]
        top += [text(words, style) for words, style in ((dialogue.title, TITLE), (dialogue.scene, SCENE)) if words]
        top += self._word_lists()
        names = (
            ("Dialogue　對話", "Dialogue　对话") if self.sheet.passage.speakers else ("Reading　閱讀", "Reading　阅读")
        )
        top.append(text(names[self.sheet.language == "zh-CN"], HEADING))
        for size in [options.type_size] if options.type_size else SIZES:
            style = self._turn_style("Dialogue", size, options.spacing or 1.4)
            page = replace(self.blank, blocks=top + [self._turn(t, t.text, style) for t in self.sheet.passage.turns])
            # Measured with wider margins, as Word may need a line or two more.
            if size == SIZES[-1] or len(paginate(replace(page, margin=page.margin + 12))) == 1:
                break
        return page

    def _completion(self, made: Exercise) -> list[Block]:
        option = Style("Option", self.size, spacing=1.4, after=3)
        style = self._turn_style("Dialogue to Complete", self.size, 1.55)
        blocks: list[Block] = [
            self.sheet.heading("completion"),
            Table([[Cell([text(o, option) for o in made.bank])]], [1]),
        ]
        number = 0
        for turn in made.turns:
            number += not turn.text
            blocks.append(self._turn(turn, turn.text or f"({number}) {'_' * 24}", style))
        return blocks

    def _cards(self) -> list[Block]:
        size = min(self.size, 16) if self.dialogue.sheet.type_size else 12
        name, line = Style("Card Title", 15, bold=True, after=6), Style("Card Line", size, spacing=1.35, after=5)
        cards = []
        for index, speaker in enumerate(self.sheet.passage.speakers[:MOST_CARDS]):
            texts = [text(f"{chr(ord('A') + index)}　{speaker}", name)]
            for turn in self.sheet.passage.turns:
                if turn.speaker == speaker:
                    texts.append(text([Run(f"{speaker}: ", bold=True), Run(turn.text)], line))
                else:
                    texts.append(text(f"{turn.speaker}: . . ." if turn.speaker else turn.text, line))
            cards.append(Cell(texts))
        return [self.sheet.heading("cards"), Table(grid(cards, 2), [1, 1], border="dashed", pad=12)]
