from models.documents.classroom import Classroom
from models.documents.text import Story
from studio.store.documents import Store


def test_a_sound_installation_passes_and_the_report_holds_nothing_of_hers(command, installed_models, home, monkeypatch):
    Store().save(Story(title="Zebulon", text="Zebulon ran.", lesson="ufli:45"))
    Store().save(Classroom(title="Room 9", names=["Zebulon"]))
    (home / "Zebulon IEP.docx").touch()
    monkeypatch.setenv("LOGNAME", home.name)
    result = command("doctor")
    assert result.returncode == 0, result.stdout
    assert "smollm2-135m runs" in result.stdout and "the encoder runs" in result.stdout
    assert not any(private in result.stdout for private in ("Zebulon", "Room 9", home.name))


def test_every_fault_is_named_and_nothing_is_created(settle, command, tmp_path, home):
    settle("models = 'gone'\nform = 'gone.docx'\nlists = 'lists'")
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists/broken.lesson").write_text("{")
    result = command("doctor")
    faults = [line[6:].split(":")[0] for line in result.stdout.splitlines() if line.startswith("FAULT")]
    assert (result.returncode, faults, home.exists()) == (1, ["Models", "School's lists", "IEP form"], False)
