import pytest

from models.errors import StudioError
from models.language import catalogue


@pytest.mark.parametrize("share", [0.0, 0.001, 0.5, 0.9999])
def test_a_half_copied_model_is_incomplete_and_never_used(tmp_path, small_model, share):
    whole = small_model.read_bytes()
    (tmp_path / "half.gguf").write_bytes(whole[: int(len(whole) * share)])
    assert [model.state for model in catalogue.installed(tmp_path)] == ["incomplete"]
    assert catalogue.default_chat(tmp_path) is None
    with pytest.raises(StudioError, match=r"half\.gguf"):
        catalogue.find_chat(tmp_path, "half")


def test_a_copy_that_has_its_size_but_not_its_end_is_incomplete(tmp_path, small_model):
    with (tmp_path / "copy.gguf").open("wb") as file:
        file.write(small_model.read_bytes()[:50_000_000])
        file.truncate(small_model.stat().st_size)
    assert catalogue.installed(tmp_path)[0].state == "incomplete"


def test_a_model_is_added_chosen_and_removed(home, small_model):
    added = catalogue.add(home / "models", small_model)
    assert (added.role, added.state) == ("chat", "ready")
    assert catalogue.find_chat(home / "models", None).name == "smollm2-135m"
    assert catalogue.find_chat(home / "models", "none") is None
    catalogue.remove(home / "models", added.name)
    assert catalogue.installed(home / "models") == []


def test_what_cannot_write_is_refused(tmp_path, model_cache):
    (tmp_path / "notes.gguf").write_text("not a model")
    with pytest.raises(StudioError, match="not a GGUF"):
        catalogue.add(tmp_path / "models", tmp_path / "notes.gguf")
    with pytest.raises(StudioError, match="encoder"):
        catalogue.find_chat(model_cache, "multilingual-minilm")
