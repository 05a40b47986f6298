"""The writing tasks that the window and the command line send to the model process.

Each imports its work late, as the window names them at start and only the model process runs them.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from models.checking import Flag
from models.documents.classroom import Classroom
from models.documents.text import Dialogue, Story
from models.language.runtime import Runtime
from models.writing.requests import DialogueRequest, Draft, Partial, StoryRequest

if TYPE_CHECKING:
    from models.writing.dialogues import DialogueWriter
    from models.writing.reworking import Reworker
    from models.writing.stories import StoryWriter


def _writer(runtime: Runtime, request: StoryRequest | DialogueRequest) -> "StoryWriter | DialogueWriter":
    if isinstance(request, StoryRequest):
        from models.writing.stories import StoryWriter

        return StoryWriter(runtime, request)
    from models.writing.dialogues import DialogueWriter

    return DialogueWriter(runtime, request)


def _reworker(runtime: Runtime, document: Story | Dialogue, classroom: Classroom | None, seed: int) -> "Reworker":
    from models.writing.reworking import Reworker

    return Reworker(runtime, document, classroom, seed)


def warm_up(runtime: Runtime) -> Iterator[None]:
    """Load what the first draft needs. It yields between the parts, so that a request can go ahead of it."""
    from models.writing import wording

    # Between them, these look through the whole library.
    requests: list[StoryRequest | DialogueRequest] = []
    for lesson, level in (("ufli:45", "cn:L2"), ("ufli:128", "cn:L4")):
        requests += StoryRequest(lesson=lesson, topic="pets"), DialogueRequest(level=level, topic="pets")
    for request in requests:
        yield None
        # The first event comes before the chat model is asked for anything.
        next(_writer(runtime, request.model_copy(update={"free": False})).drafts())
    yield None
    if chat := runtime.chat:
        yield None
        chat.read(wording.CHOOSING)


def write(runtime: Runtime, request: StoryRequest | DialogueRequest) -> Iterator[Partial | Draft]:
    yield from _writer(runtime, request).drafts()


def browse(target: str, classroom: Classroom | None = None) -> list[Draft]:
    """The library's texts for a lesson or level. It needs no model, so it runs anywhere."""
    from models.language.catalogue import NO_MODEL
    from models.vocabulary.levels import levels
    from studio.folders import models_folder

    request: StoryRequest | DialogueRequest = StoryRequest(lesson=target, classroom=classroom)
    if target.lower() in {level.id.lower() for level in levels()}:
        request = DialogueRequest(level=target, classroom=classroom)
    return list(_writer(Runtime(models_folder(), NO_MODEL), request).library())


def rewrite_line(
    runtime: Runtime, document: Story | Dialogue, classroom: Classroom | None, line_index: int, seed: int
) -> Iterator[Draft]:
    yield _reworker(runtime, document, classroom, seed).rewrite_line(line_index)


def continue_text(
    runtime: Runtime, document: Story | Dialogue, classroom: Classroom | None, seed: int
) -> Iterator[Draft]:
    yield _reworker(runtime, document, classroom, seed).continue_text()


def make_easier(
    runtime: Runtime, document: Story | Dialogue, classroom: Classroom | None, target: str, seed: int
) -> Iterator[Draft]:
    from models.writing.reworking import moved

    yield _reworker(runtime, moved(document, target), classroom, seed).make_easier()


def fitting_replacements(
    runtime: Runtime, document: Story | Dialogue, classroom: Classroom | None, line: str, flag: Flag
) -> Iterator[list[str]]:
    yield _reworker(runtime, document, classroom, 0).fitting(line, flag)


def tutor_turn(
    runtime: Runtime, dialogue: Dialogue, classroom: Classroom | None, seed: int
) -> Iterator[Partial | Draft]:
    from models.writing.tutor import Tutor

    yield from Tutor(runtime, dialogue, classroom, seed).turn()
