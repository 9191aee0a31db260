"""The picture that `broodmind map --png` draws."""

import warnings
from io import BytesIO
from pathlib import Path

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle

from ..game.errors import InputError
from ..game.geometry import TILE, Point
from ..game.terrain import Terrain
from ..game.terrain.bases import DEPOT
from ..game.terrain.grids import by_cell
from ..game.types import UnitType

MAKER = "Broodmind"
BOXES = {
    "start": "#ffffff", "natural": "#ffe27a", "base": "#c9c9c9", "island": "#d9a6ff",
    "minerals": "#33d6ff", "gas": "#2fd14f", "blocker": "#ff3b30",
}  # fmt: skip
LINES = {"chokepoint": "#ffffff", "shut": "#ff9500", "way between starts": "#14141a"}


def save_picture(terrain: Terrain, title: str, path: Path) -> None:
    """Replaces an earlier picture of ours, and no other file."""
    width, height = terrain.size
    figure = Figure((10, min(20, 10 * height / width) + 0.8), dpi=110, layout="constrained")
    axes = figure.add_subplot()
    axes.set_title(title, parse_math=False)
    _draw_ground(axes, terrain)
    _draw_ways(axes, terrain)
    _draw_things(axes, terrain)
    keys = [Patch(fc=colour, ec="black", label=name) for name, colour in BOXES.items()]
    keys += [Line2D([], [], color=colour, lw=3, label=name) for name, colour in LINES.items()]
    figure.legend(handles=keys, loc="outside lower center", ncols=5, facecolor="#a8a8b0")
    picture = BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # The font has no Korean.
        figure.savefig(picture, format="png", metadata={"Software": MAKER})
    try:
        if path.exists() and not _is_ours(path):
            raise InputError(f"{path}: exists already, and is not a picture that Broodmind drew")
        path.write_bytes(picture.getvalue())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return b"tEXtSoftware\0" + MAKER.encode() in file.read(256)


def _draw_ground(axes: Axes, terrain: Terrain) -> None:
    """Each area has its colour. Higher ground is lighter, and unbuildable ground duller."""
    colours = np.asarray(colormaps["tab20"](terrain.area_grid * 7 % 20))[..., :3] * 0.6 + 0.3
    colours[terrain.area_grid < 0] = 0.4
    light = (0.68 + 0.14 * np.clip(terrain.height // 2, 0, 2)) * np.where(terrain.buildable, 1, 0.9)
    picture = by_cell(colours * light[..., None])
    picture[~terrain.walkable] = 0.08
    axes.imshow(picture.transpose(1, 0, 2), extent=(0, terrain.size[0], terrain.size[1], 0))


def _draw_ways(axes: Axes, terrain: Terrain) -> None:
    for way in terrain.chokepoints:
        colour = LINES["shut" if way.blockers else "chokepoint"]
        axes.plot(*np.transpose(way.ends) / TILE, color=colour, lw=2.5)
    for other in terrain.starts[1:]:
        if path := terrain.path(terrain.starts[0].centre, other.centre):
            axes.plot(*np.transpose(path) / TILE, color=LINES["way between starts"], lw=1)


def _draw_things(axes: Axes, terrain: Terrain) -> None:
    def box(kind: UnitType, at: Point, colour: str) -> None:
        width, height = kind.tile_width, kind.tile_height
        corner = at[0] / TILE - width / 2, at[1] / TILE - height / 2
        axes.add_patch(Rectangle(corner, width, height, fc=BOXES[colour], ec="k", lw=0.4, zorder=3))

    naturals = [terrain.natural_of(start) for start in terrain.starts]
    for base in terrain.bases:
        role = "natural" if base in naturals else "island" if base.is_island else "base"
        box(DEPOT, base.centre, "start" if base.is_start else role)
        x, y = base.centre
        axes.text(x / TILE, y / TILE, str(base.index), ha="center", va="center", size=8, zorder=4)
        for resource in base.minerals + base.geysers:
            box(resource.kind, resource.position, "minerals" if resource.kind.is_mineral else "gas")
    for blocker in terrain.blockers:
        box(blocker.kind, blocker.position, "blocker")
