"""The picture that `broodmind hierarchy --png` draws."""

import warnings
from io import BytesIO
from pathlib import Path

from matplotlib.figure import Figure

from ..agents.hierarchy_files.outline import Outline, link_words
from ..game.errors import InputError

MOST_ROLES = 150


def save_picture(title: str, roles: Outline, path: Path) -> None:
    """Reports flow from right to left."""
    if len(roles) > MOST_ROLES:
        raise InputError(f"{path}: a picture holds at most {MOST_ROLES} roles")
    rows = _rows(roles)
    height, width = max(rows.values()) + 1, max(role["depth"] for role in roles) + 2
    figure = Figure((min(2.3 * width, 40), 0.32 * height + 0.7), dpi=100, layout="constrained")
    axes = figure.add_subplot(xlim=(-1.5, width - 1.4), ylim=(height, -1))
    axes.set_axis_off()
    axes.set_title(title, parse_math=False)

    def box(x: float, y: float, text: str, colour: str, dashed: bool = False) -> None:
        frame = {"boxstyle": "round", "fc": colour, "ls": "--" if dashed else "-"}
        axes.text(x, y, text[:32], ha="center", va="center", size=9, bbox=frame, parse_math=False)

    if None in rows:
        box(-1, rows[None], "store", "#ffe9a8")
    for role in roles:
        x, y = role["depth"], rows[role["name"]]
        if role["parent"] or role["manager"]:
            above = rows[role["parent"]]
            axes.plot([x - 1, x - 0.6, x - 0.6, x], [above, above, y, y], color="grey", lw=1)
        axes.text(x - 0.58, y - 0.12, link_words(role["link"]), size=7, color="#b02a20")
        box(x, y, role["name"], "#cfe3ff" if role["manager"] else "white", role["spawned"])
    picture = BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        figure.savefig(picture, format="png")
    try:
        with path.open("xb") as file:
            file.write(picture.getvalue())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def _rows(roles: Outline) -> dict[str | None, float]:
    """Each leaf has its own row, and a parent is in the middle of its children's."""
    parents = {role["parent"] for role in roles}
    leaves = [role["name"] for role in roles if role["name"] not in parents]
    rows: dict[str | None, float] = {name: at for at, name in enumerate(leaves)}
    linked = [role for role in roles if role["parent"] or role["manager"]]
    for name in (*(role["name"] for role in reversed(roles)), None):
        if below := [rows[role["name"]] for role in linked if role["parent"] == name]:
            rows[name] = (min(below) + max(below)) / 2
    return rows
