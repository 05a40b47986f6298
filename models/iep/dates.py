"""Taiwan's calendar: ROC dates, school years and terms."""

import re
from datetime import date, timedelta

_ROC = 1911
_SHORTEST_STEP = timedelta(days=21)


def roc_date(day: date | None) -> str:
    return f"{day.year - _ROC}年{day.month}月{day.day}日" if day else ""


def short_date(day: date | None) -> str:
    """The form that fits a table's column: 116/01/02."""
    return f"{day.year - _ROC}/{day.month:02}/{day.day:02}" if day else ""


def parse_date(text: str) -> date | None:
    """A date as it is written in Taiwan: 116年1月2日, 116/1/2 or 2027-01-02."""
    match = re.search(r"(\d{2,4})\s*[年/.-]\s*(\d\d?)\s*[月/.-]\s*(\d\d?)", text)
    if not match:
        return None
    year, month, day = map(int, match.groups())
    try:
        return date(year + _ROC if year < _ROC else year, month, day)
    except ValueError:
        return None


def term_of(day: date) -> tuple[int, int]:
    """The school year, which runs from 1 August, and the term. The first term ends on 31 January."""
    return day.year - _ROC - (day.month < 8), 2 if 2 <= day.month < 8 else 1


def term_name(day: date) -> str:
    year, term = term_of(day)
    return f"{year}學年度第{term}學期"


def term_start(year: int, term: int) -> date:
    return date(year + _ROC, 9, 1) if term == 1 else date(year + _ROC + 1, 2, 1)


def year_end(day: date) -> date:
    """The last day of lessons in the school year."""
    return date(term_of(day)[0] + _ROC + 1, 6, 30)


def term_end(day: date) -> date:
    end = year_end(day)
    return date(end.year, 1, 31) if term_of(day)[1] == 1 else end


def next_term_start(day: date) -> date:
    year, term = term_of(day)
    return term_start(year, 2) if term == 1 else term_start(year + 1, 1)


def plan_start(today: date | None = None) -> date:
    """When a plan written today begins: today, or with the next term if too little of this one is left to teach in."""
    today = today or date.today()
    if term_end(today) - today < _SHORTEST_STEP:
        return next_term_start(today)
    return max(today, term_start(*term_of(today)))


def term_choices(start: date) -> list[date]:
    """The first day of a plan in each term from last school year to the next, with `start` for its own term."""
    year, _ = term_of(date.today())
    days = [*(term_start(each, term) for each in (year - 1, year, year + 1) for term in (1, 2)), plan_start(), start]
    return sorted({term_of(day): day for day in days}.values())


def step_periods(start: date, count: int) -> list[tuple[date, date]]:
    """Consecutive periods from `start` to the end of the school year, none of which straddles two terms."""
    end, boundary = max(year_end(start), start + timedelta(days=count)), term_end(start)
    if term_of(start)[1] == 2 or count < 2:
        return _split(start, end, count)
    share = (boundary - start) / (end - start)
    first = count - 1 if share > 0.4 else 1
    return _split(start, boundary, first) + _split(boundary + timedelta(days=1), end, count - first)


def _split(start: date, end: date, count: int) -> list[tuple[date, date]]:
    ends = [start + (end - start) * (n + 1) / count for n in range(count - 1)]
    if (end - start) / count > 2 * _SHORTEST_STEP:
        ends = [_half_month(day) for day in ends]
    return list(zip([start, *(day + timedelta(days=1) for day in ends)], [*ends, end], strict=True))


def _half_month(day: date) -> date:
    """The nearest 15th or end of a month, as a teacher would set."""
    first = day.replace(day=1)
    month_ends = (first - timedelta(days=1), (first + timedelta(days=31)).replace(day=1) - timedelta(days=1))
    return min(day.replace(day=15), *month_ends, key=lambda other: abs(other - day))
