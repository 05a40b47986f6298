import pytest

from models.language.runtime import Runtime
from models.writing.requests import Draft


@pytest.fixture
def no_model(tmp_path):
    return Runtime(tmp_path, "none")


@pytest.fixture
def drafts():
    return lambda events: [event for event in events if isinstance(event, Draft)]
