import numpy as np
import pytest

from models.errors import StudioError
from models.language.encoder import Encoder, thread_count

# From the published tokenizer, and a plain numpy forward pass over the published weights.
REFERENCE = {
    "他上課坐不住": ([47437, 169863, 14685, 86965], [0.0534, 0.0247, 0.0609, -0.0733]),
    "A trip to camp": ([62, 24745, 47, 11491], [0.0862, 0.0365, -0.0383, 0.0338]),
}


@pytest.mark.parametrize("text", REFERENCE)
def test_the_converted_model_agrees_with_the_published_one(encoder, text):
    tokens, beginning = REFERENCE[text]
    assert encoder.tokens(text) == tokens
    assert encoder.embed([text])[0, :4] == pytest.approx(beginning, abs=0.004)


def test_meaning_crosses_languages(encoder):
    dog, chinese, other = encoder.embed(["a small dog", "一隻小狗", "the tax office"])
    assert dog @ chinese > dog @ other + 0.4


def test_any_texts_give_unit_rows_that_do_not_depend_on_their_neighbours(encoder, capfd):
    texts = ["", " ", "\x00\ud800", "</s>", "他不會寫字。" * 100, *(f"第{n}句" for n in range(50))]
    vectors = encoder.embed(texts)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-4)
    assert vectors[-1] @ encoder.embed(texts[-1:])[0] > 0.999
    assert encoder.embed([]).shape == (0, encoder.size)
    assert capfd.readouterr() == ("", "")


def test_a_file_that_is_no_model_is_refused_by_name(tmp_path):
    (tmp_path / "half.gguf").write_bytes(b"GGUF")
    with pytest.raises(StudioError, match=r"half\.gguf"):
        Encoder(tmp_path / "half.gguf")


def test_threads_can_be_set(monkeypatch):
    monkeypatch.setenv("LESSON_STUDIO_THREADS", "3")
    assert thread_count() == 3
