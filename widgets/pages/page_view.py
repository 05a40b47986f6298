"""The pages of a PDF that is held in memory. Only those in sight are rendered."""

from collections.abc import Generator
from itertools import accumulate

import pypdfium2
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QAbstractScrollArea

from widgets.theme import colour

MARGIN = 14
LEAST_SCALE = 2.5
PRINT_DPI = 300


class PageView(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Pages"))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)
        self.rendered: dict[int, QImage] = {}
        self._pdf: pypdfium2.PdfDocument | None = None
        self._sizes: list[tuple[float, float]] = []
        self._places: list[QRect] = []

    @property
    def page_count(self) -> int:
        return len(self._sizes)

    def show_pdf(self, data: bytes | None) -> None:
        """None lets go of the PDF. pdfium is not thread-safe, so that is never left to the garbage collector."""
        if self._pdf:
            self._pdf.close()
        self._pdf = pypdfium2.PdfDocument(data) if data else None
        self._sizes = [self._pdf.get_page_size(index) for index in range(len(self._pdf))] if self._pdf else []
        self._lay_out()

    def _lay_out(self) -> None:
        width = max(self.viewport().width() - 2 * MARGIN, 50)
        heights = [round(width * tall / wide) for wide, tall in self._sizes]
        tops = list(accumulate((height + MARGIN for height in heights), initial=MARGIN))
        self._places = [QRect(MARGIN, top, width, height) for top, height in zip(tops, heights, strict=False)]
        self.verticalScrollBar().setRange(0, max(tops[-1] - self.viewport().height(), 0))
        self.verticalScrollBar().setPageStep(self.viewport().height())
        self.rendered = {}
        self.viewport().update()

    def _image(self, index: int, scale: float, rotation: int = 0) -> QImage:
        assert self._pdf
        page = self._pdf[index]
        bitmap = page.render(scale=scale, rotation=rotation, grayscale=True)
        pixels = bytes(bitmap.buffer)
        image = QImage(pixels, bitmap.width, bitmap.height, bitmap.stride, QImage.Format.Format_Grayscale8).copy()
        bitmap.close()
        page.close()
        return image

    def _sharp(self, index: int, place: QRect) -> QImage:
        """Rendered large and then shrunk, since no stroke is drawn thinner than a pixel and small bold would clog."""
        width = round(place.width() * self.devicePixelRatioF())
        large = self._image(index, max(width / self._sizes[index][0], LEAST_SCALE))
        return large.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        sight = self.viewport().rect()
        places = (place.translated(0, -self.verticalScrollBar().value()) for place in self._places)
        seen = {index: place for index, place in enumerate(places) if place.intersects(sight)}
        self.rendered = {index: self.rendered.get(index) or self._sharp(index, place) for index, place in seen.items()}
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(sight, QColor(colour("line")))
            for index, place in seen.items():
                painter.drawImage(place, self.rendered[index])

    def paper_size(self) -> tuple[float, float]:
        """Of the first page, in points."""
        return self._sizes[0]

    def print_pages(self, printer: QPrinter) -> Generator[int, None, None]:
        """Print the pages that the printer asks for, one at each step."""
        ranges = printer.pageRanges()
        wanted = [index for index in range(self.page_count) if ranges.isEmpty() or ranges.contains(index + 1)]
        printer.setFullPage(True)
        with QPainter(printer) as painter:
            paper = painter.viewport()
            for count, index in enumerate(wanted if painter.isActive() else ()):
                if count:
                    printer.newPage()
                wide, tall = self._sizes[index]
                turned = (wide > tall) != (paper.width() > paper.height())
                image = self._image(index, PRINT_DPI / 72, 90 * turned)
                place = QRect(paper.topLeft(), image.size().scaled(paper.size(), Qt.AspectRatioMode.KeepAspectRatio))
                place.moveCenter(paper.center())
                painter.drawImage(place, image)
                yield index + 1
