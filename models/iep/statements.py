"""A finding in written words that say nothing its quote does not."""

import re
from functools import cache

from models import tables
from models.documents.finding import Finding
from models.documents.ladders import Ladder
from models.iep.bank import Bank, is_general, shipped_ladders, table
from models.iep.characters import fold
from models.iep.key_words import found_keys, key_length
from models.iep.matching import Match, lead
from models.iep.numerals import arabic

_CLOSE, _SURE, _LIKELY = 8.5, 10.5, 0.55
"""A ladder's wording is trusted if it is sure and a key names it, or close and likely to be the right one. Otherwise
the speaker's own tidied words are safer."""
_ABLE = re.compile("[做听看]得[到懂]|没问题")
_UNABLE = re.compile("不|没(?!问题)|无|只|才|仅|但|可是")
_MANAGED = re.compile("可以|[都还也]行|自己会|会自己|[都是]会|没问题|很[好会棒]|ok")
_MOST_NAMED = 6
_DENIAL = re.compile("(?:不|没有?|不会|不太会?)$")


def need_summary(need: Finding, chosen: Match, matches: list[Match], bank: Bank) -> str:
    """Never the quote itself, because an export holds no quotes unless she asks for them."""
    if statement := need_statement(need.quote, chosen, matches):
        return statement
    if not need.quote or _letters(need.summary) not in _letters(need.quote):
        return need.summary
    is_close = chosen.named or chosen.score >= _CLOSE
    return (chosen.ladder if is_close else bank.general(need.domain or chosen.ladder.domain)).need


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(arabic(text))))


def need_statement(quote: str, chosen: Match, matches: list[Match]) -> str | None:
    """The ladder's wording of the need, with a second difficulty that the same quote plainly names."""
    said = fold(quote)
    is_sure = (chosen.named and chosen.score >= _SURE) or (chosen.score >= _CLOSE and lead(matches) >= _LIKELY)
    # Praise that was taken for a need must stay recognisable, so that she drops it.
    if is_general(chosen.ladder) or not is_sure or (_ABLE.search(said) and not _UNABLE.search(said)):
        return None
    text = chosen.ladder.need + _particulars(chosen.ladder, said)
    used = fold(text) + "".join(word for words in found_keys(chosen.ladder.keys, said) for word in words)
    for other in matches[1:3]:
        apart = [words for words in found_keys(other.ladder.keys, said) if not set("".join(words)) & set(used)]
        is_stated = any(_stated(words[0], said) for words in apart)
        if is_stated and other.named and other.score >= _SURE + 1 and other.ladder.domain == chosen.ladder.domain:
            return f"{text}；{other.ladder.need}"
    return text


def strength_statement(finding: Finding) -> str | None:
    said = fold(finding.quote)
    fitting = [row for row in table("strengths").values() if finding.domain in row["domains"].split()]
    named = [row for row in fitting if any(_stated(words[0], said) for words in found_keys(row["keys"], said))]
    return (
        "，".join(row["written"] for row in sorted(named, key=lambda row: -key_length(row["keys"], said))[:2]) or None
    )


def has_bank_wording(finding: Finding) -> bool:
    """Otherwise its summary is the speaker's own words, tidied."""
    return finding.kind in ("need", "strength") and finding.summary.startswith(_phrases())


@cache
def _phrases() -> tuple[str, ...]:
    return *(ladder.need for ladder in shipped_ladders()), *(row["written"] for row in table("strengths").values())


def _particulars(ladder: Ladder, said: str) -> str:
    for row in tables.rows("iep/particulars.tsv"):
        if ladder.id in row["ladders"].split():
            words = _named(row["words"], said)
            return f"，{row['lead']}{'、'.join(words)}" if words else ""
    return ""


def made_particular(ladder: Ladder, quote: str) -> Ladder:
    """The ladder with what the quote finds hard, such as 褲子、鞋子, in place of its general word for it."""
    row = table("goal-words").get(ladder.id)
    clauses = re.split(r"[，,。；;\s]|可是|但是|不过", fold(quote))
    hard = "，".join(clause for clause in clauses if _UNABLE.search(clause) or not _MANAGED.search(clause))
    if not row or not (words := _named(row["words"], hard)[:_MOST_NAMED]):
        return ladder
    named = row["instead"].replace("…", "、".join(words))
    return ladder.model_copy(update={"steps": ladder.steps.replace(row["general"], named)})


def _named(words: str, said: str) -> list[str]:
    pairs = (word.partition("=") for word in words.split())
    return list(dict.fromkeys(written or spoken for spoken, _, written in pairs if _stated(fold(spoken), said)))


def _stated(word: str, said: str) -> bool:
    return word in said and not _DENIAL.search(said[: said.index(word)])
