"""Drawing over the game's picture. A shape lasts one frame."""

from .controls import add_string
from .frame import Frame
from .geometry import Point
from .ids import Id

_STRINGS_KEPT_FOR_CHAT = 100
_ORIGIN = (0, 0)


class Colour(Id):
    """Indices into the game's palette."""

    BLACK = 0
    BROWN = 19
    GREY = 74
    RED = 111
    GREEN = 117
    CYAN = 128
    YELLOW = 135
    TEAL = 159
    PURPLE = 164
    BLUE = 165
    ORANGE = 156
    WHITE = 255


class Shape(Id):
    TEXT = 1
    BOX = 2
    TRIANGLE = 3
    CIRCLE = 4
    ELLIPSE = 5
    DOT = 6
    LINE = 7


class Canvas:
    """Draws in map pixels, or in screen pixels. Shapes beyond BWAPI's 20,000 are left out."""

    def __init__(self, frame: Frame, *, on_screen: bool = False) -> None:
        self._frame = frame
        self._shapes = frame.data["shapes"]
        self._coordinates = 1 if on_screen else 2

    def text(self, at: Point, text: str, size: int = 1) -> None:
        """Sizes run from 0 to 3."""
        data = self._frame.data
        if data["stringCount"] < len(data["strings"]) - _STRINGS_KEPT_FOR_CHAT:
            self._add(Shape.TEXT, at, extras=(add_string(self._frame, text), size))

    def dot(self, at: Point, colour: int) -> None:
        self._add(Shape.DOT, at, colour=colour)

    def line(self, start: Point, end: Point, colour: int) -> None:
        self._add(Shape.LINE, start, end, colour=colour)

    def box(self, top_left: Point, bottom_right: Point, colour: int, solid: bool = False) -> None:
        self._add(Shape.BOX, top_left, bottom_right, colour=colour, solid=solid)

    def triangle(self, a: Point, b: Point, c: Point, colour: int, solid: bool = False) -> None:
        self._add(Shape.TRIANGLE, a, b, c, colour, solid)

    def circle(self, centre: Point, radius: int, colour: int, solid: bool = False) -> None:
        self._add(Shape.CIRCLE, centre, _ORIGIN, (radius, 0), colour, solid)

    def ellipse(self, centre: Point, radii: Point, colour: int, solid: bool = False) -> None:
        self._add(Shape.ELLIPSE, centre, _ORIGIN, radii, colour, solid)

    def _add(
        self,
        shape: Shape,
        first: Point,
        second: Point = _ORIGIN,
        extras: tuple[int, int] = _ORIGIN,
        colour: int = 0,
        solid: bool = False,
    ) -> None:
        count = int(self._frame.data["shapeCount"])
        if count < len(self._shapes):
            self._shapes[count] = (
                shape,
                self._coordinates,
                *first,
                *second,
                *extras,
                colour,
                solid,
            )
            self._frame.data["shapeCount"] = count + 1
