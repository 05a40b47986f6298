"""What the model is asked. Tuning uses the same words."""

from collections.abc import Iterable, Sequence

from models.vocabulary.levels import Level

Messages = list[dict[str, str]]
_STAGES = ("age 8, beginners", "age 11, elementary", "age 14, intermediate", "age 17, advanced")


def stage(level: Level) -> int:
    """0 to 3, so that the levels of different curricula can share scripts."""
    return sum(level.turn_words > most for most in (10, 14, 24))


def _ask(task: str, **fields: str) -> Messages:
    lines = [f"{name.capitalize()}: {value}" for name, value in fields.items() if value]
    return [{"role": "user", "content": "\n".join([task, *lines])}]


def story(lesson: int, topic: str, names: Iterable[str], words: Iterable[str]) -> Messages:
    """The reply is a title, then the story's lines. `lesson` is how many steps of phonics the class has had."""
    task = "Write a short, kind phonics story with a title, in easy words. Something happens, and it ends."
    return _ask(task, level=str(lesson // 10), words=", ".join(words), names=", ".join(names), topic=topic)


def dialogue(
    level: Level, topic: str, speakers: Sequence[str], turns: int, words: Iterable[str] = (), grammar: str = ""
) -> Messages:
    """The reply is a title, then one "Speaker: words" a line."""
    task = "Write a friendly English textbook dialogue with a title. Each turn answers the one before, and it closes."
    return _ask(
        task,
        pupils=_STAGES[stage(level)],
        turns=str(turns),
        speakers=", ".join(speakers),
        grammar=grammar,
        words=", ".join(words),
        topic=topic,
    )


def tutor(level: Level, topic: str) -> Messages:
    """The reply is the whole exchange, as "Tutor: ..." and "Pupil: ..." lines."""
    task = "A kind English tutor talks with a pupil. The tutor reacts, then asks an open question on the topic."
    return _ask(task, pupils=_STAGES[stage(level)], topic=topic)


def reply(exchanges: Iterable[Sequence[str]]) -> tuple[Messages, str]:
    """With the opening of the reply. An exchange is a topic and three turns, and the last one's third is empty."""
    blocks = ["Topic: {}\nTutor: {}\nPupil: {}\nTutor: {}".format(*exchange) for exchange in exchanges]
    task = "Copy the pattern. The tutor says the pupil's answer back in correct English, then asks for one more detail."
    return _ask(task), "\n\n".join(blocks).rstrip()


def reword(line: str, before: str = "") -> Messages:
    """The reply is the one line."""
    return _ask("Say the line again in other, easy words. Keep its meaning.", before=before, line=line)
