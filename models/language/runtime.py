"""What a task is given in the model process: the models, loaded when first asked for."""

from functools import cached_property
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from models.errors import Stopped
from models.language import catalogue

if TYPE_CHECKING:
    from models.language.chat import ChatModel
    from models.language.encoder import Encoder


class Runtime:
    def __init__(self, folder: Path, model: str | None = None) -> None:
        self.folder = folder
        self.stop = Event()
        self._model = model

    def raise_if_stopped(self) -> None:
        if self.stop.is_set():
            raise Stopped

    @cached_property
    def chosen(self) -> catalogue.InstalledModel | None:
        """The chat model or adapter, found and checked but not loaded."""
        return catalogue.find_chat(self.folder, self._model)

    @cached_property
    def chat(self) -> "ChatModel | None":
        if not (chosen := self.chosen):
            return None
        from models.language.chat import ChatModel

        if chosen.role == "adapter":
            return ChatModel(chosen.name, catalogue.base_of(self.folder, chosen), chosen.path, self.raise_if_stopped)
        adapter = catalogue.shipped_adapter(chosen.header.fingerprint)
        return ChatModel(chosen.name, chosen, adapter, self.raise_if_stopped)

    @cached_property
    def encoder(self) -> "Encoder | None":
        if not (path := catalogue.find_encoder(self.folder)):
            return None
        from models.language.encoder import Encoder

        return Encoder(path)
