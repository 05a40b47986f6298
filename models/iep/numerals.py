"""Spoken quantities as Arabic numerals: 兩三次 is 2至3次, while 一直, 十分 and 九九乘法 stay words."""

import re
import unicodedata
import warnings

UNIT = (
    r"(?:個?(?:小時|鐘頭|月|字|詞|步驟|指令)|分鐘|公[斤分尺里克]|分貝|毫升|cc|CC|西西|秒|次|遍|回|趟|題|個|天|晚|週|周|節|堂|行|頁|句|段|篇|課"
    r"|塊|元|杯|碗|口|顆|片|張|件|樣|種|步|階|層|下|刀|球|格|分|度|成|倍|號字|趴|%|台|包|盒|箱|瓶|罐|支|根|本|科|項|站|圈|位(?!數)|餐|組|份|則|條|通|擺|年(?!級)|點)"
)
NUMBER = r"\d+(?:[./]\d+)?(?:至\d+(?:\.\d+)?)?多?"

_DIGITS = "一二三四五六七八九"
_SPOKEN = r"[零一二兩三四五六七八九十百千萬]{1,12}"
_QUANTITY = re.compile(rf"({_SPOKEN})(?:[到至~～-]({_SPOKEN}))?([幾多來])?")
_UNIT = re.compile(rf"{UNIT}|以[內上下]|歲")
_BEFORE_BARE = re.compile(r"(?:[數唸念算加減考不能]到|超過|智商|智力|等級|血糖|視力|只有|現在是|大概|大約|[對錯剩考])$")
_NOT_COUNTED = re.compile(r"(?:第|禮拜|星期|[週周]|[國高小大老])$")
_WEEKS = re.compile(r"(?:[一每兩]個?(?:禮拜|星期|[週周]))$")
_IDIOM = re.compile(
    r"九九|十分(?=[困喜熱認專好緊害容吃依抗排])|[千萬]萬|萬一|一五一十|三不五時|七八糟|三兩下|一個一個|三字經|(?<=一來)一回|十字(?!以|左)|三餐|兩腳一階|兩[眼耳手腳邊]"
    r"|一一|四處|百分|[千萬](?!\d)|一點|三明治|四則|三分鐘熱度|三天兩頭|十位|百位|零[用錢食件]|一塊(?=[玩去兒])"
)
# 一 is usually an article. It counts after words such as these, or before a unit of time.
_ONE_COUNTS = re.compile(
    r"(?:只[^，]{0,3}|[才約對錯剩]|不到|超過|大概|差不多|每[^，一]{1,3}|禮拜|星期|外加|抽離|[天週周月晚]|節課)$"
)
_ONE_IS_WORD = re.compile(r"[有上下每這那同換另哪前後再]$")


def arabic(text: str) -> str:
    text = re.sub("[０-９％]", lambda match: unicodedata.normalize("NFKC", match[0]), text)
    text = re.sub(
        r"(?<=\d)[到~～–-](?=\d)", "至", re.sub(r"(?<=\d) (?=[^\x00-\x7f])|(?<=[^\x00-\x7f]) (?=\d)", "", text)
    )
    text = re.sub(rf"([{_DIGITS}兩])、(?=[{_DIGITS}][十百]?{UNIT})", r"\1", text)
    text = re.sub(rf"百分之({_SPOKEN})", lambda match: _or_same(match, "{}%", match[1]), text)
    text = re.sub(rf"({_SPOKEN})分之({_SPOKEN})", lambda match: _or_same(match, "{}/{}", match[2], match[1]), text)
    text = re.sub(rf"({_SPOKEN})點([零{_DIGITS}]{{1,2}})(?![十個分點起直定樣])", _decimal, text)
    return _QUANTITY.sub(_quantity, text)


def _or_same(match: re.Match[str], layout: str, *spoken: str) -> str:
    values = [_value(number) for number in spoken]
    return layout.format(*values) if all(values) else match[0]


def _decimal(match: re.Match[str]) -> str:
    if match.string[: match.start()].endswith(("有", "差", "好")) and match[1] == "一":
        return match[0]
    return _or_same(match, "{}." + "".join(str(f"零{_DIGITS}".index(digit)) for digit in match[2]), match[1])


def _quantity(match: re.Match[str]) -> str:
    before, after = match.string[max(0, match.start() - 6) : match.start()], match.string[match.end() :][:4]
    if _IDIOM.match(match.string, match.start()) or (_NOT_COUNTED.search(before) and not _WEEKS.search(before)):
        return match[0]
    if match[0] == "一":
        timed = re.match("分鐘|個?小時|個鐘頭|秒|公[尺斤分]", after)
        counts = (
            _UNIT.match(after) and not after.startswith(("下", "樣", "個人")) and (timed or _ONE_COUNTS.search(before))
        )
        return "1" if counts and not _ONE_IS_WORD.search(before.removesuffix("只有")) else match[0]
    is_bare = (_BEFORE_BARE.search(before) or len(match[1]) > 1) and not re.match("年級|月|位數|[聲樓號]", after)
    if not (_UNIT.match(after) or is_bare):
        return match[0]
    values = [_value(number) for number in (match[1], match[2]) if number]
    return "至".join(values) + ("多" if match[3] else "") if all(values) else match[0]


def _value(spoken: str) -> str:
    """A number or a range, or nothing where the characters make neither."""
    import cn2an

    spoken = spoken.replace("兩", "二")
    if pair := re.search(f"[{_DIGITS}]{{2,}}", spoken):
        # Neighbouring digits are a range: 三四十 is 30 to 40, and 十五六 is 15 to 16.
        is_range = len(pair[0]) == 2 and (pair[0] in _DIGITS or pair[0] == "三五")
        ends = [_value(spoken.replace(pair[0], digit, 1)) for digit in pair[0]] if is_range else [""]
        return "至".join(ends) if all(ends) else ""
    try:
        with warnings.catch_warnings(action="ignore"):
            return str(int(cn2an.cn2an(spoken, "normal")))
    except (ValueError, KeyError, IndexError):
        return ""
