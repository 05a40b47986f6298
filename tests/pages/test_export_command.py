import pytest
import typer
from typer.testing import CliRunner

from models.errors import StudioError
from studio.cli.export import export, pack

app = typer.Typer()
app.command()(export)
app.command()(pack)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, line, encoding="utf-8"):
        (tmp_path / "text.txt").write_text(text, encoding=encoding)
        return CliRunner().invoke(app, line.split(), catch_exceptions=False)

    return run


def test_marked_words_are_counted_on_stderr_and_the_export_succeeds(run, pdf_pages):
    result = run("The Ship\n\nThe duck is on the ship.\n", "export text.txt --lesson ufli:41a --out a.pdf")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "3 marked words" in result.stderr
    assert "The Ship\nThe duck is on the ship." in pdf_pages("a.pdf")[0]


def test_a_dialogue_in_utf16_with_every_option(run, dialogue, word_text):
    options = "--activities all --paper letter --type-size 14 --spacing 2 --script Traditional"
    run(dialogue.text.replace(":", "："), f"export text.txt --level cn:L3 --out a.docx {options}", "utf-16")
    assert all(words in word_text("a.docx") for words in ("Ben:\tGood morning", "補全對話", "角色卡", "Teacher's page"))


def test_a_missing_glyph_is_named_and_the_rest_is_printed(run, pdf_pages):
    result = run("Sam sat \U0010fffd.", "export text.txt --lesson ufli:9 --out a.pdf")
    assert "U+10FFFD" in result.stderr and "Sam sat □." in pdf_pages("a.pdf")[0]


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("Sam sat.", "export text.txt --out a.pdf", "--lesson or --level"),
        ("Sam sat.", "export text.txt --lesson ufli:999 --out a.pdf", "999"),
        ("Sam sat.", "export text.txt --lesson ufli:9 --out a.pdf --activities cards", "cards"),
        ("Sam sat.", "export text.txt --lesson ufli:9 --out text.txt", "text itself"),
        ("\n \n", "export text.txt --lesson ufli:9 --out a.pdf", "no text"),
        ("Sam sat. " * 20_000, "export text.txt --lesson ufli:9 --out a.pdf", "longer than"),
        ("", "pack --from ufli:45 --out a.pdf", "--from and --to"),
        ("", "pack --from ufli:45 --to ufli:9 --out a.pdf --model none", "comes before"),
        ("", "pack --from ufli:45 --to las:3 --out a.pdf --model none", "different sequences"),
    ],
    ids=lambda value: value[:70],
)
def test_bad_input_is_named_and_nothing_is_written(text, line, says, run, tmp_path):
    with pytest.raises(StudioError, match=says):
        run(text, line)
    assert not (tmp_path / "a.pdf").exists()


def test_a_range_of_lessons_makes_one_file(run, pdf_pages):
    result = run("", "pack --from ufli:44 --to ufli:46 --model none --activities gaps --out a.pdf")
    footers = [page.splitlines()[-1] for page in pdf_pages("a.pdf")]
    assert list(dict.fromkeys(footers)) == ["Lesson 44", "Lesson 45", "Lesson 46", "Teacher's page"]
    assert "3/3" in result.stderr and "marked" not in result.stderr


def test_one_text_at_three_levels_keeps_her_own_as_it_is(run, dialogue, pdf_pages):
    run(dialogue.text, "pack text.txt --at cn:L3,cn:L2,cn:L1 --model none --out a.pdf")
    pages = pdf_pages("a.pdf")
    assert [page.splitlines()[-1] for page in pages] == [f"China, level {level}" for level in (3, 2, 1)]
    assert all(turn.text in pages[0] for turn in dialogue.turns)
