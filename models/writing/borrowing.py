"""Stories from beyond a lesson's own plots: a tale on her topic, in a frame that does the lesson's work."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from models.phonics.sequence import shipped_sequences
from models.writing.casting import Beats, Readable, Telling, cast_children, could_tell
from models.writing.plots import TALE, Beat, Plot, story_frames, story_plots, story_tales
from models.writing.roles import Actor
from models.writing.story_casting import LessonWork, tell_story
from models.writing.topics import GOOD_FIT, Topic

_LOOKED_AT, _KEPT = 40, 8
_MOST_NEEDED = 3
_FIRST_LENT, _LENT_AHEAD = 26, 15


class Borrower:
    def __init__(self, work: LessonWork, readable: Readable, topic: Topic) -> None:
        self._work, self._readable, self._topic = work, readable, topic
        lesson = work.checker.step.id
        self._frames = [frame for frame in story_frames() if frame.home == lesson]
        self._unused = list(self._frames)
        # The first lessons' plots are too bare for a later class, and those far ahead cannot be read.
        steps = shipped_sequences()[0].steps
        ahead = steps[work.checker.step.index + _LENT_AHEAD :] if work.checker.step in steps else ()
        passed = {lesson, "las:2", *(step.id for step in (*steps[:_FIRST_LENT], *ahead))}
        others = [plot for plot in (*story_tales(), *story_plots()) if plot.home not in passed and not plot.is_open]
        self._near = topic.nearest(others, _LOOKED_AT) if topic.english else []

    def plots(self) -> list[Plot]:
        """Those nearest her topic whose words the class can read."""
        return list(islice((plot for plot in self._near if could_tell(plot, self._readable)), _KEPT))

    def unlocking(self, fit: float) -> list[str]:
        """The words that, taught first, would give a tale clearly nearer her topic than this fit."""
        tales = [plot for plot in self._near[:_KEPT] if plot.needs]
        for tale, own in zip(tales, self._topic.fits(tales), strict=True):
            hard = [word for word in tale.needs if not self._readable(word)]
            if 0 < len(hard) <= _MOST_NEEDED and own >= max(GOOD_FIT, fit + 0.1):
                work = replace(self._work, checker=self._work.checker.extended(words=hard))
                if tell_story(tale, work.waived() if self._frames else work, Random(0), {}):
                    return hard
        return []

    def tell(
        self, plot: Plot, rng: Random, given: Mapping[str, Actor], children: Sequence[Actor], length: int | None
    ) -> Telling | None:
        """By itself where it happens to do the lesson's work, and otherwise in a frame."""
        if telling := tell_story(plot, self._work, rng, given, length):
            return telling
        if not (tale := tell_story(plot, self._work.waived(), rng, given, 1)):
            return None
        in_tale = {actor.word for actor in tale.cast.values()} | plot.own_words
        frame = self.frame(rng, in_tale, [child for child in children if child.word not in in_tale])
        return frame and replace(tale, beats=framed(tale.told, frame))

    def frame(self, rng: Random, in_tale: Iterable[str], children: Sequence[Actor] = ()) -> Telling | None:
        """Each is given once, as two stories in one frame would be a third alike."""
        # The tale's people are passed as cast already, so that none of them is also its teller.
        taken = {f"tale {name}": Actor(name) for name in in_tale}
        for frame in rng.sample(self._unused, len(self._unused)):
            if telling := tell_story(frame, self._work, rng, taken | cast_children(frame, children), 1):
                self._unused.remove(frame)
                return telling
        return None


def framed(tale: Beats, frame: Telling) -> Beats:
    gap, beats = (Beat(""), [""]), []
    for beat, wordings in frame.told:
        beats += [gap, *tale, gap] if beat.template == TALE else [(beat, wordings)]
    return [(replace(beat, block=0), wordings) for beat, wordings in beats]
