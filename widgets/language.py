"""The language that the window speaks."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QObject, QTranslator

from models.translation import Translation

LANGUAGES = {"english": "English", "traditional": "繁體中文", "simplified": "简体中文"}
_QT_TABLES = {"traditional": "qtbase_zh_TW", "simplified": "qtbase_zh_CN"}


class _Tables(QTranslator):
    def __init__(self, language: str, parent: QObject) -> None:
        super().__init__(parent)
        self.name, self.translation = language, Translation(language)

    def translate(self, context: str, text: str, disambiguation: str | None = None, n: int = -1) -> str | None:
        return self.translation.phrases.get(text)


_installed: list[QTranslator] = []


def system_language(preferred: list[str] | None = None) -> str:
    """The first of the system's languages that the window has."""
    for locale in map(QLocale, QLocale.system().uiLanguages() if preferred is None else preferred):
        if locale.language() in (QLocale.Language.Chinese, QLocale.Language.Cantonese):
            return "traditional" if locale.script() == QLocale.Script.TraditionalHanScript else "simplified"
        if locale.language() == QLocale.Language.English:
            break
    return "english"


def speak(app: QCoreApplication, language: str) -> None:
    """Widgets that are made from now on are in this language."""
    while _installed:
        app.removeTranslator(_installed[-1])
        _installed.pop().deleteLater()
    if language in _QT_TABLES:
        qt = QTranslator(app)
        qt.load(_QT_TABLES[language], QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        # The last one installed is asked first, so Qt's own dialogs keep Qt's wording.
        _installed.extend([_Tables(language, app), qt])
        for translator in _installed:
            app.installTranslator(translator)


def _tables() -> _Tables | None:
    return next((translator for translator in _installed if isinstance(translator, _Tables)), None)


def spoken() -> str:
    return tables.name if (tables := _tables()) else "english"


def translated(english: object) -> str:
    """A finished sentence or name from outside the window, such as an error or a mark's reason."""
    return tables.translation.sentence(str(english)) if (tables := _tables()) else str(english)
