"""Activities and page options, beside the pages that they make."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from models.documents.sheet import Item, Sheet
from widgets.controls import row
from widgets.form_dialog import FormDialog
from widgets.pages.item_list import ItemList
from widgets.pages.page_view import PageView
from widgets.pages.sheet_options import SheetOptions


class SheetDialog(FormDialog):
    changed = Signal()

    def __init__(self, parent: QWidget, sheet: Sheet, is_story: bool) -> None:
        super().__init__(parent, self.tr("Activities and page"), self.tr("Done"))
        self.sheet = sheet
        self.options = SheetOptions(sheet, is_story)
        self.items = ItemList(self.options.part_names)
        self.view = PageView()
        self.options.setFixedWidth(250)
        self.options.changed.connect(lambda: self._change(self.options.applied_to(self.sheet)))
        self.items.item_changed.connect(self._change_item)
        panels = row(self.options, self.items, self.view, spacing=18)
        panels.setStretch(1, 1)
        panels.setStretch(2, 1)
        self.fill(panels)
        self.resize(1200, 660)
        self.finished.connect(lambda: self.view.show_pdf(None))

    def _change_item(self, item: Item) -> None:
        self._change(self.sheet.with_item(item))

    def _change(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.changed.emit()
