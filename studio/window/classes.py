"""The teacher's classes, as the window knows them."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from models.documents.classroom import Classroom


class Classes(QObject):
    changed = Signal()
    """The list, or a class in it, is different."""
    saved = Signal(object)
    """The user made or edited this class."""
    removed = Signal(object)
    """The user deleted this class."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._by_id: dict[str, Classroom] = {}

    def all(self) -> list[Classroom]:
        return sorted(self._by_id.values(), key=lambda classroom: classroom.title.casefold())

    def get(self, class_id: str | None) -> Classroom | None:
        return self._by_id.get(class_id or "")

    def load(self, classrooms: Iterable[Classroom]) -> None:
        """Take the stored classes in place of the present ones."""
        self._by_id = {classroom.id: classroom for classroom in classrooms}
        self.changed.emit()

    def put(self, classroom: Classroom) -> None:
        self._by_id[classroom.id] = classroom
        self.saved.emit(classroom)
        self.changed.emit()

    def remove(self, classroom: Classroom) -> None:
        if self._by_id.pop(classroom.id, None):
            self.removed.emit(classroom)
            self.changed.emit()
