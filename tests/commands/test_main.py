import json
import subprocess
import sys

import pytest
from docx import Document


def run(*arguments):
    command = [sys.executable, "-m", "studio", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL)


def test_stories_go_to_json_and_one_file_and_nothing_is_stored(home, tmp_path):
    done = run("story", "--lesson", "ufli:45", "--seed", 1, "--count", 3, "--json", "--out", tmp_path / "王 a.docx")
    stories = [json.loads(line) for line in done.stdout.splitlines()]
    assert [story["model"] for story in stories] == [None] * 3
    printed = "\n".join(paragraph.text for paragraph in Document(tmp_path / "王 a.docx").paragraphs)
    assert all(story["title"] in printed for story in stories)
    assert not home.exists()


def test_a_dialogue_from_a_model_file_passes_the_check_command(small_model, tmp_path):
    done = run("dialogue", "--level", "cn:L2", "--topic", "weather", "--model", small_model, "--json")
    dialogue = json.loads(done.stdout)
    assert dialogue["model"] == "smollm2-135m"
    (tmp_path / "d.txt").write_text("\n".join(turn["text"] for turn in dialogue["turns"]), encoding="utf-8")
    assert run("check", tmp_path / "d.txt", "--level", "cn:L2").returncode == 0


def test_models_are_added_and_listed(small_model):
    assert run("models", "add", small_model).returncode == 0
    assert run("models", "list").stdout.split()[:2] == ["smollm2-135m", "ready"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("story --lesson ufli:999", "ufli:999"),
        ("story", "--lesson"),
        ("story --lesson ufli:45 --count 0", "drafts"),
        ("story --lesson ufli:45 --seed x", "--seed"),
        ("story --lesson ufli:45 --model missing", "missing"),
        ("story --lesson ufli:3 --model README.md", "not a GGUF"),
        ("story --lesson ufli:45 --out a.txt", ".docx"),
        ("story --lesson ufli:45 --out README.md/a.pdf", "README.md"),
        ("dialogue --level cn:L9 --topic pets", "cn:L9"),
        ("models add missing.gguf", "missing.gguf"),
    ],
)
def test_bad_input_is_exit_2_and_one_line_naming_the_cause(arguments, cause):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert done.stderr.count("\n") == 1
