"""Her choice of language, and of light or dark. Each follows the system until she chooses."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QSettings
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QApplication

from studio.window.desk import Desk
from widgets.language import LANGUAGES, speak, system_language
from widgets.theme import INTERFACE_FONT, apply_theme, system_scheme, with_chinese

LANGUAGE, SCHEME = "window/language", "window/scheme"


def language(settings: QSettings) -> str:
    chosen = str(settings.value(LANGUAGE, ""))
    return chosen if chosen in LANGUAGES else system_language()


def use_language(app: QApplication, name: str) -> None:
    speak(app, name)
    font = with_chinese(INTERFACE_FONT)
    font.setPointSizeF(max(app.font().pointSizeF(), 9.75))
    app.setFont(font)


def choose_language(desk: Desk, name: str, welcome: bool = False) -> None:
    before = language(desk.settings)
    desk.settings.setValue(LANGUAGE, name)
    if language(desk.settings) != before:
        desk.reopen_asked.emit(welcome)


class Preferences(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._add_menu(self.tr("Lan&guage"), LANGUAGE, LANGUAGES, partial(choose_language, desk))
        schemes = {"light": self.tr("Light"), "dark": self.tr("Dark")}
        self._add_menu(self.tr("&Appearance"), SCHEME, schemes, self._choose_scheme)
        QApplication.styleHints().colorSchemeChanged.connect(self._show_scheme)
        if desk.settings.value(SCHEME):
            self._show_scheme()

    def _add_menu(self, title: str, setting: str, choices: dict[str, str], choose: Callable[[str], None]) -> None:
        menu = self._desk.shell.tools_menu.addMenu(title)
        group = QActionGroup(menu)
        for key, name in {"": self.tr("Follow the system"), **choices}.items():
            action = group.addAction(name)
            action.setCheckable(True)
            action.setChecked(key == self._desk.settings.value(setting, ""))
            action.setData(key)
        group.triggered.connect(lambda action: choose(action.data()))
        menu.addActions(group.actions())

    def _choose_scheme(self, scheme: str) -> None:
        self._desk.settings.setValue(SCHEME, scheme)
        self._show_scheme()

    def _show_scheme(self) -> None:
        app, chosen = QApplication.instance(), str(self._desk.settings.value(SCHEME, ""))
        assert isinstance(app, QApplication)
        apply_theme(app, chosen if chosen in ("light", "dark") else system_scheme())
