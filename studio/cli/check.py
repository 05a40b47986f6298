"""The check command: which words of a text a class cannot read yet."""

import json
from bisect import bisect_right
from dataclasses import asdict
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Any

import typer

from models.checking import Flag, Report
from models.errors import StudioError

LINES_SHOWN = 5
Summary = dict[str, Any]


def check(
    file: Annotated[Path, typer.Argument(help="A text or Word file.")],
    lesson: Annotated[str | None, typer.Option(help="A phonics lesson, such as ufli:45 or las:3.")] = None,
    level: Annotated[str | None, typer.Option(help="A vocabulary level, such as cn:L2, tw:1200 or cefr:A1.")] = None,
    words: Annotated[Path | None, typer.Option(help="A word list to use as the whole lexicon.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Mark the words that a class cannot read yet. Exits with 1 if anything is marked."""
    from models.reading import read_text

    if [lesson, level, words].count(None) != 2:
        raise StudioError("Give exactly one of --lesson, --level and --words.")
    text = read_text(file)
    report, summary = (
        _phonics(text, lesson, not as_json) if lesson is not None else _vocabulary(text, level, words, not as_json)
    )
    if as_json:
        grammar = {"grammar": [asdict(flag) for flag in report.grammar]} if level else {}
        flags = [asdict(flag) for flag in report.flags]
        print(json.dumps({"words": report.words, "flags": flags, **grammar}))
    else:
        line_starts = [0, *accumulate(map(len, text.splitlines(keepends=True)))]
        _print_marks("Marked words", report.flags, line_starts)
        _print_marks("Marked grammar", report.grammar, line_starts)
        for label, value in {"Words": report.words, "Marked": len(report.flags), **summary}.items():
            print(f"{label}: {value}")
    if report.flags or report.grammar:
        raise typer.Exit(1)


def _percent(share: float) -> str:
    """Rounded down, so that a text with a marked word never shows 100%."""
    return f"{int(share * 100 + 1e-9)}%"


def _phonics(text: str, lesson: str, summarise: bool) -> tuple[Report, Summary]:
    from models.phonics.check import phonics_checker
    from models.phonics.profile import SPACHE_FORMULA, earliest_lesson, profile

    checker = phonics_checker(lesson)
    if not summarise:
        return checker.check(text), {}
    scores, earliest = profile(checker, text), earliest_lesson(checker, text)
    return checker.check(text), {
        "Decodable": _percent(scores.decodable),
        "Heart words": _percent(scores.heart),
        f"Words with {checker.step.concept}": ", ".join(dict.fromkeys(word.lower() for word in scores.target_words))
        or "none",
        "Grade": f"{scores.spache:.1f} by the {SPACHE_FORMULA} formula",
        "Earliest lesson": f"{earliest.id} ({earliest.concept})" if earliest else "none",
    }


def _vocabulary(text: str, level: str | None, words: Path | None, summarise: bool) -> tuple[Report, Summary]:
    from models.vocabulary.check import earliest_level, list_checker, vocabulary_checker

    if words is not None:
        from models.vocabulary.lists import read_list

        listed = read_list(words)
        report = list_checker(entry.word for entry in listed).check(text)
        return report, {"In the list": _percent(report.in_level), "Entries read from the list": len(listed)}
    checker = vocabulary_checker(level or "")
    report = checker.check(text)
    summary = {"In level": _percent(report.in_level)}
    if summarise:
        earliest = earliest_level(checker, text)
        summary["Earliest level"] = f"{earliest.id} ({earliest.label})" if earliest else "none"
    return report, summary


def _print_marks(heading: str, flags: list[Flag], line_starts: list[int]) -> None:
    places: dict[tuple[str, str], dict[int, None]] = {}
    for flag in flags:
        places.setdefault((flag.text, flag.reason), {})[bisect_right(line_starts, flag.start)] = None
    if places:
        print(f"{heading}:")
        for (text, reason), lines in places.items():
            shown = ", ".join(map(str, list(lines)[:LINES_SHOWN])) + (", ..." if len(lines) > LINES_SHOWN else "")
            print(f"  {text} (line{'s' * (len(lines) > 1)} {shown}): {reason}")
        print()
