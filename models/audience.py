"""Building the checker for a lesson or level, a class and a document."""

from models.checking import Checker
from models.documents.classroom import Classroom
from models.documents.text import Dialogue, Story
from models.phonics.check import PhonicsChecker, phonics_checker


def story_checker(story: Story, classroom: Classroom | None = None) -> PhonicsChecker:
    return phonics_checker(story.lesson, classroom).extended(story.names, story.preteach)


def checker_for(document: Story | Dialogue, classroom: Classroom | None = None) -> Checker:
    if isinstance(document, Story):
        return story_checker(document, classroom)
    from models.vocabulary.check import vocabulary_checker

    return vocabulary_checker(document.level, classroom).extended(document.names, document.preteach)
