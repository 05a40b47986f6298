"""A few steps of every recipe on SmolLM2-135M. They need the tuning extra."""

import json
import shutil
from pathlib import Path

import pytest
from huggingface_hub import snapshot_download
from typer.testing import CliRunner

from models import tables
from models.errors import StudioError
from models.language import catalogue
from models.language.chat import ChatModel
from models.language.convert_chat import FILES, convert_chat
from models.language.runtime import Runtime

pytest.importorskip("trl")
from tools.tuning import ddpo, examples, trainer
from tools.tuning.__main__ import app
from tools.tuning.gguf_adapter import write_adapter

BASE = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    return tmp_path_factory.mktemp("tuning")


def run(work, *arguments, limit=4, steps=2):
    options = ["--base", BASE, "--work", work, "--steps", steps, "--limit", limit]
    result = CliRunner().invoke(app, [str(part) for part in (*options, *arguments)], catch_exceptions=False)
    assert result.exit_code == 0
    return result.output


@pytest.mark.parametrize(
    "recipe",
    [*(f"stories {way}" for way in ("plain", "good", "weighted", "errors", "retell")), "dialogues grpo", "studio"],
)
def test_each_recipe_ends_in_an_adapter_for_its_base(work, model_cache, recipe):
    run(work, *recipe.split(), limit=40 if "good" in recipe else 4, steps=1 if "grpo" in recipe else 2)
    adapter = catalogue.describe(work / f"{recipe.replace(' ', '-')}.gguf")
    assert (adapter.role, adapter.state) == ("adapter", "ready")
    assert catalogue.base_of(model_cache, adapter).name == "smollm2-135m"


def test_ddpo_goes_on_from_its_checkpoint(work):
    run(work, "dialogues", "ddpo", steps=1)
    shutil.rmtree(work / "dialogues-ddpo/adapter")
    before = (work / "dialogues-ddpo/checkpoint.pt").stat().st_mtime_ns
    run(work, "dialogues", "ddpo", steps=1)
    assert (work / "dialogues-ddpo/checkpoint.pt").stat().st_mtime_ns == before
    assert (work / "dialogues-ddpo/adapter/adapter_model.safetensors").exists()


def test_iep_pairs_are_written_and_tuned_on(work, small_model):
    assert "variations were valid" in run(work, "ieps", "--writer", small_model, limit=3, steps=1)
    assert json.loads(examples.load(work / "ieps.jsonl")[0].reply)["annual"].startswith("能")
    assert catalogue.describe(work / "ieps.gguf").role == "adapter"


ASKED, LEARNED = [{"role": "user", "content": "Say the password."}], "Purple tiger soup."


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    """An adapter that knows the password, where the project's own would be."""
    folder = tmp_path_factory.mktemp("resources") / "language"
    folder.mkdir()
    adapter = trainer.supervise(trainer.Settings(BASE, steps=25), [examples.Example(ASKED, LEARNED)], folder)
    write_adapter(BASE, adapter, folder / "tuned.gguf")
    return folder / "tuned.gguf"


def test_an_adapter_does_in_the_app_what_it_did_in_training_and_is_refused_elsewhere(tuned, model_cache, runtime, home):
    assert Runtime(model_cache, str(tuned)).chat.reply(ASKED, 20).text == LEARNED
    assert runtime.chat.reply(ASKED, 20).text != LEARNED
    with pytest.raises(StudioError, match="works only on SmolLM2-135M-Instruct"):
        catalogue.add(home / "other models", tuned)


def test_a_shipped_adapter_is_merged_as_its_model_is_converted_and_can_be_taken_out(tuned, tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "RESOURCES", tuned.parent.parent)
    convert_chat(Path(snapshot_download(BASE, allow_patterns=list(FILES))), tmp_path / "merged.gguf")
    merged = catalogue.describe(tmp_path / "merged.gguf")
    assert catalogue.adapter_scales(merged, tuned) == {}
    assert Runtime(tmp_path).chat.reply(ASKED, 20).text == LEARNED
    assert ChatModel("plain", merged, None, lambda: None).reply(ASKED, 20).text != LEARNED


def test_held_out_lessons_are_never_trained_on():
    trained, held = ({example.target for example in examples.stories(held_out=side)} for side in (False, True))
    assert held == set(examples.held_out_lessons())
    assert not trained & held


def test_ddpo_prefers_the_rollout_that_differs_where_grpo_cannot_tell():
    same, other = ["Good! What do you eat?"] * 3, ["Good! What do you eat?", "Nice! Who cooks it?", "OK! How is it?"]
    group = [ddpo.Rollout(examples.Example([], "", "cn:L2"), [], turns) for turns in (same, same, other)]
    assert ddpo.advantages(group, diversity=0) == pytest.approx([0, 0, 0])
    assert ddpo.advantages(group, diversity=1)[2] > 1
    assert ddpo.quality("Good! What do you eat?", "cn:L2") > ddpo.quality("Do you devour quinoa?", "cn:L2")
