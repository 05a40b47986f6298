import json

import pytest
import typer
from typer.testing import CliRunner

from models.errors import StudioError
from studio.cli.check import check


@pytest.fixture
def run(tmp_path):
    app = typer.Typer()
    app.command()(check)

    def run(text, *options):
        (tmp_path / "text.txt").write_bytes(text.encode())
        return CliRunner().invoke(app, [str(tmp_path / "text.txt"), *options], catch_exceptions=False)

    return run


def test_json_gives_every_mark_at_its_code_point(run):
    text = "😀 I like figments.\r\nI went to the hospital."
    result = run(text, "--level", "cn:L1", "--json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["words"]) == (1, 8)
    marks = [(text[flag["start"] : flag["end"]], flag["first"]) for flag in found["flags"] + found["grammar"]]
    assert marks == [("figments", None), ("hospital", "cn:L2"), ("went", "cn:L2")]


def test_a_list_is_the_whole_lexicon_and_marks_no_grammar(run, tmp_path):
    (tmp_path / "list.txt").write_text("I\ngo\n")
    result = run("I went.", "--words", str(tmp_path / "list.txt"), "--json")
    assert (result.exit_code, json.loads(result.stdout)) == (0, {"words": 2, "flags": []})


def test_a_level_report_names_lines_and_the_earliest_level(run):
    output = run("Hello.\nThe hospital is big.", "--level", "cn:L1").stdout
    assert "hospital (line 2)" in output
    assert "In level: 80%" in output
    assert "Earliest level: cn:L2" in output


def test_a_lesson_report_has_the_profile_and_the_earliest_lesson(run):
    result = run("The ship is big.", "--lesson", "ufli:41a")
    assert result.exit_code == 1
    assert all(part in result.stdout for part in ("ship (line 1)", "Decodable", "Spache", "Earliest lesson: ufli:45"))


@pytest.mark.parametrize("options", [(), ("--lesson", "ufli:45", "--level", "cn:L1")])
def test_exactly_one_yardstick_is_needed(run, options):
    with pytest.raises(StudioError, match="exactly one"):
        run("Hello.", *options)
