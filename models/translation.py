"""English put into the teacher's language, by the tables under resources/translations."""

import re
from functools import cached_property

from models import tables

_VALUE = re.compile(r"\{(\d)(\*?)\}")
_JOINTS = ((r"(?<=\.) (?=[A-Z])", ""), ("; ", "；"), (", ", "、"))
"""Where English joins sentences, clauses and the items of a list, and what joins them in Chinese."""


def _column(table: str, language: str) -> dict[str, str]:
    rows = tables.rows(f"translations/{table}.tsv")
    return {row["english"].replace("\\n", "\n"): row[language].replace("\\n", "\n") for row in rows}


class Translation:
    def __init__(self, language: str) -> None:
        """`language` is "traditional" or "simplified"."""
        self._language = language
        self.phrases = _column("window", language)
        """The window's own words, before their values are put in."""

    def sentence(self, english: str) -> str:
        """Finished English with its values in it, such as an error. What no row matches stays as it is."""
        return self._in_parts(english) or english

    @cached_property
    def _templates(self) -> list[tuple[list[str], str]]:
        """Each row's English, split at its values. Rows that hold other rows come first, and then the wordiest."""
        rows = _column("sentences", self._language).items()
        ordered = sorted(rows, key=lambda row: ("*}" not in row[0], -len(_VALUE.sub("", row[0]))))
        return [(_VALUE.split(english), chinese) for english, chinese in ordered]

    def _in_parts(self, english: str) -> str | None:
        # Sentences and clauses go first, or a value at the start of the last would swallow those before it.
        for joint, chinese in _JOINTS[:2]:
            if found := self._joined(english, joint, chinese):
                return found
        return self._whole(english) or self._joined(english, *_JOINTS[2])

    def _joined(self, english: str, joint: str, chinese: str) -> str | None:
        parts = re.split(joint, english)
        found = list(filter(None, map(self._whole, parts))) if parts[1:] else []
        return chinese.join(found) if len(found) == len(parts) else None

    def _whole(self, english: str) -> str | None:
        for parts, chinese in self._templates:
            words = parts[::3]
            if all(each in english for each in words) and (
                match := re.fullmatch("(.*?)".join(map(re.escape, words)), english, re.DOTALL)
            ):
                values = zip(match.groups(), parts[2::3], strict=True)
                return _filled(chinese, [self.sentence(value) if looked_up else value for value, looked_up in values])
        return None


def _filled(template: str, values: list[str]) -> str:
    return _VALUE.sub(lambda place: values[int(place[1])], template)
