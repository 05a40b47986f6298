"""The present level that a quote states. Every number in it was spoken: none is worked out or assumed."""

import re

from models.iep.numerals import NUMBER, UNIT
from models.iep.summaries import written_clauses

_MEASURE = re.compile(
    rf"{NUMBER}(?:{UNIT}|以[內上下])|\d[./]\d|(?:[到對錯考剩有約是]|超過|智商|等級|血糖)\d+(?![\d歲月年號樓])|(?:(?<!到)|(?<=不到))一半|半個?小時"
)
# When something began, what it costs and what the aim is are not how the pupil does now.
_NOT_A_LEVEL = re.compile(rf"{NUMBER}個?[年月天週]多?以?前|目標|希望|再過|^(?:以前|之前|本來|原本|小時候)")
_EARLIER = re.compile("^(?:去年|上學期|上個月)")
_OF_PEERS = re.compile(r"(?:別人|^同學|^其他|^全班|^同年|^一般|^大家)[^\d半]{0,6}[\d半](?!.*[^\d至./]\d)")
_MOST = 3


def baseline_of(quote: str) -> str | None:
    """Such as 每週約2至3次 or 聽寫10個約對6個. Several measures are joined with ；."""
    measured = [
        clause for clause in written_clauses(quote) if _MEASURE.search(clause) and not _NOT_A_LEVEL.search(clause)
    ]
    measured = [clause for clause in measured if not _EARLIER.search(clause)] or measured
    # The pupil's own figure comes first, because a goal is stepped from it.
    own = [clause for clause in measured if not _OF_PEERS.search(clause)]
    return "；".join(sorted(measured, key=lambda clause: clause not in own)[:_MOST]) if own else None
