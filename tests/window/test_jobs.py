"""The job runner, with the real model process."""

import threading

import psutil
import pytest

from models.errors import StudioError
from studio.jobs import Jobs
from studio.process import PATIENCE
from tests.window import tasks
from tests.window.teacher import PATIENT


@pytest.fixture
def jobs(qapp):
    jobs = Jobs("none")
    yield jobs
    jobs.close()


def test_tasks_run_in_order_and_report_on_the_windows_thread(jobs, qtbot):
    seen = []
    for name in "ab":
        last = jobs.run(tasks.count, name, 2, on_result=lambda item: seen.append((*item, threading.current_thread())))
    qtbot.waitUntil(lambda: last.done, timeout=PATIENT)
    assert seen == [(name, number, threading.main_thread()) for name in "ab" for number in range(2)]


def test_what_she_asks_for_interrupts_background_work_which_then_starts_again(jobs, qtbot):
    seen = []
    jobs.run(tasks.never_end, on_result=lambda _: seen.append("background"), background=True)
    qtbot.waitUntil(lambda: bool(seen), timeout=PATIENT)
    jobs.run(tasks.count, "hers", 1, on_result=lambda _: seen.append("hers"))
    qtbot.waitUntil(lambda: "hers" in seen and seen[-1] == "background", timeout=PATIENT)


def test_a_cancelled_job_delivers_nothing_more(jobs, qtbot):
    seen = []

    def take_one(item):
        seen.append(item)
        jobs.cancel(job)

    job = jobs.run(tasks.count, "a", 500, on_result=take_one, on_done=lambda: seen.append("done"))
    after = jobs.run(tasks.count, "b", 1)
    qtbot.waitUntil(lambda: after.done, timeout=PATIENT)
    assert seen == [("a", 0)]


def test_a_task_that_ignores_stop_is_ended_and_the_next_one_runs(jobs, qtbot):
    pids = []
    job = jobs.run(tasks.hang, on_result=pids.append)
    qtbot.waitUntil(lambda: bool(pids), timeout=PATIENT)
    jobs.cancel(job)
    after = jobs.run(tasks.count, "b", 1, on_result=pids.append)
    qtbot.waitUntil(lambda: after.done, timeout=PATIENT)
    assert not psutil.pid_exists(pids[0])
    assert pids[1:] == [("b", 0)]


def test_a_crash_is_reported_once_and_not_tried_again(jobs, qtbot):
    pids, errors = [], []
    jobs.failed.connect(errors.append)
    jobs.run(tasks.crash, on_result=pids.append, background=True)
    after = jobs.run(tasks.count, "b", 1, background=True)
    qtbot.waitUntil(lambda: after.done, timeout=PATIENT)
    assert len(pids) == 1
    assert [type(error) for error in errors] == [StudioError]


def test_a_plain_call_does_not_wait_for_the_model(jobs, qtbot):
    seen = []
    jobs.run(tasks.never_end)
    jobs.call(threading.current_thread, on_result=seen.append)
    qtbot.waitUntil(lambda: bool(seen), timeout=PATIENT)
    assert seen[0] is not threading.main_thread()


def test_closing_ends_the_process(jobs, qtbot):
    pids = []
    jobs.run(tasks.never_end, on_result=pids.append)
    qtbot.waitUntil(lambda: bool(pids), timeout=PATIENT)
    jobs.close()
    assert not psutil.pid_exists(pids[0])


def loading(jobs, qtbot, gate, background=False):
    """A job that is in the middle of loading the model, and the id of its process."""
    pids = []
    job = jobs.run(tasks.load_slowly, gate, on_result=pids.append, background=background)
    qtbot.waitUntil(lambda: bool(pids) and gate.with_suffix(".reached").exists() and jobs.loading, timeout=PATIENT)
    return job, pids[0]


@pytest.mark.parametrize("background", [True, False], ids=["warm-up", "stopped"])
def test_a_load_is_not_thrown_away_for_the_next_job(jobs, qtbot, tmp_path, background):
    job, pid = loading(jobs, qtbot, tmp_path / "gate", background)
    if not background:
        jobs.cancel(job)
    pids = []
    hers = jobs.run(tasks.own_pid, on_result=pids.append)
    qtbot.wait(int(2000 * PATIENCE))
    (tmp_path / "gate").touch()
    qtbot.waitUntil(lambda: hers.done, timeout=PATIENT)
    assert (pids, jobs.loading) == ([pid], False)


def test_background_work_that_is_slow_to_give_way_keeps_its_process(jobs, qtbot):
    pids = []
    jobs.run(tasks.linger, 2 * PATIENCE, on_result=pids.append, background=True)
    qtbot.waitUntil(lambda: bool(pids), timeout=PATIENT)
    hers = jobs.run(tasks.own_pid, on_result=pids.append)
    qtbot.waitUntil(lambda: hers.done, timeout=PATIENT)
    assert len(set(pids)) == 1


@pytest.mark.parametrize("leave", [Jobs.close, lambda jobs: jobs.use_model("none")], ids=["close", "another model"])
def test_a_load_that_is_no_longer_wanted_is_not_waited_for(jobs, qtbot, tmp_path, leave):
    job, pid = loading(jobs, qtbot, tmp_path / "gate", background=True)
    jobs.cancel(job)
    leave(jobs)
    qtbot.waitUntil(lambda: not psutil.pid_exists(pid), timeout=PATIENT)
