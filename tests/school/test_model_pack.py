import subprocess


def test_a_pack_is_made_offline_from_installed_models_and_serves_another_pc(
    settle, command, installed_models, tmp_path, monkeypatch
):
    settle("downloads = false\nmodels = 'pack'")
    assert command("models", "pack", tmp_path / "pack", "smollm2-135m").returncode == 0
    subprocess.run(["sha256sum", "--check", "SHA256SUMS"], cwd=tmp_path / "pack", check=True)
    assert "smollm2-135m.gguf: Apache-2.0" in (tmp_path / "pack/README.txt").read_text()
    monkeypatch.setenv("LESSON_STUDIO_HOME", str(tmp_path / "other"))
    assert command("models", "list").stdout.split()[:2] == ["smollm2-135m", "ready"]


def test_an_unknown_name_is_refused_before_anything_is_made(command, tmp_path):
    result = command("models", "pack", tmp_path / "pack", "nothing")
    assert (result.returncode, (tmp_path / "pack").exists()) == (2, False)
