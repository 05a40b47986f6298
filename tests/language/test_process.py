import psutil
import pytest

from models.errors import Stopped, StudioError
from studio.process import ModelProcess
from tests.language import tasks


@pytest.fixture
def process(small_model):
    with ModelProcess(str(small_model)) as process:
        yield process


@pytest.mark.parametrize("task", [tasks.never_ending, tasks.deaf])
def test_stop_ends_a_task_that_never_would_and_the_next_one_works(process, task):
    results = process.run(task)
    assert next(results) == "started"
    process.stop()
    with pytest.raises(Stopped):
        next(results)
    assert list(process.run(tasks.imports_qt)) == [("smollm2-135m", False)]


def test_a_native_crash_costs_no_text_and_does_not_loop(process):
    results = process.run(tasks.crashing)
    assert next(results) == "some text"
    with pytest.raises(StudioError, match="stopped unexpectedly"):
        next(results)
    assert process.pid is None
    assert list(process.run(tasks.imports_qt))


def test_an_error_carries_no_pupil_text(process):
    with pytest.raises(StudioError, match="KeyError") as caught:
        list(process.run(tasks.failing))
    assert "王小明" not in str(caught.value)


def test_the_process_exits_when_its_pipe_closes(process):
    results = process.run(tasks.deaf)
    next(results)
    child = psutil.Process(process.pid)
    process._child.stdin.close()
    assert child.wait(30) == 0
