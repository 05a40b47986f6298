"""How pupil records are protected. Before the first IEP it has all three parts; later, the one that she changes."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QWidget

from widgets.controls import Part, button, column, label, row
from widgets.store.questions import CheckedDialog, NewPassphrase


class _Part(QFrame):
    def fill(self, heading: str, words: str, *parts: Part) -> None:
        self.setProperty("role", "card")
        top = label(heading, "heading"), label(words, "hint", wrap=True)
        self.setLayout(column(*top, *parts, None, spacing=6, margin=12))

    def missing(self) -> str:
        raise NotImplementedError


class LoginPart(_Part):
    def __init__(self, keyring_works: bool, shared: bool = False) -> None:
        super().__init__()
        self.shared = QCheckBox(self.tr("Other people use this login too, so ask me for a passphrase"))
        self.new_passphrase = NewPassphrase()
        self.shared.setChecked(shared or not keyring_works)
        self.new_passphrase.setEnabled(self.shared.isChecked())
        self.shared.toggled.connect(self.new_passphrase.setEnabled)
        if keyring_works:
            words = self.tr("Your login on this PC can open them, with nothing to type.")
        else:
            words = self.tr("This PC cannot keep a key with your login, so they need a passphrase.")
        self.fill(self.tr("Opening pupil records"), words, self.shared, self.new_passphrase)
        self.shared.setVisible(keyring_works)

    def passphrase(self) -> str:
        return self.new_passphrase.text() if self.shared.isChecked() else ""

    def missing(self) -> str:
        return self.new_passphrase.missing() if self.shared.isChecked() else ""


class RecoveryPart(_Part):
    def __init__(self, recovery_key: str) -> None:
        super().__init__()
        self.key = label(recovery_key)
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSize(13)
        self.key.setFont(font)
        self.key.setAccessibleName(self.tr("Recovery key"))
        self.key.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.print, self.save = button(self.tr("Print…")), button(self.tr("Save…"))
        self.kept = QCheckBox(self.tr("I have printed it, saved it or written it down"))
        words = self.tr(
            "It opens the records and their backups if this PC is reset or you forget the passphrase. "
            "Nobody can make it again, so keep it locked up, away from this PC."
        )
        self.fill(self.tr("Your recovery key"), words, row(self.key, None, self.print, self.save), self.kept)

    def missing(self) -> str:
        return "" if self.kept.isChecked() else self.tr("Print or save the recovery key, and tick its box.")


class FolderPart(_Part):
    def __init__(self, folder: str = "") -> None:
        super().__init__()
        self.folder = QLineEdit(folder)
        self.folder.setAccessibleName(self.tr("Folder for automatic backups"))
        self.choose, self.here = button(self.tr("Choose…")), button(self.tr("Keep on this PC"), role="quiet")
        words = self.tr(
            "Many school PCs wipe their own drive at each start. Choose a place that stays: "
            "a second drive, your network folder or a USB stick."
        )
        self.fill(self.tr("Automatic backups"), words, row(self.folder, self.choose, self.here))

    def missing(self) -> str:
        return "" if self.folder.text().strip() else self.tr("Choose where automatic backups go.")


class SetUpDialog(CheckedDialog):
    WIDTH = 680

    def __init__(self, parent: QWidget, title: str, words: str, *parts: _Part) -> None:
        super().__init__(parent, title, self.tr("Done"))
        self.parts = parts
        self.restore = button(self.tr("I have a backup: restore it…"), role="quiet")
        self.buttons.insertWidget(0, self.restore)
        # One under another, three parts are taller than a laptop's screen.
        placed: tuple[Part, ...] = (row(*parts[:2], spacing=12), *parts[2:]) if parts[2:] else parts
        self.fill(label(words, wrap=True), *placed, self.problem)
        self.restore.hide()

    def missing(self) -> str:
        return next(filter(None, (part.missing() for part in self.parts)), "")
