"""Check dialogue scripts and practice exchanges at their own levels, and print castings to read.

python -m tools.check_scripts resources/dialogues/scripts/L2-a.txt [--show 1] [--also cefr:A1]
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

from models.vocabulary.check import VocabularyChecker, vocabulary_checker
from models.vocabulary.levels import levels
from models.writing.casting import Telling
from models.writing.dialogue_casting import tell_dialogue, turns_of
from models.writing.plots import SLOT, Plot, read_plots
from models.writing.requests import MOST_TURNS
from models.writing.roles import TOPIC, Actor

CASTINGS = 6


def cast(script: Plot, level: str, seed: int, turns: int | None = None) -> Telling | None:
    given = {name: Actor("animals") for name, role in script.roles.items() if role == TOPIC}
    return tell_dialogue(script, vocabulary_checker(level), Random(seed), given, turns)


def _marks(checker: VocabularyChecker, wording: str) -> list[str]:
    assert checker.level
    report = checker.check(SLOT.sub("it", wording))
    marks = [flag.text for flag in report.flags] + [f"{flag.text} ({flag.reason})" for flag in report.grammar]
    return marks + [f"{report.words} words"] * (report.words > checker.level.turn_words)


def faults(script: Plot, level: str = "") -> Iterator[str]:
    checker = vocabulary_checker(level := level or script.home)
    is_practice = not script.roles
    beats = [beat for beat in script.beats if not is_practice or beat.speaker == "T"]
    for beat in (script.title, script.scene, *beats):
        marks = [_marks(checker, wording) for wording in beat.wordings]
        if all(marks):
            yield f"{min(marks, key=len)} in: {beat.template}"
    if is_practice:
        yield from (f"no question in: {beat.template}" for beat in beats if not beat.template.endswith("?"))
        return
    used = {name for beat in (script.title, script.scene, *beats) for name, _ in SLOT.findall(beat.template)}
    if differing := (used | {beat.speaker for beat in beats}) ^ set(script.roles):
        yield f"slots and roles differ: {sorted(differing)}"
        return
    for seed in range(CASTINGS):
        telling = cast(script, level, seed, 4 + 2 * seed if seed else MOST_TURNS)
        if telling is None:
            yield "some castings fail: see the lines above, or the words of a role"
            return
        if any(one.speaker == other.speaker for (one, _), (other, _) in pairwise(telling.told)):
            yield "a speaker has two turns running"
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--show", type=int, default=0, help="castings to print, at the further levels first")
    parser.add_argument("--also", nargs="*", default=[], help="further levels that each should serve")
    options = parser.parse_args()
    scripts = [script for file in options.files for script in read_plots(str(file.resolve()))]
    failed, serves = 0, Counter[str]()
    for script in scripts:
        found = list(faults(script))
        failed += bool(found)
        for fault in found:
            print(f"{script.id}: {fault}")
        for level in () if found else options.also:
            for fault in faults(script, level):
                print(f"{script.id} at {level}: {fault}")
        if found or not script.roles:
            continue
        serves.update(level.id for level in levels() if cast(script, level.id, 0))
        for seed in range(options.show):
            level = [*options.also, script.home][seed % (len(options.also) + 1)]
            if telling := cast(script, level, seed):
                turns = turns_of(telling, vocabulary_checker(level))
                print(f"{script.id} | {telling.title} |", *(f"{turn.speaker}: {turn.text}" for turn in turns))
    print(f"{len(scripts) - failed} of {len(scripts)} pass; those that can be told at each level: {dict(serves)}")


if __name__ == "__main__":
    main()
