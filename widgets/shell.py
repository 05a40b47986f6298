"""The three-panel window. Each tab brings its own left, middle and right panel."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QMessageBox, QSplitter, QStackedWidget, QTabBar, QWidget

from widgets.controls import column, frame, row, within_screen


class Shell(QMainWindow):
    closing = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle(self.tr("Lesson Studio"))
        self.tabs = QTabBar(expanding=True, drawBase=False, usesScrollButtons=False)
        self.tabs.setAccessibleName(self.tr("Kind of document"))
        self.tabs.setProperty("role", "switch")
        self._lefts, self._bodies = QStackedWidget(), QStackedWidget()
        self.shelf = column()
        """The place under the left panel that every tab shares."""
        side = column(self.tabs, self._lefts, self.shelf, spacing=10, margin=12)
        side.setStretch(1, 5)
        side.setStretch(2, 2)
        sidebar = frame(side, "side")
        sidebar.setMinimumWidth(220)
        sidebar.setMaximumWidth(272)
        panels = row(sidebar, self._bodies, spacing=0)
        panels.setStretch(0, 2)
        panels.setStretch(1, 7)
        self.setCentralWidget(frame(panels))
        self.file_menu = self.menuBar().addMenu(self.tr("&File"))
        self.edit_menu = self.menuBar().addMenu(self.tr("&Edit"))
        self.tools_menu = self.menuBar().addMenu(self.tr("&Tools"))
        self.help_menu = self.menuBar().addMenu(self.tr("&Help"))
        self.error_box: QMessageBox | None = None
        self._splitters: dict[QWidget, QSplitter] = {}
        self.resize(1366, 768)

    def fit_screen(self) -> None:
        """On a school laptop the window's size leaves no room for its frame and the task bar."""
        if (size := within_screen(self, self.size())) != self.size():
            self.resize(size)
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def add_panels(self, left: QWidget, middle: QWidget, right: QWidget) -> None:
        if left not in self._splitters:
            splitter = self._splitters[left] = QSplitter(childrenCollapsible=False, handleWidth=1)
            # From the outside in, as Qt styles every control of a panel again each time that it gets a new ancestor.
            self._bodies.addWidget(splitter)
            for panel, role in ((middle, "middle"), (right, "paper")):
                splitter.addWidget(frame(holder := column(), role))
                holder.addWidget(panel)
            splitter.setSizes([4400, 5600])
            self._lefts.addWidget(left)

    def show_panels(self, left: QWidget, middle: QWidget, right: QWidget) -> None:
        self.add_panels(left, middle, right)
        self._lefts.setCurrentWidget(left)
        self._bodies.setCurrentWidget(self._splitters[left])

    def show_error(self, sentence: str, details: str = "") -> None:
        """The one dialog for errors. A later error replaces the words of an open one, so they never pile up."""
        if not self.error_box:
            self.error_box = QMessageBox(QMessageBox.Icon.Warning, self.tr("Lesson Studio"), "", parent=self)
            self.error_box.setTextFormat(Qt.TextFormat.PlainText)
            self.error_box.setStandardButtons(QMessageBox.StandardButton.Ok)
        self.error_box.setText(sentence)
        self.error_box.setDetailedText(details)
        self.error_box.show()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closing.emit()
        super().closeEvent(event)
