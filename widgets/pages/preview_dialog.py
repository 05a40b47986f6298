"""The real PDF, to look at and to print."""

from contextlib import closing

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QProgressDialog, QWidget

from widgets.controls import label, show_or_hide
from widgets.form_dialog import FormDialog
from widgets.pages.page_view import PageView


class PreviewDialog(FormDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, self.tr("Preview"), self.tr("Print…"))
        self.cancel.setText(self.tr("Close"))
        self.confirm.setEnabled(False)
        self.view = PageView()
        self.count = label(self.tr("Setting the pages…"), "hint")
        self.warning = label(role="error", wrap=True)
        self.warning.hide()
        self.buttons.insertWidget(0, self.count)
        self.fill(self.view, self.warning)
        self.resize(780, min(900, self.screen().availableGeometry().height() - 60))
        self.finished.connect(lambda: self.view.show_pdf(None))

    def show_pdf(self, data: bytes, warning: str) -> None:
        self.view.show_pdf(data)
        self.count.setText(self.tr("Pages: {0}").format(self.view.page_count))
        self._warn(warning)
        self.confirm.setEnabled(True)

    def _warn(self, warning: str) -> None:
        show_or_hide(self.warning, warning)

    def accept(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(QPageSize(QSizeF(*self.view.paper_size()), QPageSize.Unit.Point))
        asking = QPrintDialog(printer, self)
        asking.setMinMax(1, self.view.page_count)
        if asking.exec():
            self.print_to(printer)

    def print_to(self, printer: QPrinter) -> None:
        progress = QProgressDialog(self.tr("Printing…"), self.tr("Stop"), 0, self.view.page_count, self)
        progress.setWindowModality(Qt.WindowModality.WindowModal)
        printed = 0
        with closing(self.view.print_pages(printer)) as pages:
            for printed in pages:
                progress.setValue(printed)
                if progress.wasCanceled():
                    printer.abort()
                    break
        progress.close()
        if not printed or printer.printerState() == QPrinter.PrinterState.Error:
            self._warn(self.tr("The printer did not take the pages: check it, or save a PDF and print that."))
