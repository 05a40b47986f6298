"""The fixed vocabulary of special education in Taiwan: grades, domains, categories and placements."""

import re
import unicodedata
from typing import Literal

from models.documents.finding import Domain

Stage = Literal["P", "E", "J", "S"]
STAGES: dict[Stage, str] = {"P": "幼兒園", "E": "國小", "J": "國中", "S": "高中"}

GRADES = (
    *(f"幼兒園{name}班" for name in ("幼幼", "小", "中", "大")),
    *(f"國小{number}年級" for number in "一二三四五六"),
    *(f"國中{number}年級" for number in "七八九"),
    *(f"高中{number}年級" for number in "一二三"),
)
LEAVING_GRADES = (GRADES[3], GRADES[9], GRADES[12], GRADES[15])

DOMAINS: dict[Domain, str] = {
    "health": "健康狀況",
    "sensory": "感官功能",
    "motor": "知覺動作",
    "self_care": "生活自理",
    "communication": "溝通",
    "cognition": "認知",
    "attention_learning": "注意力與學習",
    "emotion_behavior": "情緒行為",
    "social": "社會行為",
    "literacy": "語文（讀寫）",
    "math": "數學",
    "vocational": "職業與轉銜",
}

CATEGORIES = (
    "智能障礙",
    "視覺障礙",
    "聽覺障礙",
    "語言障礙",
    "肢體障礙",
    "腦性麻痺",
    "身體病弱",
    "情緒行為障礙",
    "學習障礙",
    "自閉症",
    "多重障礙",
    "發展遲緩",
    "其他障礙",
)
PLACEMENTS = ("普通班接受特教服務", "分散式資源班", "巡迴輔導班", "集中式特教班", "特殊教育學校", "在家教育")

_NUMERALS = str.maketrans("123456789", "一二三四五六七八九")
_GRADE_PATTERNS = (
    (r"高(?:中|職|級中學)?([一二三])", "一二三", 13),
    (r"國(?:中|民中學)?([一二三])", "一二三", 10),
    (r"([七八九])年|國中?([七八九])", "七八九", 10),
    (r"(幼幼|小|中|大)班", ("幼幼", "小", "中", "大"), 0),
    (r"([一二三四五六])年|小([一二三四五六])", "一二三四五六", 4),
)


def standard_grade(text: str) -> str | None:
    """The grade in `GRADES` that 小三, 3年級, 國二 or 高職一年級 means."""
    text = unicodedata.normalize("NFKC", text).replace(" ", "").translate(_NUMERALS)
    for pattern, names, first in _GRADE_PATTERNS:
        if match := re.search(pattern, text):
            return GRADES[first + list(names).index(next(filter(None, match.groups())))]
    return None


def stage_of(grade: str) -> Stage | None:
    name = standard_grade(grade) or grade
    return next((stage for stage, school in STAGES.items() if school in name), None)


def next_grade(grade: str) -> str:
    """The grade a year on; empty after the last one, or where the grade is not known."""
    standard = standard_grade(grade)
    return GRADES[GRADES.index(standard) + 1] if standard in GRADES[:-1] else ""
