"""Changing a text that she already has: one line again, a few lines more, or all of it for an easier level."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from models.audience import checker_for
from models.checking import Flag
from models.documents.classroom import Classroom
from models.documents.text import Dialogue, Story, parse_turns
from models.errors import StudioError
from models.language.gate import Form
from models.phonics.check import PhonicsChecker
from models.suggestions import replacements, swap
from models.tokens import plain, sentences, tokens
from models.vocabulary.check import VocabularyChecker
from models.vocabulary.forms import lemmas
from models.vocabulary.names import label_end
from models.writing import prompts
from models.writing.casting import title_case
from models.writing.dialogue_casting import in_level
from models.writing.drafts import scored
from models.writing.pen import Pen, finished
from models.writing.requests import LONGEST_REWORKED, Draft
from models.writing.roles import named
from models.writing.story_casting import strictly_readable
from models.writing.variety import words_of
from models.writing.wording import CHOOSING

if TYPE_CHECKING:
    from models.language.runtime import Runtime

_NEEDS_MODEL = "This needs a writing model: get one under Tools, Models."
_CONTEXT_LINES, _LONGEST_LINE = 14, 300
_SAME_MEANING = 0.8
_EXAMPLE = prompts.reword("The enormous dog dashed to the entrance."), ["The big dog ran to the gate."]


class Reworker:
    def __init__(self, runtime: "Runtime", document: Story | Dialogue, classroom: Classroom | None, seed: int) -> None:
        self._runtime, self._document, self._classroom, self._seed = runtime, document, classroom, seed
        self._checker = checker = checker_for(document, classroom)
        self._lines = document.text.split("\n")
        self._is_story = isinstance(checker, PhonicsChecker)
        assert isinstance(checker, PhonicsChecker | VocabularyChecker)
        self._readable = strictly_readable(checker) if isinstance(checker, PhonicsChecker) else in_level(checker)

    @cached_property
    def _pen(self) -> Pen | None:
        if not (chat := self._runtime.chat):
            return None
        # Her own names are no part of the model's vocabulary, though the class can read them.
        names = filter(self._readable, _names_in(self._document.text[:20_000]))
        return Pen(chat, self._checker.extended(names), self._readable, self._seed)

    def _needed_pen(self) -> Pen:
        if self._pen is None:
            raise StudioError(_NEEDS_MODEL)
        return self._pen

    def _parts(self, line: str) -> tuple[str, str]:
        """A turn's label and its words."""
        words = line[0 if self._is_story else label_end(line) :].lstrip()
        return line[: len(line) - len(words)], words

    def _draft(self, lines: list[str], **changes: object) -> Draft:
        text = "\n".join(lines)
        changes |= {"text": text} if self._is_story else {"turns": parse_turns(text)}
        model = self._pen.chat.name if self._pen else self._document.model
        new = sum(len(words_of(line)) for line in set(lines) - set(self._lines)) / (len(words_of(text)) or 1)
        document = self._document.model_copy(update=changes | {"model": model})
        return scored(document, self._classroom, "free", by_model=new * bool(self._pen))

    def _reworded(self, pen: Pen, words: str, before: str) -> tuple[str, float]:
        """The nearest in meaning of the model's other ways to say it, and how near it is."""
        messages = prompts.reword(words[:_LONGEST_LINE], before[-_LONGEST_LINE:])
        messages = messages if pen.chat.tuned else pen.shown(messages, *_EXAMPLE)
        for heat in (0.8, 1.2):
            found = finished(pen.candidates(messages, "", Form("story", unlike=words), heat=heat))
            found = [line for line in found if words_of(line.text) != words_of(words)]
            found = [line for line in found if (line.text.count("?") > 0) == ("?" in words)] or found
            if found:
                texts = [line.text for line in found]
                nearness = self._nearness(words, texts)
                merits = [near - 0.02 * line.forced for near, line in zip(nearness, found, strict=True)]
                best = merits.index(max(merits))
                return texts[best], merits[best]
        return "", 0.0

    def _nearness(self, original: str, texts: list[str]) -> list[float]:
        if encoder := self._runtime.encoder:
            first, *others = encoder.embed([original, *texts])
            return [float(first @ other) for other in others]
        own = set(words_of(original))
        return [(len(own & set(words_of(text))) / (len(own | set(words_of(text))) or 1)) ** 0.5 for text in texts]

    def rewrite_line(self, index: int) -> Draft:
        label, words = self._parts(self._lines[index]) if 0 <= index < len(self._lines) else ("", "")
        if not words_of(words):
            raise StudioError("Put the cursor in a line that has words to rewrite.")
        line, _ = self._reworded(self._needed_pen(), words, self._lines[index - 1] if index else "")
        if not line:
            raise StudioError("The model found no other way to say that line in the class's words.")
        return self._draft([*self._lines[:index], label + line, *self._lines[index + 1 :]])

    def continue_text(self) -> Draft:
        pen, document = self._needed_pen(), self._document
        lines = self._document.text.rstrip().split("\n") if self._document.text.strip() else []
        count = len(lines)
        if isinstance(self._checker, PhonicsChecker):
            messages, labels = prompts.story(self._checker.step.index, document.topic, document.names, []), [""] * 3
        else:
            assert (
                isinstance(document, Dialogue) and isinstance(self._checker, VocabularyChecker) and self._checker.level
            )
            latest = list(dict.fromkeys(turn.speaker for turn in reversed(document.turns) if turn.speaker))
            speakers = [*latest[:2], "A", "B"][1::-1]
            messages = prompts.dialogue(self._checker.level, document.topic, speakers, count + 2)
            labels = [f"{speaker}:" for speaker in speakers]
        for label in labels:
            recent = [line[-_LONGEST_LINE:] for line in lines[-_CONTEXT_LINES:]]
            opening = "\n".join([document.title[:80], *recent, label])
            said = [self._parts(line)[1] for line in recent]
            if not (line := finished(pen.line(messages, opening, Form("turn" if label else "story"), said))):
                break
            lines.append(f"{label} {line}".strip())
        if len(lines) == count:
            raise StudioError("The model found no way to go on in the class's words.")
        return self._draft(lines)

    def fitting(self, line: str, flag: Flag) -> list[str]:
        """The in-level replacements, those that the model finds natural in this sentence first."""
        options = replacements(self._checker, line, flag)
        if len(options) < 2 or not (chat := self._runtime.chat):
            return options
        swapped = []
        for option in options:
            start, end, text = swap(line, flag, option)
            swapped.append(line[max(0, flag.start - 60) : start] + text + line[end : end + 12])
        merits = [score - 0.7 * place for place, score in enumerate(chat.scores(CHOOSING, swapped))]
        return sorted(options, key=lambda option: -merits[options.index(option)])

    def _swapped(self, sentence: str) -> str:
        for flag in sorted(self._marks(sentence), key=lambda flag: -flag.start):
            if options := replacements(self._checker, sentence, flag):
                start, end, text = swap(sentence, flag, options[0])
                sentence = sentence[:start] + text + sentence[end:]
        return sentence

    def _marks(self, text: str) -> list[Flag]:
        report = self._checker.check(text)
        starts = {flag.start for flag in report.flags}
        return report.flags + [flag for flag in report.grammar if not starts & set(range(flag.start, flag.end))]

    def _eased(self, sentence: str, before: str) -> str:
        """A sentence keeps a hard word rather than lose its meaning."""
        if not self._marks(sentence):
            return sentence
        swapped = self._swapped(sentence)
        if self._runtime.encoder and self._nearness(sentence, [swapped])[0] < _SAME_MEANING - 0.1:
            swapped = sentence
        if self._marks(swapped) and self._pen:
            line, nearness = self._reworded(self._pen, sentence, before)
            return line if nearness >= _SAME_MEANING else swapped
        return swapped

    def make_easier(self) -> Draft:
        if len(words_of(self._document.text)) > LONGEST_REWORKED:
            raise StudioError(f"A text of up to {LONGEST_REWORKED:,} words can be moved to another level at a time.")
        lines: list[str] = []
        for line in self._lines:
            self._runtime.raise_if_stopped()
            label, words = self._parts(line)
            eased = (self._eased(sentence, lines[-1] if lines else "") for sentence in sentences(words))
            lines.append(label + " ".join(eased) if self._marks(words) else line)
        title = self._document.title
        title = title_case(self._swapped(title)) if self._marks(title) else title
        left = self._checker.check("\n".join([title, *lines])).flags
        hard = list(dict.fromkeys(re.sub("'s$", "", plain(flag.text).lower()) for flag in left))
        draft = self._draft(lines, title=title, preteach=[*self._document.preteach, *hard])
        if hard:
            draft.note = (
                f"No easier words keep the meaning of these, so they are listed to teach first: {', '.join(hard)}."
            )
        return draft


def _names_in(text: str) -> list[str]:
    """Capitalised words that are given names, or no English word at all."""
    capitals = (token.plain.removesuffix("'s") for token in tokens(text) if token.plain[0].isupper())
    return [name for name in dict.fromkeys(capitals) if named(name).pronoun or (name[1:] and not lemmas(name.lower()))]


def moved(document: Story | Dialogue, target: str) -> Story | Dialogue:
    """The document at another lesson or level, with the names that it uses as its own."""
    names = _names_in(document.text)
    place = "lesson" if isinstance(document, Story) else "level"
    return document.model_copy(update={place: target, "names": list(dict.fromkeys(document.names + names))})
