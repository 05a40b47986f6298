"""Starting from last year's IEP in Word: this program's own form, or a school's with the usual labels."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from models.documents.finding import Domain, Finding, Transcript
from models.documents.iep import MISSING, Goal, Iep, TermGoal
from models.errors import StudioError
from models.iep.bank import Bank, table
from models.iep.baselines import baseline_of
from models.iep.carrying import redate
from models.iep.dates import parse_date, term_of
from models.iep.drafting import add_findings, ladder_matches, refresh
from models.iep.private_numbers import without_private
from models.iep.schooling import CATEGORIES, next_grade, stage_of, standard_grade
from models.iep.sections import UNCONFIRMED
from models.iep.stepping import area_of, split_aim
from models.reading import office_file, read_text

_SOURCE = "前一份IEP"
_LONGEST = 200_000
_EMPTY = re.compile(rf"(?:無|正常|同上|{MISSING}|不適用|與同儕相同|[-—–/／]*)")
_ANNUAL = re.compile(r"學年(?:教育)?目標\s*[\d一二三四五六七八九十]*\s*[：:]\s*(.+)")
_NUMBER = re.compile(r"^\s*(?:\d+(?:[-.–]\d+)+|\d+[.、]|[一二三四五六七八九十]+、|[（(]\w{1,2}[)）]|[•●■☑✓])\s*")
_DETAILS = re.compile(r"(.*?)(?:（([^（）]*\d[^（）]*)）)?。?")

Row = list[str]


def read_last_plan(path: Path, bank: Bank) -> Iep:
    """A plan for this term. What the old one says of the pupil is proposed, for her to confirm that it still holds."""
    if path.suffix.lower() not in (".docx", ".doc"):
        raise StudioError(f"{path.name} is not a Word file: save last year's IEP as .docx.")
    text = read_text(path, _LONGEST)
    blocks = list(_blocks(path))
    iep = Iep(transcripts=[Transcript(name=path.name, text=text)])
    _read_pupil(iep, blocks, text)
    findings = [_finding(iep.transcripts[0], *found) for block in blocks for found in _statements(block)]
    goals = list(_goals(blocks))
    if not (findings or goals):
        raise StudioError(f"{path.name} has no table of present levels or goals that could be read as an IEP.")
    add_findings(iep, list({(each.kind, each.summary): each for each in findings}.values()), bank)
    for block in blocks:
        _read_services(iep, block)
    for goal, need_text in goals:
        _add_goal(iep, goal, need_text, bank)
    refresh(iep, bank)
    return iep


def _blocks(path: Path) -> Iterator[list[Row]]:
    """Each table as rows of cells, and each paragraph as a table of one cell."""
    import docx
    from docx.table import Table

    with office_file(path) as stream:
        for item in docx.Document(stream).iter_inner_content():
            rows = (
                [[cell.text for cell in row.cells] for row in item.rows] if isinstance(item, Table) else [[item.text]]
            )
            yield [[cell.replace(UNCONFIRMED, "").strip() for cell in row] for row in rows]


def _meaning(cell: str, group: str) -> str | None:
    """What a label means, by resources/iep/labels.tsv."""
    label = re.sub(r"[\s：:]", "", _NUMBER.sub("", cell))
    rows = (row for row in table("labels").values() if row["means"].startswith(group))
    return next((row["means"].partition(".")[2] for row in rows if re.fullmatch(row["labels"], label)), None)


def _read_pupil(iep: Iep, blocks: list[list[Row]], text: str) -> None:
    found: dict[str, str] = {}
    for row in (row for block in blocks for row in block):
        inline = [(m[1], m[2]) for cell in row for m in re.finditer(r"([^\s：:]+)[：:] *([^\s：:]+)", cell)]
        for label, value in (*pairwise(row), *inline):
            if (field := _meaning(label, "pupil")) and value and not _meaning(value, "pupil") and len(value) < 200:
                ticked = re.findall(r"[■☑☒✓✔]\s*([^\s□■☐☑☒]+)", value)
                found.setdefault(field, "、".join(ticked) or ("" if re.search("[□☐]", value) else value))
    birthday = parse_date(found.pop("birthday", ""))
    iep.pupil = iep.pupil.model_copy(update=found | {"birthday": birthday})
    pupil = iep.pupil
    pupil.category = next((name for name in CATEGORIES if name in pupil.category), pupil.category)
    grade = standard_grade(pupil.grade or pupil.class_name) or pupil.grade
    written = re.search(r"(\d{3})\s*學年", text)
    for _ in range(min(term_of(iep.start)[0] - int(written[1]), 20) if written else 1):
        grade, pupil.class_name = next_grade(grade), ""
    pupil.grade = grade


def _items(cell: str) -> list[str]:
    lines = (_NUMBER.sub("", line).strip() for line in re.split(r"\n|(?<=。)(?=[^〔])", cell))
    return [line for line in lines if not _EMPTY.fullmatch(line.rstrip("。")) and not line.startswith(("□", "☐"))]


def _statements(block: list[Row]) -> Iterator[tuple[str, Domain | None, str]]:
    """The kind, domain and words of each statement in a table of present levels or of services."""
    columns: dict[int, str] = {}
    for row in block:
        heads = {at: kind for at, cell in enumerate(row) if (kind := _meaning(cell, "column"))}
        domain = next(filter(None, (_meaning(cell, "domain") for cell in row[:2])), None)
        if len(row) == 2 and row[0] != row[1] and list(heads) == [0] and heads[0] != "service" and len(row[1]) > 8:
            cells = [(heads[0], row[1])]
        elif heads and not domain and "service" not in columns.values():
            columns = heads
            continue
        elif "service" in columns.values():
            cells = [(kind, row[at]) for at, kind in columns.items() if kind == "service" and at < len(row)][:1]
        else:
            cells = [(kind, row[at]) for at, kind in columns.items() if at < len(row)]
            cells = cells if domain or row[0] == "其他" else []
            cells = cells or ([("level", row[-1])] if domain and not columns and row[-1] != row[0] else [])
        for kind, cell in cells:
            for item in _items(cell):
                is_lack = re.search("不|無法|未|困難|需|弱|慢|少|僅|只|差|易", item)
                kind_of = ("need" if is_lack else "strength") if kind == "level" else kind
                yield kind_of, domain if kind_of in ("need", "strength") else None, item  # type: ignore[misc]


def _read_services(iep: Iep, block: list[Row]) -> None:
    """Give each service the provider and frequency that stand beside it in the old plan."""
    columns = {at: field for at, cell in enumerate(block[0] if block else []) if (field := _meaning(cell, "support"))}
    for row in block[1:]:
        given = {field: row[at] for at, field in columns.items() if at < len(row) and not _EMPTY.fullmatch(row[at])}
        for support in iep.supports:
            if support.name in row and (source := iep.finding(support.findings[0])) and source.kind == "service":
                support.write("typed", **given)


def _finding(transcript: Transcript, kind: str, domain: Domain | None, words: str) -> Finding:
    finding = Finding.model_validate({"kind": kind, "domain": domain, "source": _SOURCE})
    stated = without_private(words.partition("〔原話")[0])
    details = _DETAILS.fullmatch(stated) if kind in ("need", "strength") else None
    if details and details[2]:
        measures = [part for part in details[2].split("；") if not parse_date(part) and _SOURCE not in part]
        finding.write("typed", summary=details[1], baseline="；".join(measures) or None)
    else:
        finding.write("typed", summary=stated.rstrip("。").removesuffix(f"（{_SOURCE}）"))
        finding.baseline = baseline_of(stated) if kind == "need" else None
    quote = words if words in transcript.text else words.partition("（")[0]
    if (start := transcript.text.find(quote)) >= 0 and quote == without_private(quote):
        finding.quote, finding.transcript, finding.start, finding.end = quote, transcript.id, start, start + len(quote)
    return finding


def _goals(blocks: list[list[Row]]) -> Iterator[tuple[Goal, str]]:
    """Each annual goal with the steps that were not passed, and the need that it names, if it names one."""
    goals: list[tuple[Goal, str]] = []
    area = ""
    for block in blocks:
        columns: dict[str, int] = {}
        for row in block:
            line = "\n".join(dict.fromkeys(row))
            heads = {field: at for at, cell in reversed(list(enumerate(row))) if (field := _meaning(cell, "goal"))}
            if named := re.match(r"(?:領域|科目)[／/科目領域]*[：:\n]\s*(\S+)$", line):
                area = named[1]
            elif "behaviour" in heads:
                columns = heads
            elif annual := _ANNUAL.search(line.replace("目標\n", "目標：")):
                need = re.search("需求：(.*?)；起點行為", line)
                goals.append((_goal(annual[1], area), need[1] if need else ""))
            elif columns:
                cells = {field: row[at] for field, at in columns.items() if at < len(row)}
                if cells.get("annual") and (not goals or _goal(cells["annual"], area).annual != goals[-1][0].annual):
                    goals.append((_goal(cells["annual"], area), ""))
                if goals and not re.search("(?<![未不])(?:通過|達成)", cells.get("decision", "").split("\n")[-1]):
                    goals[-1][0].steps += [_step(item, cells) for item in _items(cells.get("behaviour", ""))]
    return (each for each in goals if each[0].steps)


def _goal(annual: str, area: str) -> Goal:
    goal = Goal()
    goal.write("typed", annual=_NUMBER.sub("", annual).rstrip("。"), area=area)
    return goal


def _step(words: str, cells: dict[str, str]) -> TermGoal:
    condition, behaviour = split_aim(words)
    step = TermGoal()
    step.write("typed", condition=condition, behaviour=behaviour)
    step.write("typed", **{field: cells.get(field, "") for field in ("criterion", "method", "support")})
    return step


def _add_goal(iep: Iep, goal: Goal, need_text: str, bank: Bank) -> None:
    """Hang an old goal from the need that it names, or else from one that the same ladder would answer."""
    taken = {each.finding for each in iep.goals if each.typed}
    ladder = ladder_matches(iep, [Finding(kind="need", summary=goal.annual)], bank)[0][0].ladder
    free = [need for need in iep.kept("need") if need.id not in taken]
    named = [need for need in free if need.summary == need_text]
    need = next(iter(named or [need for need in free if iep.ladders[need.id] == ladder.id]), None)
    goal.finding = need.id if need else None
    goal.area = goal.area or area_of(ladder, stage_of(iep.pupil.grade))
    redate(iep, goal.steps)
    iep.goals.append(goal)
