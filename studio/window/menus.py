"""The menu bar's own entries."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox, QPlainTextEdit, QTextEdit

from models.language.catalogue import STARTER
from studio.window.desk import Desk
from studio.window.texts import TextWorkspace

if TYPE_CHECKING:
    from studio.window.model_setup import ModelSetup

_Key = QKeySequence.StandardKey


def _in_focused_field(verb: str) -> None:
    if isinstance(field := QApplication.focusWidget(), QLineEdit | QPlainTextEdit | QTextEdit):
        getattr(field, verb)()


class Menus(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._shell = shell = desk.shell
        shell.file_menu.addAction(self.tr("&New"), _Key.New, lambda: desk.current.new())
        shell.file_menu.addAction(self.tr("&Open a text…"), _Key.Open, lambda: desk.current.open_file())
        shell.file_menu.addSeparator()
        shell.file_menu.addAction(self.tr("Save as &Word…"), _Key.Save, lambda: desk.current.export(".docx"))
        shell.file_menu.addAction(self.tr("Save as &PDF…"), "Ctrl+Shift+S", lambda: desk.current.export(".pdf"))
        shell.file_menu.addAction(self.tr("Make a pac&k…"), self._make_pack)
        for name, key, verb in (
            (self.tr("&Undo"), _Key.Undo, "undo"),
            (self.tr("&Redo"), _Key.Redo, "redo"),
            (self.tr("Cu&t"), _Key.Cut, "cut"),
            (self.tr("&Copy"), _Key.Copy, "copy"),
            (self.tr("&Paste"), _Key.Paste, "paste"),
            (self.tr("Select &all"), _Key.SelectAll, "selectAll"),
        ):
            shell.edit_menu.addAction(name, key, partial(_in_focused_field, verb))
        shell.tools_menu.addSeparator()
        shell.tools_menu.addAction(self.tr("&Models…"), self._set_up_models)
        desk.models.set_up_asked.connect(self._set_up_models)
        shell.help_menu.addAction(self.tr("&Marks and keys"), _Key.HelpContents, self._show_help)
        shell.help_menu.addAction(self.tr("&About Lesson Studio"), self._show_about)

    def add_quit(self) -> None:
        """Last, under whatever else has joined the File menu."""
        self._shell.file_menu.addSeparator()
        self._shell.file_menu.addAction(self.tr("&Quit"), QKeySequence("Ctrl+Q"), self._shell.close)

    @cached_property
    def _model_setup(self) -> "ModelSetup":
        from studio.window.model_setup import ModelSetup

        return ModelSetup(self._desk)

    def _set_up_models(self, get_starter: bool = False) -> None:
        self._model_setup.show()
        if get_starter:
            self._model_setup.get(STARTER)

    def _make_pack(self) -> None:
        workspace = self._desk.current
        if not isinstance(workspace, TextWorkspace):
            workspace = self._desk.show("story")
        workspace.printing.pack()  # type: ignore[attr-defined]

    def _show_help(self) -> None:
        lines = [
            self.tr("A red wave marks a word that the class cannot read yet."),
            self.tr("A dashed blue box marks grammar above the level."),
            self.tr("Point at a mark to see why. Right-click it to swap it or allow it."),
            "",
            self.tr("Ctrl+1, 2, 3: Story, Dialogue, IEP"),
            self.tr("Ctrl+L: search lessons or grades"),
            self.tr("Ctrl+Enter: write.  Esc: stop"),
            self.tr("F8: next mark.  Shift+F10: its menu"),
            self.tr("Ctrl+P: preview"),
            self.tr("In an IEP: Enter confirms a finding, F2 edits it, Delete drops it.  F8: next audit item"),
        ]
        self._tell(self.tr("Marks and keys"), "\n".join(lines))

    def _show_about(self) -> None:
        from importlib.metadata import version

        about = self.tr("Lesson Studio {0}\n\nIt runs on this PC, and sends nothing that you write anywhere.")
        self._tell(self.tr("About Lesson Studio"), about.format(version("lesson-studio")))

    def _tell(self, title: str, text: str) -> None:
        box = QMessageBox(QMessageBox.Icon.NoIcon, title, text, parent=self._shell)
        box.finished.connect(box.deleteLater)
        box.open()
