"""The practice partner: she types a pupil's line, and the tutor answers."""

from PySide6.QtWidgets import QLineEdit, QProgressBar, QWidget

from widgets.controls import button, column, frame, named, row
from widgets.marked_text import MarkedText


class PartnerPane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.exchange = MarkedText(self.tr("The exchange"), 12)
        self.exchange.setReadOnly(True)
        self.exchange.setPlaceholderText(
            self.tr("Type what a pupil might say. The tutor answers within the level and keeps to your topic.")
        )
        self.line = QLineEdit(maxLength=300, placeholderText=self.tr("A pupil's line"))
        self.line.setAccessibleName(self.tr("A pupil's line"))
        self.send = button(self.tr("Send"), role="primary")
        self.keep = button(self.tr("Keep as a dialogue"))
        self.restart = button(self.tr("Start again"), role="quiet")
        self.progress = named(QProgressBar(maximum=0, textVisible=False), self.tr("The tutor is answering"))
        card = frame(column(self.exchange, self.progress, margin=10), "card")
        layout = column(card, row(self.line, self.send), row(self.keep, None, self.restart))
        layout.setContentsMargins(0, 10, 0, 0)
        self.setLayout(layout)
        self.line.returnPressed.connect(self.send.click)
        self.show_exchange("", waiting=False)

    def show_exchange(self, text: str, waiting: bool) -> None:
        self.exchange.setPlainText(text)
        bar = self.exchange.verticalScrollBar()
        bar.setValue(bar.maximum())
        self.progress.setVisible(waiting)
        self.send.setEnabled(not waiting)
        self.keep.setEnabled(bool(text) and not waiting)
        self.restart.setEnabled(bool(text))
