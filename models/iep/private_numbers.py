"""Phone numbers, ID numbers and addresses, which stay out of every draft however they were spoken."""

import re

from models.iep.characters import fold

_DIGITS = str.maketrans("零〇○洞一幺二两三四五六七八九", "000011223456789")
_GAP = r"[\s,、.\-–—()…]{0,3}"
_RUN = re.compile(rf"(?:(?<![a-z])[a-z]{{1,2}}{_GAP}|[+(])?\d(?:(?:{_GAP}|.?(?:然后|再来|转|分机)是?{_GAP})\d){{5,}}")
_ANNOUNCED = re.compile(
    r"(?:电话|手机|号码|身[分份]证|字号|居留证|健保卡|[账帐][号户]|病历|学号|分机|市话|line|打)\D{0,8}$"
)
_LAST_DIGITS = re.compile(r"(?:[末后]\d码|分机)\D{0,3}(\d{3,})")
_ADDRESS = re.compile(
    r"[a-z0-9._-]{1,64}@[a-z0-9.-]{1,64}|[^\W\d]{1,3}[路街](?:[\d十]{1,2}段)?(?:[\d十百]{1,5}[巷弄]){0,2}[\d十百之-]{1,7}号"
)


def private_spans(text: str) -> list[tuple[int, int]]:
    """Where they are in `text`, in order of their start."""
    digits = fold(text).translate(_DIGITS)
    spans = [match.span() for match in _ADDRESS.finditer(digits)]
    spans += [match.span(1) for match in _LAST_DIGITS.finditer(digits)]
    for match in _RUN.finditer(digits):
        if _is_private(match[0], announced=bool(_ANNOUNCED.search(digits[max(0, match.start() - 12) : match.start()]))):
            # In 0912345678，一天三次 the 一 begins the next words.
            stray = re.search(r"\D\d$", match[0]) and digits[match.end() : match.end() + 1].isalpha()
            spans.append((match.start(), match.end() - 2 * bool(stray)))
    return sorted(spans)


def _is_private(run: str, announced: bool) -> bool:
    groups = re.findall(r"\d+", run)
    number = "".join(groups)
    if len(number) >= 8 and ((number.startswith(("0", "886")) and not run.startswith("0.")) or run[0].isalpha()):
        return True
    is_counting = number.startswith("123") and not announced
    is_date = re.fullmatch(r"(1\d\d|20\d\d)[.-]\d\d?[.-]\d\d?", run)
    # Marks such as 58、62、70 come in small groups; a phone number has a group of four or more.
    return not is_counting and not is_date and len(number) >= 7 and (announced or max(map(len, groups)) >= 4)


def without_private(text: str) -> str:
    for start, end in private_spans(text):
        text = text[:start] + "\x00" * (end - start) + text[end:]
    return text.replace("\x00", "")
