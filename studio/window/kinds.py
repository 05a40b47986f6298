"""What the window needs to know of a kind of text. Stories and dialogues differ in nothing else."""

from typing import Any, NamedTuple

from PySide6.QtCore import QObject

from models.checking import Flag
from models.documents.classroom import Classroom
from models.documents.sheet import Part
from models.documents.text import Dialogue, Story
from models.writing.requests import DialogueRequest, StoryRequest
from widgets.picker import Choice, Picker
from widgets.request_form import RequestForm

Text = Story | Dialogue
AnyRequest = StoryRequest | DialogueRequest


class Status(NamedTuple):
    profile: list[str]
    reading: list[str]
    marks: int


class Kind(QObject):
    """A text's audience is its phonics lesson or its vocabulary level."""

    name: str
    audience_field: str
    first_audience: str
    usual_activities: tuple[Part, ...]
    """What the editor's tick box adds to a sheet."""
    starts_with_activities: bool

    def audience(self, source: Text | AnyRequest) -> str:
        return str(getattr(source, self.audience_field))

    def picker(self) -> Picker:
        raise NotImplementedError

    def choices(self, classroom: Classroom | None) -> list[Choice]:
        """What the picker lists."""
        raise NotImplementedError

    def ladder(self, audience: str, classroom: Classroom | None) -> list[Choice]:
        """The lessons or levels of the same curriculum, easiest first, each once."""
        raise NotImplementedError

    def easier(self, audience: str, classroom: Classroom | None) -> str:
        """The lesson or level to suggest for a weaker reading group."""
        raise NotImplementedError

    def grammar(self, audience: str, classroom: Classroom | None) -> dict[str, str]:
        """The grammar points that a draft can focus on, by key."""
        return {}

    def blank(self, audience: str, **fields: Any) -> Text:
        raise NotImplementedError

    def written(self, text: str, scene: str = "") -> dict[str, Any]:
        """The fields of a document that holds what is typed in the editor."""
        raise NotImplementedError

    def line_index(self, lines_above: list[str]) -> int:
        """Which line of the document's text follows these lines of the editor."""
        return len(lines_above)

    def request(self, form: RequestForm, audience: str, classroom: Classroom | None) -> AnyRequest:
        raise NotImplementedError

    def explain(self, flag: Flag) -> str:
        """Why something is marked, and from when it would not be."""
        raise NotImplementedError

    def allowed(self, classroom: Classroom, word: str) -> Classroom:
        """The class with one more word."""
        raise NotImplementedError

    def status(self, document: Any, classroom: Classroom | None) -> Status:
        """The profile under the editor. It reads the whole text, so it runs off the window's thread."""
        raise NotImplementedError
