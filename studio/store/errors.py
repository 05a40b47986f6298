"""The store's errors that the window answers with more than a message."""

from models.errors import StudioError


class Locked(StudioError):
    """A passphrase or the recovery key is needed, or the one given is wrong."""


class NotSetUp(StudioError):
    """Pupil records have no key yet."""


class Damaged(StudioError):
    """The store, or a document in it, cannot be read."""


class NoKeyring(StudioError):
    """The login cannot keep a secret, so a passphrase must."""
