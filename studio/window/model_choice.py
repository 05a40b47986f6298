"""Which models this PC has, and the one that writes."""

from concurrent.futures import Future

from PySide6.QtCore import QObject, QSettings, Signal

from models.language import catalogue
from models.language.catalogue import NO_MODEL, InstalledModel
from studio.folders import models_folder
from studio.jobs import Job, Jobs
from studio.writing import warm_up
from widgets.language import translated

_SETTING = "models/chosen"


def _survey() -> tuple[list[InstalledModel], InstalledModel | None]:
    return catalogue.installed(models_folder()), catalogue.default_chat(models_folder())


class ModelChoice(QObject):
    changed = Signal()
    set_up_asked = Signal(bool)
    """Show the models dialog; with True, also get the starter set."""

    def __init__(self, jobs: Jobs, settings: QSettings, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs, self._settings = jobs, settings
        self.installed: list[InstalledModel] | None = None
        """None until the folder has been read."""
        self.chosen: str | None = None
        """The name of the model that writes, if one does."""
        self.fault = ""
        """Why it could not be loaded."""
        self._warming: Job | None = None
        self._released = False
        # So that a task asked for before the folder is read does not load another model than hers.
        jobs.use_model(self._preferred())

    @property
    def writers(self) -> list[str]:
        """The chat models, and the adapters whose model is here."""
        ready = [model for model in self.installed or () if model.state == "ready"]
        return [m.name for m in ready if m.role == "chat" or (m.role == "adapter" and catalogue.base_among(ready, m))]

    def refresh(self) -> None:
        """Read the folder, and load the chosen model in the background."""
        self._jobs.call(_survey, on_result=self._surveyed)

    def choose(self, name: str) -> None:
        self._settings.setValue(_SETTING, name)
        self._use(name)

    def release(self) -> "Future[None]":
        """Let go of the model's file, which Windows cannot delete while it is in use."""
        self._jobs.cancel(self._warming)
        self._released = True
        return self._jobs.use_model(NO_MODEL)

    def _preferred(self) -> str | None:
        return str(self._settings.value(_SETTING, "")) or None

    def _surveyed(self, found: tuple[list[InstalledModel], InstalledModel | None]) -> None:
        if found[0] == self.installed and not self._released:
            return
        (self.installed, default), self._released = found, False
        preferred = self._preferred()
        self._use(preferred if preferred in (*self.writers, NO_MODEL) else default.name if default else NO_MODEL)

    def _use(self, name: str) -> None:
        self.chosen, self.fault = None if name == NO_MODEL else name, ""
        self._jobs.cancel(self._warming)
        self._jobs.use_model(name)
        self._warming = self._jobs.run(warm_up, on_error=self._failed, background=True)
        self.changed.emit()

    def _failed(self, error: Exception) -> None:
        self.fault = translated(error)
        self.changed.emit()
