import json
import subprocess
import sys
from pathlib import Path

import docx
import pytest

ROOT = Path(__file__).parents[2]
CASE = ROOT / "tests" / "cases" / "iep" / "03.txt"


def run(*arguments):
    command = [sys.executable, "-c", "from studio.cli.main import main; main()", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)


def test_a_transcript_becomes_json_and_a_word_draft_and_nothing_is_stored(installed_models, tmp_path):
    done = run("iep", CASE, "--json", "--grade", "小三", "--out", tmp_path / "計畫.docx")
    plan, said = json.loads(done.stdout), CASE.read_text(encoding="utf-8")
    assert done.returncode == 0 and plan["model"] is None and len(plan["needs"]) >= 8 and plan["services"]
    for need in plan["needs"]:
        assert need["quote"] in said and need["summary"]
        assert len(need["term_goals"]) == 3 if need["annual_goal"] else need["supports"]
    written = docx.Document(tmp_path / "計畫.docx").element.xml
    assert "草稿" in written and "國小三年級" in written and "零九零零" not in written
    assert [path.name for path in installed_models.parent.iterdir()] == ["models"]


def test_save_keeps_the_plan_with_no_model_installed(monkeypatch):
    monkeypatch.setenv("LESSON_STUDIO_PASSPHRASE", "a long enough passphrase")
    assert "學年目標1" in run("iep", CASE, "--save", "--model", "none").stdout
    assert json.loads(run("documents", "list", "--json").stdout)["kind"] == "iep"


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--grade", "碩一"], "--grade"), (["--model", "absent"], "absent"), (["--out", "a.txt"], "docx")],
)
def test_bad_input_is_one_line_and_exit_two(options, cause):
    done = run("iep", CASE, *options)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and cause in done.stderr


def test_two_pupils_in_one_interview_need_a_name(tmp_path):
    path = tmp_path / "兩位.txt"
    path.write_text(
        "老師：今天兩個孩子的IEP一起談。先講宇軒。\n媽媽：宇軒上課坐不住，一節課離開座位三次。\n"
        "老師：再來是品妍。\n媽媽：品妍注音符號只認得十個。",
        encoding="utf-8",
    )
    assert "--pupil" in run("iep", path).stderr
    assert "座位" not in str(json.loads(run("iep", path, "--pupil", "品妍", "--json").stdout)["needs"])
