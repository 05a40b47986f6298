"""Stories from beyond a lesson's own plots: a tale on her topic, in a frame that does the lesson's work."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

from models.writing.casting import Beats, Readable, Telling, cast_children, could_tell
from models.writing.plots import TALE, Beat, Plot, story_frames, story_plots, story_tales
from models.writing.roles import Actor
from models.writing.story_casting import LessonWork, tell_story
from models.writing.topics import GOOD_FIT, Topic

_LOOKED_AT, _KEPT = 80, 12
_MOST_NEEDED = 3


class Borrower:
    def __init__(self, work: LessonWork, readable: Readable, topic: Topic) -> None:
        self._work, self._readable, self._topic = work, readable, topic
        lesson = work.checker.step.id
        self._frames = [frame for frame in story_frames() if frame.home == lesson]
        others = [plot for plot in (*story_tales(), *story_plots()) if plot.home != lesson and not plot.is_open]
        self._near = topic.nearest(others, _LOOKED_AT) if topic.english else []

    def plots(self) -> list[Plot]:
        """Those nearest her topic whose words the class can read."""
        return [plot for plot in self._near if could_tell(plot, self._readable)][:_KEPT]

    def unlocking(self, fit: float) -> list[str]:
        """The words that, taught first, would give a tale clearly nearer her topic than this fit."""
        tales = [plot for plot in self._near[:_KEPT] if plot.needs]
        for tale, own in zip(tales, self._topic.fits(tales), strict=True):
            hard = [word for word in tale.needs if not self._readable(word)]
            if 0 < len(hard) <= _MOST_NEEDED and own >= max(GOOD_FIT, fit + 0.1):
                work = replace(self._work, checker=self._work.checker.extended(words=hard))
                if self.tell(tale, work, Random(0), {}, []):
                    return hard
        return []

    def tell(
        self,
        plot: Plot,
        work: LessonWork,
        rng: Random,
        given: Mapping[str, Actor],
        children: Sequence[Actor],
        length: int | None = None,
    ) -> Telling | None:
        """By itself where it happens to do the lesson's work, and otherwise in a frame."""
        if telling := tell_story(plot, work, rng, given, length):
            return telling
        if not (tale := tell_story(plot, work.waived(), rng, given, 1)):
            return None
        spare = [child for child in children if child not in tale.cast.values()]
        frame = self.frame(rng, tale.cast.values(), spare)
        return frame and replace(tale, beats=framed(tale.told, frame))

    def frame(self, rng: Random, in_tale: Iterable[Actor], children: Sequence[Actor] = ()) -> Telling | None:
        # The tale's people are passed as cast already, so that none of them is also its teller.
        taken = {f"tale {actor.word}": actor for actor in in_tale}
        frames = rng.sample(self._frames, len(self._frames))
        told = (tell_story(frame, self._work, rng, taken | cast_children(frame, children), 1) for frame in frames)
        return next(filter(None, told), None)


def framed(tale: Beats, frame: Telling) -> Beats:
    gap, beats = (Beat(""), [""]), []
    for beat, wordings in frame.told:
        beats += [gap, *tale, gap] if beat.template == TALE else [(beat, wordings)]
    return [(replace(beat, block=0), wordings) for beat, wordings in beats]
