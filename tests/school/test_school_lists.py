from models.documents.classroom import Classroom
from studio.school_lists import school_classes
from studio.store.sharing import share


def test_lists_and_shared_classes_become_classes_that_keep_their_ids(settle, tmp_path):
    settle("lists = 'lists'")
    lists = tmp_path / "lists"
    lists.mkdir()
    (lists / "Book 5.txt").write_text("volcano\nglacier\n")
    (lists / "broken.lesson").write_text("{")
    share(Classroom(title="Grade 1", heart_words=["once"]), lists / "first.lesson")
    book, first = school_classes()
    assert (book.title, [listed.word for listed in book.words]) == ("Book 5", ["volcano", "glacier"])
    assert (first.title, first.heart_words) == ("Grade 1", ["once"])
    assert [each.id for each in school_classes()] == [book.id, first.id]
