"""A quote as a teacher would write it down: no fillers or pronouns, Arabic numerals, corrections applied."""

import re
from functools import cache, reduce

from models import tables
from models.iep.characters import traditional
from models.iep.corrections import corrected
from models.iep.cues import domains_in
from models.iep.private_numbers import without_private

_BETWEEN_CLAUSES = re.compile(r"[，。？！；…⋯?!;\n]+|,(?!\d{3})|\.{2,}|(?<=[^\x00-\x7f]) +(?=[^\x00-\x7f])")
_EMPTY = re.compile("[對好嗯是有會]*|沒錯|真的|就是|你知道嗎?|怎麼說|這樣|家裡也是")
_YES_OR_NO = re.compile("(?:還|完全|都)?(?:不太?[會行能敢肯]|沒有?|無法|不可以)|[會有對]|可以")
_ASKED = re.compile(r"(?:會不會|能不能|可不可以|有沒有|有辦法|會|能|可以)(.{2,12}?)了?[嗎呢]?$")
_ASKED_TOPIC = re.compile(
    r"(?:那麼?|還有|[他她]的?)*(.{1,8}?)(?:的?(?:部分|方面|情形|狀況|話))?(?:呢|怎麼樣|如何|[會能看聽].{1,3}嗎)$"
)


def written_clauses(quote: str, rules: tuple[str, ...] = ("written",)) -> list[str]:
    clauses = [clause.strip() for clause in _BETWEEN_CLAUSES.split(traditional(without_private(quote)))]
    tidy = (reduce(_rewritten, rules, clause) for clause in corrected([clause for clause in clauses if clause]))
    return [clause for clause in tidy if not _EMPTY.fullmatch(clause)]


def summary_of(quote: str, question: str = "") -> str:
    """`question` is what was asked, for an answer such as 不會，都下錯站 that does not name its own subject."""
    clauses = written_clauses(quote)
    question = traditional(question)
    asked, topic = _ASKED.search(question), _ASKED_TOPIC.match(question)
    if clauses and _YES_OR_NO.fullmatch(clauses[0]):
        if asked:
            clauses[0] += _rewritten(asked[1], "written")
        elif len(clauses) > 1:
            del clauses[0]
    elif clauses and topic and domains_in(topic[1]):
        clauses[0] = f"{topic[1]}：{clauses[0]}"
    return "，".join(clauses)


def family_summary(quote: str, speaker: str) -> str:
    """Here 我 is part of the fact, so it becomes whoever spoke."""
    quote = re.sub("我們家?|[他她](?=[爸媽哥姊姐弟妹阿])", "", traditional(quote))
    quote = re.sub("我(?=先生|老公|太太|老婆|婆婆|公公|[爸媽])", "我的", quote)
    return summary_of(quote.replace("我", traditional(speaker) or "家長"))


def service_summary(quote: str) -> str:
    return "，".join(written_clauses(quote, ("written-services", "written")))


def _rewritten(clause: str, table: str) -> str:
    for spoken, written in _rules(table):
        clause = spoken.sub(written, clause)
    return clause.strip("、： ")


@cache
def _rules(table: str) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(row["spoken"]), row["written"]) for row in tables.rows(f"iep/finder/{table}.tsv")]
