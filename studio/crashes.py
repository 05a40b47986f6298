"""What a crash may leave behind."""

import sys


def forbid_core_dumps() -> None:
    """A core dump would hold transcripts and the data key."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
