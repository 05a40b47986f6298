"""Who is speaking at a place in a transcript."""

import re

from models.documents.finding import Transcript
from models.iep.characters import fold
from models.iep.clauses import speaker_labels
from models.iep.pupils import pupils_named
from models.iep.summaries import summary_of

# Patterns are for folded text.
_CARER = "妈妈|爸爸|母亲|父亲|阿嬷|阿公|奶奶|爷爷|外婆|外公|阿姨|姑姑"
_PUPIL = re.compile("(?:学生|个案|案主|孩子)(?:本人)?[a-z甲乙]?|本人|生")
_ADULT = "大人"


def _turn_so_far(text: str, at: int) -> tuple[str, re.Match[str] | None]:
    """The line up to here, and its speaker's label."""
    line = text[text.rfind("\n", 0, at) + 1 : at]
    return line, next(speaker_labels(fold(line)), None)


def role_at(text: str, at: int) -> str:
    """Such as 媽媽, as the transcript writes it. Empty where the speaker is not of the family."""
    line, label = _turn_so_far(text, at)
    role = label and re.search(f"{_CARER}|学生", label[0])
    return line[label.start() :][role.start() : role.end()] if label and role else ""


def _is_pupil(transcript: Transcript, at: int) -> bool:
    label = _turn_so_far(transcript.text, at)[1]
    if not label or re.search(_CARER, label[0]):
        return False
    names = [fold(name) for name in pupils_named([transcript])]
    words = re.findall(r"[^\W\d_]+", label[0])
    return any(_PUPIL.fullmatch(word) or (word[1:] and any(name.endswith(word) for name in names)) for word in words)


def reported(said: str, transcript: Transcript, at: int) -> str:
    """The words, ready to be summarised. A summary takes the 我 of 叫我 for an adult, so the pupil's own becomes 他."""
    if "我" in said and summary_of(said).count(_ADULT) > said.count(_ADULT) and _is_pupil(transcript, at):
        return re.sub("(?<!自)我", "他", said)
    return said
