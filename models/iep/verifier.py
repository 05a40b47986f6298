"""Whether a model's text may stand in a plan: Taiwan's Chinese, and no fact that the evidence lacks."""

import re
from itertools import pairwise

from models import tables
from models.iep.audit import marked
from models.iep.characters import fold
from models.iep.mainland_wording import mainland_terms
from models.iep.numerals import arabic
from models.iep.private_numbers import private_spans

_HAN = re.compile(r"[\u3400-\u9fff]")
_PLAIN = re.compile(r"[\u3400-\u9fffㄅ-ㄩA-Za-z\d，。、；：（）「」／/%.～ ]+")
_CLAUSE = re.compile(r"[^,。;\s]+")
_LACK = re.compile("不|没|无法|未|难|需|仅|只")
_ABLE = re.compile("良好|优异|擅长|正常|没有问题|无困难|没有困难|能独立|能自行|稳定|进步")


def statement_fault(text: str, evidence: str, is_need: bool) -> str | None:
    """Why a present level cannot be used, or None. `evidence` is its quote, its baseline and the bank's wording."""
    if fault := _text_fault(text, evidence, longest=70):
        return fault
    said, known = fold(arabic(text)), fold(f"{evidence} {arabic(evidence)}")
    for word in map(fold, _word_list("claims")):
        if word in said and word not in known:
            return "a claim that the evidence lacks"
    # Take out the words of a report's register: what is left must come from the evidence.
    rest = said
    for word in sorted(map(fold, _word_list("register")), key=len, reverse=True):
        rest = rest.replace(word, " ")
    if any(_is_new(run, known) for run in re.findall(r"[\u3400-\u9fff]+", rest)):
        return "words that the evidence lacks"
    if not _pairs(said) & _pairs(known):
        return "not about its evidence"
    if is_need and any(word not in known for word in _ABLE.findall(said)):
        return "a need worded as an ability"
    for clause in _CLAUSE.findall(said):
        sources = [other for other in _CLAUSE.findall(known) if _pairs(other) & _pairs(clause)]
        if sources and bool(_LACK.search(clause)) not in {bool(_LACK.search(other)) for other in sources}:
            return "the opposite of its evidence"
    return None


def goal_fault(annual: str, steps: list[tuple[str, str]], evidence: str) -> str | None:
    """Why a goal cannot be used, or None. Its steps are each a condition and a behaviour; code adds every figure."""
    known = fold(evidence)
    for text in (annual, *(part for step in steps for part in step)):
        if fault := _text_fault(text, "", longest=45):
            return fault
        if any(word in fold(text) and word not in known for word in map(fold, _word_list("diagnoses"))):
            return "a claim that the evidence lacks"
        if marked("punishment", text):
            return "a punishment"
    if not annual.startswith("能") or any(not behaviour.startswith("能") for _, behaviour in steps):
        return "not the pupil's behaviour"
    if any(marked("unobservable", behaviour) for _, behaviour in steps):
        return "not observable"
    if len(set(steps)) < len(steps):
        return "steps that do not rise"
    register = {pair for word in _word_list("register") for pair in _pairs(fold(word))}
    if not (_pairs(fold(annual + "，".join(behaviour for _, behaviour in steps))) - register) & _pairs(known):
        return "not about its evidence"
    return None


def _text_fault(text: str, evidence: str, longest: int) -> str | None:
    if not 3 <= len(text) <= longest or not _PLAIN.fullmatch(text) or len(_HAN.findall(text)) < len(text) / 2:
        return "not a plain Chinese sentence"
    if re.search(r"(.{2,8})\1\1", text):
        return "repeats itself"
    if mainland_terms(text):
        return "mainland wording"
    if private_spans(text):
        return "a private number"
    figures = r"\d+(?:[./]\d+)?|[a-z]+"
    if set(re.findall(figures, fold(arabic(text)))) - set(re.findall(figures, fold(evidence))):
        return "a figure that the evidence lacks"
    counts = r"每[天日周月节]|\d+(?:次|遍|分钟|小时|秒|天|题|公斤|元)"
    if set(re.findall(counts, fold(arabic(text)))) - set(re.findall(counts, fold(evidence))):
        return "a figure that the evidence lacks"
    return None


def _is_new(run: str, known: str) -> bool:
    """Two neighbouring characters that the evidence never uses make a word of the model's own."""
    return any(first not in known and second not in known for first, second in pairwise(run))


def _pairs(folded: str) -> set[str]:
    return {run[at : at + 2] for run in re.findall(r"[\u3400-\u9fff]+", folded) for at in range(len(run) - 1)}


def _word_list(name: str) -> list[str]:
    rows = [row for row in tables.rows("iep/verifier.tsv") if name in row["lists"].split()]
    return [word for row in rows for word in row["words"].split()]
