"""Nothing leaves the machine: every feature runs in an empty network namespace, with its system calls traced."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.store.samples import DETAIL, NAME, PASSPHRASE, files_showing

ROOT = Path(__file__).parents[2]


@pytest.fixture
def address():
    """A port of the test's own, which stands for the web and for the models' publisher."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}"


@pytest.fixture
def traced(needs, tmp_path, tmp_path_factory, address):
    """Runs Python with its user and temporary folders under tmp_path, and gives the calls that its processes made."""
    needs("unshare", "--map-root-user", "--net", "strace", "-f", "--seccomp-bpf", "true")

    def run(*arguments):
        trace = tmp_path_factory.mktemp("trace") / "calls"
        environment = {name: value for name, value in os.environ.items() if not re.search("(?i)proxy|^XDG_|^HF_", name)}
        for name in ("HOME", "TMPDIR"):
            (tmp_path / name).mkdir(exist_ok=True)
            environment[name] = str(tmp_path / name)
        environment |= {"HF_ENDPOINT": address, "PYTHONPATH": str(ROOT), "LESSON_STUDIO_THREADS": "1"}
        environment |= {"LESSON_STUDIO_PASSPHRASE": PASSPHRASE, "LESSON_STUDIO_BACKUP_PASSPHRASE": "for the file"}
        watch = ["strace", "-f", "--seccomp-bpf", "-qq", "-o", trace, "-e", "connect,sendto,sendmsg,sendmmsg,openat"]
        command = ["unshare", "--map-root-user", "--net", *watch, sys.executable, *arguments]
        return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8"), trace.read_text()

    return run


def test_no_feature_attempts_a_connection_or_leaves_pupil_text_behind(
    traced, installed_models, address, tmp_path, tmp_path_factory
):
    tour, calls = traced("-m", "tests.offline.tour", tmp_path_factory.mktemp("hers"), address)
    assert tour.returncode == 0, tour.stderr
    assert re.findall(r".*AF_INET.*", calls) == []
    assert files_showing(tmp_path, NAME, DETAIL, "離開座位") == []
    assert NAME not in tour.stderr + tour.stdout and DETAIL not in tour.stderr + tour.stdout
    assert re.findall(r".*/TMPDIR.*O_(?:CREAT|TMPFILE).*", calls) == []


def test_the_trace_does_see_a_download_unless_it_is_switched_off(traced, monkeypatch):
    download, calls = traced("-m", "studio", "models", "get", "multilingual-minilm")
    assert download.returncode == 2 and "AF_INET" in calls
    monkeypatch.setenv("LESSON_STUDIO_OFFLINE", "1")
    download, calls = traced("-m", "studio", "models", "get", "multilingual-minilm")
    assert "switched off" in download.stderr and "AF_INET" not in calls
