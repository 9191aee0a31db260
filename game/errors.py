"""The errors that users see as one plain message."""


class BroodmindError(Exception):
    """Something went wrong that is no bug of ours, and the message says what."""


class InputError(BroodmindError):
    """A file, name or option is wrong. The message names the place and the cause."""


class EngineError(BroodmindError):
    """The game cannot be joined, or has gone away."""
