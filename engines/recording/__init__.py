"""One player's view of one game, in a file. The format is in docs/engines.md."""

from .reader import RecordingEngine
from .writer import Recorder

__all__ = ["Recorder", "RecordingEngine"]
