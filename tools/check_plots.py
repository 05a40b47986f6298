"""Check story plots at their own lessons, and print castings to read.

python -m tools.check_plots resources/stories/plots/045.txt [--show 2]
python -m tools.check_plots --words ufli:45
python -m tools.check_plots --first tooth pumpkin
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random

from models import tables
from models.phonics.check import PhonicsChecker, phonics_checker
from models.phonics.sounds import rank
from models.tokens import tokens
from models.writing.plots import SLOT, TALE, Plot, read_plots
from models.writing.requests import SHORTEST_STORY
from models.writing.roles import actors
from models.writing.safety import is_safe
from models.writing.story_casting import FEWEST_TARGETS, LessonWork, count_words, lesson_work, tell_story

CASTINGS = 12
LONGEST_FRAME = 50


def work_of(plot: Plot) -> LessonWork:
    """A tale leaves the lesson's work to its frame."""
    work = lesson_work(phonics_checker(plot.home).extended(words=plot.needs))
    return work.waived() if plot.needs else work


def faults(plot: Plot) -> Iterator[str]:
    work = work_of(plot)
    checker, is_frame = work.checker, any(beat.template == TALE for beat in plot.beats)
    slots = {name for beat in (plot.title, *plot.beats) for name, _ in SLOT.findall(beat.template)}
    if slots != set(plot.roles):
        yield f"slots and roles differ: {sorted(slots ^ set(plot.roles))}"
        return
    for beat in (plot.title, *plot.beats):
        words = [[t.plain for t in tokens(SLOT.sub("", w).replace("'s", ""))] for w in beat.wordings]
        blocked = [[word for word in wording if not checker.may_write(word)] for wording in words]
        if all(blocked):
            yield f"unreadable {[_why(checker, word) for word in min(blocked, key=len)]} in: {beat.template}"
        if not all(map(is_safe, beat.wordings)):
            yield f"the kindness screen refuses: {beat.template}"
    for name, role in plot.roles.items():
        if not any(all(checker.may_write(t.plain) for t in tokens(actor.word)) for actor in actors(role)):
            yield f"nobody readable can play {name}"
    for seed in range(CASTINGS):
        telling = tell_story(plot, work, Random(seed), {})
        if telling is None:
            yield from _why_untold(plot, checker)
            return
        length = count_words(" ".join(telling.lines))
        if length > LONGEST_FRAME if is_frame else length < SHORTEST_STORY:
            yield f"{length} words are too {'many' if is_frame else 'few'}"
            return


def _why(checker: PhonicsChecker, word: str) -> str:
    first = checker.first_index(word)
    steps = checker.decoder.sequence.steps
    when = "strict" if first <= checker.step.index else steps[first].label if first < len(steps) else "never"
    return f"{word}@{when}"


def _why_untold(plot: Plot, checker: PhonicsChecker) -> Iterator[str]:
    work = lesson_work(checker)
    text = " ".join(SLOT.sub("", max(beat.wordings, key=work.count_targets)) for beat in plot.beats)
    everything = " ".join(wording for beat in plot.beats for wording in beat.wordings)
    yield (
        f"some castings fail: {work.count_targets(text)} of {FEWEST_TARGETS} target words outside slots, "
        f"heart words missing {sorted(work.missing(everything))}; else check the lines above, pronouns and plurals"
    )


def print_words(lesson: str) -> None:
    checker = phonics_checker(lesson)
    step, steps = checker.step, checker.decoder.sequence.steps
    common = [line.split("\t")[0] for line in tables.lines("phonics/pronunciations.tsv") if line.count("\t") == 2]
    common = sorted((word for word in common if rank(word) < 9000 and len(word) < 10), key=rank)
    print(f"{step.id} {step.concept}; new heart words: {' '.join(step.heart_words)}")
    print("pattern:", *[word for word in common if checker.target_spans(word)][:70])
    print("heart so far:", *(word for earlier in steps[: step.index + 1] for word in earlier.heart_words))
    print("not yet:", *(_why(checker, word) for word in common[:260] if not checker.may_write(word)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--show", type=int, default=0, help="castings to print of each plot")
    parser.add_argument("--words", nargs="*", default=[], help="lessons whose words to list")
    parser.add_argument("--first", nargs="*", default=[], help="words whose first lesson to give")
    options = parser.parse_args()
    if options.first:
        print(*(_why(phonics_checker("ufli:1"), word) for word in options.first))
    for lesson in options.words:
        print_words(lesson)
    plots = [plot for file in options.files for plot in read_plots(str(file.resolve()))]
    failed = 0
    for plot in plots:
        found = list(faults(plot))
        failed += bool(found)
        for fault in found:
            print(f"{plot.id}: {fault}")
        for seed in range(0 if found else options.show):
            if telling := tell_story(plot, work_of(plot), Random(seed), {}):
                print(f"{plot.id} | {telling.title} | {' '.join(telling.lines)}")
    print(f"{len(plots) - failed} of {len(plots)} plots pass")


if __name__ == "__main__":
    main()
