"""Game time, at the 24 frames a second that players' clocks assume."""

from .errors import InputError

SECOND = 24
MINUTE = 60 * SECOND
LONGEST_GAME = 60 * MINUTE  # The ladders' limit.


def clock(frame: int) -> str:
    """Frame 6000 is 4:10."""
    return f"{frame // MINUTE}:{frame // SECOND % 60:02}"


def parse_time(text: str) -> int:
    """A frame number, or a game time such as 4:10."""
    match [part.strip() for part in text.split(":")]:
        case [frame] if frame.isdecimal() and len(frame) < 10:
            return int(frame)
        case [m, s] if m.isdecimal() and s.isdecimal() and len(m + s) < 8 and int(s) < 60:
            return int(m) * MINUTE + int(s) * SECOND
    raise InputError(f"{text!r} is neither a frame number nor a game time such as 4:10")
