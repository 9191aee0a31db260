"""Commands to the game itself, and not to a unit. Ladders refuse most of them."""

from .frame import Frame
from .ids import Id


class Control(Id):
    NONE = 0
    SET_SCREEN_POSITION = 1
    PING_MINIMAP = 2
    ENABLE_FLAG = 3
    PRINTF = 4
    SEND_TEXT = 5
    PAUSE_GAME = 6
    RESUME_GAME = 7
    LEAVE_GAME = 8
    RESTART_GAME = 9
    SET_LOCAL_SPEED = 10
    SET_LAT_COM = 11
    SET_GUI = 12
    SET_FRAME_SKIP = 13
    SET_MAP = 14
    SET_ALLIES = 15
    SET_VISION = 16
    SET_COMMAND_OPTIMIZER_LEVEL = 17
    SET_REVEAL_ALL = 18


def send_control(frame: Frame, control: Control, first: int = 0, second: int = 0) -> None:
    _append(frame, "commands", "commandCount", (control, first, second))


def controls_sent(frame: Frame) -> list[tuple[int, int, int]]:
    """This frame's (`Control`, first, second), for an engine to read."""
    return frame.data["commands"][: int(frame.data["commandCount"])].tolist()


def say(frame: Frame, text: str, *, allies_only: bool = False) -> None:
    """Chat to the other players."""
    send_control(frame, Control.SEND_TEXT, add_string(frame, text), allies_only)


def show_message(frame: Frame, text: str) -> None:
    """A line on our own screen only."""
    send_control(frame, Control.PRINTF, add_string(frame, text))


def add_string(frame: Frame, text: str) -> int:
    """Store text, cut to BWAPI's 1,023 bytes, and return the index by which to name it."""
    room = frame.data["strings"].itemsize - 1
    encoded = text.encode("cp949", "replace")[:room].decode("cp949", "ignore").encode("cp949")
    return _append(frame, "strings", "stringCount", encoded)


def _append(frame: Frame, rows: str, counter: str, row: object) -> int:
    index = int(frame.data[counter])
    if index == len(frame.data[rows]):
        raise OverflowError(f"more than {index} {rows} in one frame")
    frame.data[rows][index] = row
    frame.data[counter] = index + 1
    return index
