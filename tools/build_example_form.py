"""Make resources/forms/example.docx, the example of a school's own IEP form.

python -m tools.build_example_form
"""

from dataclasses import replace

from exporters import word
from exporters.blocks import Block, Section, text
from exporters.blocks import Table as Grid
from exporters.placeholders import placeholders
from exporters.plan_pages import SECTION, TITLE, part_block
from exporters.school_form import EXAMPLE
from models.iep.sections import BEHAVIOUR_LABELS, MEETING_LABELS, PUPIL_LABELS, TITLES, Fields, Heading, Part, Table


def braced(name: str) -> str:
    return "{{" + name + "}}"


def fields(*names: str, across: int = 1) -> Fields:
    return Fields([(name, braced(name)) for name in names], across)


def table(name: str, *widths: int) -> Table:
    names = placeholders()[name]
    return Table(name, [each.partition(".")[2] for each in names], list(widths), [list(map(braced, names))])


def parts() -> dict[str, list[Part]]:
    caption = "學年目標{{學年目標.編號}}（{{學年目標.領域}}）：{{學年目標.內容}}\n起點行為：{{學年目標.起點行為}}"
    supports = [
        part for name in ("支持策略", "課程調整", "評量調整") for part in (Heading(name), table(name, 56, 22, 22))
    ]
    return {
        "basics": [fields(*PUPIL_LABELS.values(), "計畫期間", across=2)],
        "team": [replace(table("小組成員", 35, 25, 40), signed=True)],
        "present": [table("能力現況", 16, 36, 48), fields("家庭狀況"), table("需求評估", 50, 50)],
        "services": [table("特殊教育與相關服務", 42, 14, 22, 22), *supports, fields("及格標準與成績計算")],
        "goals": [replace(table("學期目標", 31, 14, 10, 17, 10, 11, 7), caption=caption)],
        "behaviour": [fields(*BEHAVIOUR_LABELS.values())],
        "transition": [table("轉銜服務", 18, 60, 22)],
        "meetings": [fields(*MEETING_LABELS.values())],
    }


def main() -> None:
    blocks: list[Block] = [text("{{就讀學校}} {{學年度學期}} 個別化教育計畫", TITLE)]
    for key, own in parts().items():
        made = [part_block(part) for part in own]
        if key == "goals":
            # These rows are copied for each goal, and a copy must not be headed by the first goal's.
            made = [replace(block, header=0) for block in made if isinstance(block, Grid)]
        blocks += [text(TITLES[key], SECTION), *made]
    page = Section(blocks, "A4", "official", margin=50, header="{{學生姓名}}", footer="第 {page} 頁")
    EXAMPLE.write_bytes(word.render([page], "個別化教育計畫"))


if __name__ == "__main__":
    main()
