"""The errors that a teacher is shown."""


class StudioError(Exception):
    """Something the user can act on. The message is one sentence that names the cause."""


class Stopped(Exception):
    """The user pressed Stop. Whatever was already delivered stands."""
