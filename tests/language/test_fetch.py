import hashlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from models.errors import StudioError
from models.language import catalogue
from models.language.fetch import fetch
from studio.folders import models_folder
from studio.process import ModelProcess


@pytest.fixture
def hub(small_model, monkeypatch):
    """A publisher on this machine, which drops its first download halfway."""
    whole, asked = small_model.read_bytes(), []
    tag = hashlib.sha256(whole).hexdigest()

    class Publisher(BaseHTTPRequestHandler):
        def answer(self, start):
            self.send_response(206 if start else 200)
            for name, value in {"X-Linked-Etag": tag, "Content-Length": len(whole) - start}.items():
                self.send_header(name, str(value))
            self.end_headers()

        def do_GET(self):
            asked.append(start := int(self.headers["Range"][6:-1]))
            self.answer(start)
            self.wfile.write(whole[start:] if start else whole[: len(whole) // 2])

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        yield asked
        server.shutdown()


def test_an_interrupted_download_never_looks_ready_and_resumes(hub, small_model):
    with ModelProcess() as process:
        with pytest.raises(StudioError, match="resume it, or copy a GGUF file into"):
            list(process.run(fetch, "breeze2-3b"))
        assert catalogue.installed(models_folder()) == []
        last = list(process.run(fetch, "breeze2-3b"))[-1]
    assert hub[1] > 0
    assert last.done == last.total == small_model.stat().st_size
    assert [(model.name, model.state) for model in catalogue.installed(models_folder())] == [("breeze2-3b", "ready")]


def test_an_unknown_name_lists_the_known_ones():
    with ModelProcess() as process, pytest.raises(StudioError, match="starter"):
        list(process.run(fetch, "gpt"))
