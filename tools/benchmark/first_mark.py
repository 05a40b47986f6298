"""Start the app as the lesson-studio command does, type a word, and end when its mark has been painted.

With an argument, show an empty window instead, and end when that has been painted.
"""

import os
import sys
import time

from PySide6.QtWidgets import QApplication, QMainWindow


def _end_when_usable(app: QApplication) -> None:
    (window,) = (each for each in app.topLevelWidgets() if isinstance(each, QMainWindow))
    while not window.windowHandle().isExposed():
        app.processEvents()
    if not sys.argv[1:]:
        # Imported late, as making the Qt namespace would slow the empty window too.
        from PySide6.QtCore import QEvent, Qt
        from PySide6.QtGui import QKeyEvent

        from widgets.editor import Editor

        field = next(editor.text for editor in window.findChildren(Editor) if editor.isVisible())
        app.sendEvent(field, QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, "beautiful "))
        while not any(field.marks_in_view()):
            time.sleep(0.001)
            app.processEvents()
    app.processEvents()
    print("usable", flush=True)
    os._exit(0)


if __name__ == "__main__":
    if sys.argv[1:]:
        application, empty = QApplication([]), QMainWindow()
        empty.resize(1280, 720)
        empty.show()
        _end_when_usable(application)
    from studio.cli.main import main

    QApplication.exec = _end_when_usable  # type: ignore[method-assign, assignment]
    main()
