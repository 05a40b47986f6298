"""Running the models dialog. A download goes on when the dialog is closed."""

from concurrent.futures import Future
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from models.language import catalogue
from models.language.catalogue import NO_MODEL, OFFERS, STARTER, InstalledModel, fits_memory
from models.language.fetch import Progress, fetch
from studio.folders import models_folder
from studio.jobs import Job, Jobs
from studio.window.desk import Desk
from widgets.language import translated
from widgets.models_dialog import ModelEntry, ModelsDialog


def _remove(released: "Future[None]", name: str) -> None:
    released.result()
    catalogue.remove(models_folder(), name)


class ModelSetup(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._models = desk.models
        # A process of its own, so that she can go on writing during a long download.
        self._jobs = Jobs(NO_MODEL, self)
        self._job: Job | None = None
        self.dialog = dialog = ModelsDialog(desk.shell, str(models_folder()))
        self._jobs.failed.connect(desk.report)
        desk.closing.connect(self._jobs.close)
        desk.models.changed.connect(self._list)
        dialog.get_asked.connect(self.get)
        dialog.starter.clicked.connect(lambda: self.get(STARTER))
        dialog.remove_asked.connect(self._remove)
        dialog.add.clicked.connect(self._add)
        dialog.stop.clicked.connect(self._end)

    def show(self) -> None:
        self._list()
        self._models.refresh()
        self.dialog.open()

    def get(self, name: str) -> None:
        if not self._job:
            job = self._jobs.run(fetch, name, on_result=self._progress, on_done=self._end)
            self._begin(job, self.tr("Starting the download…"), stoppable=True)

    def _add(self) -> None:
        kinds = self.tr("Models (*.gguf);;All files (*)")
        if name := QFileDialog.getOpenFileName(self.dialog, self.tr("Add a model"), "", kinds)[0]:
            job = self._jobs.call(catalogue.add, models_folder(), Path(name), on_done=self._end)
            self._begin(job, self.tr("Copying {0}…").format(Path(name).name))

    def _remove(self, name: str) -> None:
        job = self._jobs.call(_remove, self._models.release(), name, on_done=self._end)
        self._begin(job, self.tr("Removing {0}…").format(name))

    def _begin(self, job: Job, doing: str, stoppable: bool = False) -> None:
        self._job = job
        self.dialog.set_busy(True, stoppable)
        self.dialog.show_progress(doing, 0, 0)

    def _progress(self, progress: Progress) -> None:
        self.dialog.show_progress(translated(progress.label), progress.done, progress.total)

    def _end(self) -> None:
        self._jobs.cancel(self._job)
        self._job = None
        self._jobs.use_model(NO_MODEL)  # Ends the process, which holds a converted model's memory.
        self.dialog.set_busy(False)
        self._models.refresh()

    def _list(self) -> None:
        here = self._models.installed or []
        ready = {model.name for model in here if model.state == "ready"}
        offers = [offer for offer in OFFERS.values() if offer.name not in ready]
        self.dialog.show_models(
            [self._entry(model, here) for model in here],
            [
                ModelEntry(o.name, translated(o.about), o.licence, o.download, fits_memory(o.size), "offered")
                for o in offers
            ],
            sum(offer.download for offer in offers if offer.starter),
            recommended.name if (recommended := catalogue.for_iep_wording(here)) else "",
        )

    def _entry(self, model: InstalledModel, here: list[InstalledModel]) -> ModelEntry:
        about, needs = translated(model.about), model.size
        if model.role == "adapter":
            if base := catalogue.base_among(here, model):
                about = self.tr("An adapter that tunes {0}. Choose it beside Write, like a model.").format(base.name)
                needs += base.size
            else:
                missing = translated(catalogue.tuned_on(model))
                about = self.tr("An adapter for {0}, which is not on this PC.").format(missing)
        return ModelEntry(model.name, about, model.licence, model.size, fits_memory(needs), model.state)
