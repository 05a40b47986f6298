"""Uses every feature once, from the command line and the window. test_offline.py watches it do so.

Its arguments are a folder for the files that a teacher gives and gets, and a web address to put in her texts.
"""

import io
import os
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from exporters.school_form import EXAMPLE
from models.documents.classroom import Classroom
from studio.cli.main import main
from studio.store.documents import Store
from studio.window.app import dress, open_desk
from tests.store.samples import DETAIL, NAME, PASSPHRASE

FILES, ADDRESS = Path(sys.argv[1]), sys.argv[2]
MARKUP = f'<img src="{ADDRESS}/a.png"/><link rel="stylesheet" href="{ADDRESS}/a.css"/><a href="{ADDRESS}">ship</a>'


def command(line, *more, codes=(0,)):
    sys.argv = ["lesson-studio", *line.split(), *more]
    with redirect_stdout(io.StringIO()):
        try:
            main()
        except SystemExit as ended:
            assert ended.code in codes, line


def linked(document, name):
    """A Word file that points at a picture and a template on the web."""
    for kind in (RELATIONSHIP_TYPE.IMAGE, RELATIONSHIP_TYPE.HYPERLINK):
        document.part.relate_to(f"{ADDRESS}/b.png", kind, is_external=True)
    document.add_paragraph(f"Sam has a ship. {MARKUP}")
    document.save(name)


def command_line():
    linked(docx.Document(), "text.docx")
    linked(docx.Document(str(EXAMPLE)), "form.docx")
    Path("words.txt").write_text("ship\nhas\n", encoding="utf-8")
    said = f"媽媽：{NAME}{DETAIL}。他上課坐不住，大概五分鐘就會離開座位。{MARKUP}"
    Path("interview.txt").write_text(f"老師：最近怎麼樣？\n{said}\n", encoding="utf-8")
    for audience in ("--lesson ufli:45", "--level cn:L2", "--words words.txt"):
        command(f"check text.docx {audience}", codes=(1,))
    command("story --lesson ufli:45 --seed 1 --library --out story.pdf --topic", MARKUP[:150])
    command("dialogue --level cn:L2 --seed 1 --library --model none --out dialogue.docx")
    command("export text.docx --lesson ufli:45 --out own.pdf")
    command("pack --from ufli:44 --to ufli:45 --model none --out pack.docx")
    command(f"iep interview.txt --pupil {NAME} --save --out iep.pdf")
    (saved,) = Store().ids()
    for line in ("list", f"show {saved}", f"hand-over {saved} pupil.lsbackup"):
        command(f"documents {line}")
    for line in ("backup all.lsbackup", "restore all.lsbackup", "restore pupil.lsbackup", "models list"):
        command(line)
    os.environ["LESSON_STUDIO_OFFLINE"] = "1"
    command("models get starter", codes=(2,))
    del os.environ["LESSON_STUDIO_OFFLINE"]


class Window:
    def __init__(self):
        self.app = QApplication([])
        dress(self.app)
        self.errors = []
        sys.excepthook = lambda _kind, error, _traceback: self.errors.append(error)
        self.desk = open_desk()

    def until(self, condition):
        deadline = time.monotonic() + 300
        while not condition():
            box = self.desk.shell.error_box
            assert not self.errors and not box and time.monotonic() < deadline, self.errors or (box and box.text())
            self.app.processEvents()
            time.sleep(0.01)

    def dialog(self):
        def shown():
            return [each for each in self.desk.shell.findChildren(QDialog) if each.isVisible()]

        self.until(shown)
        return shown()[-1]

    def with_file(self, name, act):
        QFileDialog.getOpenFileName = QFileDialog.getSaveFileName = lambda *_: (str(FILES / name), "")
        QFileDialog.getOpenFileNames = lambda *_: ([str(FILES / name)], "")
        act()

    def export(self, name):
        self.with_file(name, lambda: self.desk.current.export(Path(name).suffix))
        self.until((FILES / name).exists)

    def texts(self, kind):
        space = self.desk.show(kind)
        space.pane.form.write.click()
        self.until(lambda: any(card.draft for card in space.pane.drafts.cards))
        space.stop()
        space.pane.drafts.cards[0].use.click()
        space.reworking.rewrite(space.editor.text.document().firstBlock())
        self.until(lambda: not space.reworking.busy)
        space.pane.tabs.setCurrentWidget(space.pane.library)
        self.until(space.pane.library.titles.count)
        if partner := space.pane.partner:
            partner.line.setText("Hello!")
            partner.send.click()
            self.until(partner.keep.isEnabled)
        pasted = QMimeData()
        pasted.setHtml(MARKUP)
        pasted.setText(MARKUP)
        for field in space.editor.fields:
            field.insertFromMimeData(pasted)
        for opener in (space.editor.activities, space.editor.preview):
            opener.click()
            shown = self.dialog()
            self.until(lambda shown=shown: shown.view.grab() and shown.view.rendered)
            shown.reject()
        self.export(f"{kind} sheet.docx")
        self.export(f"{kind} sheet.pdf")
        self.with_file("text.docx", space.open_file)
        self.until(lambda: space.document().text.startswith("Sam has a ship."))

    def documents(self):
        my_documents = self.desk.my_documents
        self.desk.classes.put(Classroom(title=MARKUP))
        my_documents.with_pupil_records(lambda: None)
        asking = self.dialog()
        asking.secret.setText(PASSPHRASE)
        asking.confirm.click()
        self.until(lambda: my_documents.records.is_open)
        (place := self.dialog()).parts[0].here.click()
        place.confirm.click()
        self.until(lambda: my_documents.automatic.ledger.folder and not self.app.activeModalWidget())
        my_documents.show_dialog()
        self.until(my_documents.dialog.table.topLevelItemCount)
        my_documents.dialog.grab()
        my_documents.close_dialog()
        self.with_file("all.lsbackup", my_documents.backups.choose_and_restore)
        self.dialog().accept()
        self.desk.models.set_up_asked.emit(False)
        self.dialog().reject()

    def iep(self):
        space = self.desk.show("iep")
        self.with_file("interview.txt", space.open_file)
        self.until(lambda: space.document() and space.document().findings)
        with space.plan.editing() as plan:
            for finding in plan.findings:
                finding.status = "confirmed"
            plan.show_quotes = True
        space.pane.preview.click()
        shown = self.dialog()
        self.until(lambda: shown.view.grab() and shown.view.rendered)
        shown.reject()
        self.export("plan.pdf")
        self.dialog().accept()
        with space.plan.editing() as plan:
            plan.school_form = str(FILES / "form.docx")
        self.export("plan.docx")
        self.desk.my_documents.records.close()
        self.until(lambda: Store().pupil_records() == 2)

    def tour(self):
        for kind in ("story", "dialogue"):
            self.texts(kind)
        self.documents()
        self.iep()
        assert self.desk.shell.close()


if __name__ == "__main__":
    os.chdir(FILES)
    command_line()
    window = Window()
    try:
        window.tour()
    finally:
        sys.excepthook = sys.__excepthook__
        window.desk.jobs.close()
