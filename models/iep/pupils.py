"""Who an interview is about: the pupils that it names, and what it says of their grade and disability category."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from models import tables
from models.documents.finding import Transcript
from models.iep.characters import fold, traditional
from models.iep.clauses import Clause
from models.iep.cues import roles_in
from models.iep.head import shipped_head
from models.iep.schooling import CATEGORIES, standard_grade

# Patterns are for folded text.
_CARER = "(?:妈妈|爸爸|阿嬷|阿公|奶奶|爷爷|外婆|家长)"
_SIBLING = "(?:哥哥|姐姐|弟弟|妹妹|老大|老二)"
_PLAN = "(?:iep|个别化|计[画划])"
_INTRODUCED = re.compile(r"(?:学生姓名|个案姓名|幼儿姓名|姓名|学生|个案):\s?([\u3400-\U0003134f]{2,4})(?=[\s(,;、]|$)")
_TWO_PLANS = re.compile(
    rf"(?:两个|两位|两份|兄弟|姐妹|兄妹|姐弟|双胞胎)[^。\n]{{0,14}}(?:{_PLAN}|一起[谈讲开讨]|都[要是在有].{{0,4}}(?:资源班|特教|鉴定))"
    rf"|{_PLAN}[^。\n]{{0,8}}(?:一起[谈讲开]|两份)"
)
_TURN_TO = (
    r"(?:先[讲谈说从看]|再[来讲谈说]是?[讲谈]?|接下来是?[讲谈]?|接着[讲谈]?|轮到|换[讲谈]?|至于|讨论|[讲谈聊]一下)"
)
_EVERYDAY = re.compile(
    "^(?:[家有中平正正同可如心安和天全成立新清明真思理文名子又以之音美方学书言语情信金光国力海月春秋冬青星亮少世]"
    "[家有中平正同可如心和天全成立新清真理文名子又以之音方学书言语情信金光国力海月春秋冬青亮少世]|可.|有.|又.|以.|同.|.[有又以同可]"
    "|容易|希望|智力|智慧|健康|语音|雨天|宝贝|信任|均衡|平均|建立|沐浴|培养|强调|克制|维持|念书|思念|东东|朋友|教育|荣誉|顺利|学期|维他|超.|.超)$"
)
_CATEGORY_WORDS = {
    **{fold(category): category for category in CATEGORIES},
    **{
        "智障": "智能障礙",
        "唐氏": "智能障礙",
        "视障": "視覺障礙",
        "听障": "聽覺障礙",
        "语障": "語言障礙",
        "肢障": "肢體障礙",
    },
    **{
        "脑麻": "腦性麻痺",
        "脑性麻痹": "腦性麻痺",
        "情障": "情緒行為障礙",
        "学障": "學習障礙",
        "亚斯": "自閉症",
        "多障": "多重障礙",
    },
}
_DOUBTED = re.compile("不是|没有|会不会|怀疑|排除|不像|以为|可能|[哥姐弟妹]|别人|同学|邻居")
_GRADE = re.compile(
    r"(?:年级:|班级:|就读|(?:现在|目前|今年|这学[期年])(?:已经|是|读|念|上|升上?|在)*|[他](?:已经|是|读|念))"
    r"((?:国小|国中|高中|高职|幼儿园)?(?:[一二三四五六七八九1-9]年[级\d]|幼幼班|[小中大]班|[小国高][一二三四五六]))"
)


class PupilFacts(NamedTuple):
    """Each is empty unless the interview says it. Grade and category are spelt as in models.iep.schooling."""

    name: str
    grade: str
    category: str


class _Named(NamedTuple):
    name: str
    called: tuple[str, ...]
    """Folded: the given name first, then 哥哥 or the like."""


def pupils_named(transcripts: Sequence[Transcript]) -> list[str]:
    """The pupils whose plan this could be. With more than one, she is asked."""
    return [pupil.name for pupil in _pupils(_all_text(transcripts))]


def pupil_facts(transcripts: Sequence[Transcript], pupil: str = "") -> PupilFacts:
    text, names = _all_text(transcripts), pupils_named(transcripts)
    if len(names) > 1:
        given = fold(pupil)[-2:]
        text = "\n".join(part for part in re.split("[。\n]", text) if given and given in fold(part))
    folded = fold(text)
    grades = (
        standard_grade(traditional(match[1]) if "国" in match[1] or "级" in match[1] else match[1])
        for match in _GRADE.finditer(folded)
        if _is_stated(folded, match)
    )
    categories = (
        _CATEGORY_WORDS[m[0]] for m in re.finditer("|".join(_CATEGORY_WORDS), folded) if _is_stated(folded, m)
    )
    return PupilFacts(
        pupil or (names[0] if len(names) == 1 else ""), next(filter(None, grades), ""), next(categories, "")
    )


def about_pupil(clauses: list[Clause], transcripts: Sequence[Transcript], pupil: str) -> list[Clause]:
    """With two pupils, only the clauses from each mention of `pupil` to the next mention of the other."""
    pupils = _pupils(_all_text(transcripts)) if pupil else ()
    chosen = next((named for named in pupils if fold(pupil).endswith(named.called)), None)
    if len(pupils) < 2 or chosen is None:
        return clauses
    whose = {called: named for named in pupils for called in named.called}
    # In 哥哥會推弟弟 or 跟宇軒吵架 the talk has not turned to the one named last.
    mention = re.compile(f"(?<![跟和比像打推帮给抢找对])(?:{'|'.join(map(re.escape, whose))})")
    own = re.compile(f"(?:{'|'.join(map(re.escape, chosen.called))})+")
    kept: list[Clause] = []
    subject: _Named | None = None
    skipped = False
    for clause in clauses:
        if re.search("两个都|两个人都|两位都|他们两个|他们都|我们家|家里(?!也)", clause.words):
            subject = None
        elif named := mention.search(clause.words):
            subject = whose[named[0]]
        if subject in (None, chosen):
            # As 他, or the head would take 弟弟 for somebody else.
            kept.append(replace(clause, words=own.sub("他", clause.words), walled=clause.walled or skipped))
        skipped = subject not in (None, chosen)
    return kept


def _all_text(transcripts: Sequence[Transcript]) -> str:
    return "\n".join(transcript.text for transcript in transcripts)


def _is_stated(folded: str, match: re.Match[str]) -> bool:
    before = re.split("[,。?!\n:]", folded[max(0, match.start() - 14) : match.start()])[-1]
    return not _DOUBTED.search(before) and not re.match(
        "的?程度|[^,。\n]{0,3}[吗?]", folded[match.end() : match.end() + 5]
    )


@lru_cache(maxsize=1)
def _pupils(text: str) -> tuple[_Named, ...]:
    folded = fold(text)
    introduced = {
        m[1][-2:]: text[m.start(1) : m.end(1)]
        for m in _INTRODUCED.finditer(folded)
        if _is_name(m[1][-2:]) or "姓名" in m[0]
    }
    pairs = Counter(folded[at : at + 2] for at in range(len(folded) - 1) if _is_name(folded[at : at + 2]))
    weights = {given: _weight(given, count, folded) for given, count in pairs.most_common(40)}
    weights |= {given: weights.get(given, 0) + 10 for given in introduced}
    # 彤彤 is 宥彤's pet name, and 子謙 sits inside 郁子謙.
    for given in sorted(weights, key=lambda given: (given[0] != given[1] and given[0] not in "小阿", weights[given])):
        is_pet = given[0] == given[1] or given[0] in "小阿"
        fuller = [
            o
            for o in weights
            if o != given
            and ((is_pet and given[1] in o) or (folded.count(given + o[1]) == pairs[given] and given[1] == o[0]))
        ]
        if fuller and given not in introduced:
            weights[fuller[0]] += weights.pop(given)
    both = _TWO_PLANS.search(folded)
    ranked = sorted(
        (given for given in weights if weights[given] >= (3 if both else 4)), key=lambda given: -weights[given]
    )
    # A classmate or a sister is named too, but the talk is not turned to her and she is not its subject as often.
    greeted = sorted((given for given in ranked if re.search(f"{given}的?{_CARER}", folded)), key=folded.index)
    others = [
        given
        for given in ranked
        if given in introduced
        or re.search(f"{_TURN_TO}{_SIBLING}?{given}|{given}[跟和、].{{2,3}}的{_CARER}", folded)
        or (weights[given] >= 12 and 2 * weights[given] >= weights[ranked[0]])
    ]
    givens = ranked[:2] if both else list(dict.fromkeys([*(greeted or others or ranked)[:1], *others]))[:3]
    siblings = list(dict.fromkeys(re.findall(_SIBLING, folded)))
    if both and len(givens) < 2 <= len(siblings):
        return tuple(_Named(text[folded.index(sibling) :][:2], (sibling,)) for sibling in siblings[:2])
    return tuple(
        _Named(introduced.get(given) or text[folded.index(given) :][:2], (given, *_aliases(given, folded)))
        for given in sorted(givens, key=folded.index)
    )


def _weight(given: str, count: int, folded: str) -> int:
    """How much like a pupil's name these two characters behave."""
    addressed = re.findall(f"{given}的?(?:{_CARER}|{_PLAN})|(?:{_TURN_TO}|{_SIBLING}[是叫]?|我们家){given}", folded)
    subject = re.findall(
        rf"(?:^|\W|[那是跟和]){given}(?:[他在的会也都就很比呢是不有上跟和、]|最近|现在|回家|平常|这)",
        folded,
        re.MULTILINE,
    )
    at_school = re.findall(f"{given}(?:最近|回家|在家|在班|在学校|上课)", folded)
    staff = re.search(f"{given}(?:老师|医师|主任|组长|阿姨|国小|国中|医院|诊所)", folded)
    return (
        0
        if staff or not (addressed or subject)
        else 3 * len(addressed) + len(at_school) + 2 * len(subject) + min(count, 3)
    )


def _aliases(given: str, folded: str) -> list[str]:
    found = re.search(f"({_SIBLING})[是叫]?.?{given}|{given}是({_SIBLING})", folded)
    return [found[1] or found[2]] if found else []


def _is_name(pair: str) -> bool:
    usual = _name_characters()
    return (
        (pair[0] in usual or pair[0] in "小阿")
        and pair[1] in usual
        and not _EVERYDAY.match(pair)
        and not roles_in(pair)
        and not shipped_head().knows(pair)
    )


@cache
def _name_characters() -> frozenset[str]:
    return frozenset(fold("".join(tables.words("iep/finder/names.txt"))))
