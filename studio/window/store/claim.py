"""One window at a time for one folder of documents."""

from contextlib import suppress

from PySide6.QtCore import QCoreApplication, QLockFile
from PySide6.QtWidgets import QApplication, QMessageBox

from models.errors import StudioError
from models.school import school
from studio.folders import home


def claim_window(app: QApplication) -> bool:
    """Whether to open the window. A second copy loses no work, so she may: a network drive can keep a dead claim."""
    try:
        school()
    except StudioError as error:  # there may be no console to show it
        QMessageBox.critical(None, app.applicationName(), str(error))
        raise
    with suppress(OSError):  # saving says why
        home().mkdir(parents=True, exist_ok=True)
    claim = QLockFile(str(home() / "window.lock"))
    claim.setStaleLockTime(0)
    if claim.tryLock(0) or claim.error() != QLockFile.LockError.LockFailedError:
        app.aboutToQuit.connect(lambda: claim.unlock())
        return True
    box = QMessageBox(QMessageBox.Icon.Information, app.applicationName(), "")
    box.setText(QCoreApplication.translate("MyDocuments", "Lesson Studio is already open, on this PC or another."))
    anyway = box.addButton(QCoreApplication.translate("MyDocuments", "Open a second copy"), box.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(QCoreApplication.translate("MyDocuments", "Close"), box.ButtonRole.RejectRole))
    box.exec()
    return box.clickedButton() is anyway
