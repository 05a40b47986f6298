"""Drafting an IEP: the tasks that the window and the command line run in the model process."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from models.documents.finding import Finding
from models.documents.iep import Iep
from models.documents.ladders import Ladder

if TYPE_CHECKING:
    from models.language.runtime import Runtime

_SMALLEST_CHINESE_VOCABULARY = 50_000


def draft_iep(runtime: "Runtime", iep: Iep, own: Sequence[Ladder] = ()) -> Iterator[Iep]:
    """The plan with the findings of every transcript that has none yet: in the bank's words, then after each
    rewording by a model that writes Chinese. `own` are her own ladders."""
    # A model that does not exist is refused before the slow work.
    _may_write_chinese(runtime)
    yield from read_transcripts(runtime, iep, own)
    yield from reword_plan(runtime, iep)


def read_transcripts(runtime: "Runtime", iep: Iep, own: Sequence[Ladder] = ()) -> Iterator[Iep]:
    from models.iep.bank import Bank
    from models.iep.drafting import add_findings, fill_blanks, unread_transcripts
    from models.iep.finder import find_findings
    from models.iep.pupils import pupil_facts

    unread = unread_transcripts(iep)
    fill_blanks(iep, pupil_facts(unread, iep.pupil.name)._asdict())
    known = {finding.quote for finding in iep.findings}
    found = [each for each in find_findings(unread, runtime.encoder, iep.pupil.name) if each.quote not in known]
    runtime.raise_if_stopped()
    add_findings(iep, found, Bank(own), runtime.encoder)
    yield iep.model_copy(deep=True)


def reword_plan(runtime: "Runtime", iep: Iep) -> Iterator[Iep]:
    from models.iep.rewording import reword

    if _may_write_chinese(runtime) and runtime.chat:
        for _ in reword(iep, runtime.chat, runtime.raise_if_stopped):
            yield iep.model_copy(deep=True)


def find_selected(runtime: "Runtime", iep: Iep, transcript: str, start: int, end: int) -> Iterator[Finding]:
    """The finding that she means by selecting words of a transcript, to be given to `add_findings`."""
    from models.iep.finder import finding_at

    yield finding_at(next(each for each in iep.transcripts if each.id == transcript), start, end, runtime.encoder)


def _may_write_chinese(runtime: "Runtime") -> bool:
    """Ruling a model out by its header saves loading a gigabyte only to learn that it cannot be used."""
    if not runtime.chosen:
        return False
    sizes = (size for field, size in runtime.chosen.header.fields.items() if field.endswith(".vocab_size"))
    return bool(next(sizes, _SMALLEST_CHINESE_VOCABULARY) >= _SMALLEST_CHINESE_VOCABULARY)
