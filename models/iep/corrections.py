"""A speaker who corrects a number: 一天五次，不對，三次 means 一天三次."""

import re

from models.iep.numerals import NUMBER, UNIT, arabic

CORRECTS = re.compile(
    r"^[欸啊喔哦]*(?:抱歉|不對|不是)?(?:[講說記]錯|我.{0,3}[講說記看算寫]錯)(?![字題\d])|^[欸啊喔哦]*看錯"
    r"|更正|口誤|我是說|應該說|^[欸啊喔哦嗯呃誒]*(?:不對|不是|沒有啦|應該是|哪有|不只|不止|沒有?那麼|沒有?到\d|等一下我)"
    r"|^[欸啊喔哦嗯呃誒]+(?:不|沒有)|^[欸啊喔]*(?:等一下|等等|抱歉|對不起|不好意思|歹勢|不|沒有)[喔啦]?$|^[欸啊喔]+(?:抱歉|歹勢)"
)
"""Matches a Traditional clause that takes something back."""

_QUANTITY = re.compile(rf"({NUMBER})(?![\d月歲])({UNIT})?")
_PERIOD = re.compile(r"[一每]個?(?:禮拜|星期|週|天|月|節課?|堂課)")
_EXPLAINS = re.compile(
    r"(?:那|\d\D{0,2})是(?:.*?(?:以前|之前|上個?|去年|目標|別|整個|哥|姊|弟|妹|剛|的$))|不是\d|沒有?那麼|沒有?到?\d"
)
# Without punctuation, the marker follows straight on from the number.
_RUN_ON = re.compile(
    r"(?:(?<=\d[次遍題分個天秒塊])|(?<=\d分鐘|\d小時|\d個字))(?=[欸啊喔]*(?:不對|不是|我?[講說記]錯).*\d)"
)
REACH = 4
"""How many clauses after the marker the right number may come."""


def corrected(clauses: list[str]) -> list[str]:
    """Traditional clauses with Arabic numerals, the right number in place of the wrong one, and no aside about it."""
    said = [part for clause in clauses for part in _RUN_ON.split(arabic(clause))]
    marker = 1
    while marker < len(said):
        wrong = next((at for at in range(marker - 1, max(marker - 3, -1), -1) if _QUANTITY.search(said[at])), None)
        right = None if wrong is None else right_number(said, wrong, marker)
        if wrong is not None and right is not None:
            said[wrong : right + 1] = [_mended(said[wrong], said[right])]
            marker = wrong
        marker += 1
    return said


def right_number(said: list[str], wrong: int, marker: int) -> int | None:
    """The clause that corrects clause `wrong`, if clause `marker` takes it back. Numerals are Arabic."""
    if not CORRECTS.search(said[marker]):
        return None
    taken_back = _QUANTITY.findall(said[wrong])
    units = {unit[:1] for _, unit in taken_back}
    for at in range(marker, min(marker + REACH + 1, len(said))):
        offered = _QUANTITY.findall(_offer(said[at]))
        is_new = any(number not in dict(taken_back) for number, _ in offered)
        periods = [_PERIOD.findall(clause) for clause in (said[wrong], _offer(said[at]))]
        is_new = is_new or (bool(offered) and all(periods) and periods[0] != periods[1])
        if taken_back and is_new and (at <= marker + 1 or any(not unit or unit[0] in units for _, unit in offered)):
            return at
    return None


def _offer(clause: str) -> str:
    """The part of a clause that gives the right number, and does not explain the wrong one."""
    clause = re.split("現在|目前|應該是|實際上?", clause)[-1]
    clause = re.sub(rf"不是{NUMBER}{UNIT}?", "", clause)
    if explained := _EXPLAINS.search(clause):
        # Without punctuation, the right number can follow the explanation in the same clause.
        clause = clause[explained.end() :] if re.search(r"[是有才]\d", clause[explained.end() :]) else ""
    return re.sub(rf"(?:^|(?<=[是約]))一(?={UNIT}[啦吧喔]?(?:而已|才對|左右)?$)", "1", clause)


def _mended(wrong: str, right: str) -> str:
    old, new = list(_QUANTITY.finditer(wrong)), list(_QUANTITY.finditer(_offer(right)))
    for offered in reversed(new):
        alike = [match for match in old if (match[2] or " ")[0] == (offered[2] or " ")[0]]
        if old:
            replaced = (alike or old)[-1]
            old = [match for match in old if match.start() < replaced.start()]
            wrong = wrong[: replaced.start()] + offered[1] + (offered[2] or replaced[2] or "") + wrong[replaced.end() :]
    if period := _PERIOD.search(right):
        wrong = _PERIOD.sub(period[0], wrong, count=1)
    return wrong
