"""Puts the viewer's markup, styles, scripts and data together."""

from __future__ import annotations

from base64 import b64encode
from html import escape
from importlib.resources import files
from os import PathLike
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

from ...game.errors import InputError
from .bundle import bundle

if TYPE_CHECKING:
    from ..trace import Trace

_SCRIPTS = ("data", "game", "dom", "map", "tree", "inspector", "timeline", "charts", "main")


def _asset(name: str) -> str:
    return files(__package__ or "").joinpath("assets", name).read_text("utf-8")


class Page:
    """Everything from the trace goes in as packed data, so no name can be read as markup."""

    def __init__(self, trace: Trace) -> None:
        sides = [side for side in (trace, trace.other) if side]
        data = "\n".join(
            f'<script type="text/plain" data-seat="{side.seat}">{b64encode(bundle(side)).decode()}'
            "</script>"
            for side in sides
        )
        self.html = Template(_asset("page.html")).substitute(
            style=_asset("style.css"),
            data=data,
            script="\n".join(_asset(f"{name}.js") for name in _SCRIPTS),
        )

    def save(self, path: str | PathLike[str], *, overwrite: bool = False) -> Path:
        path = Path(path)
        try:
            with path.open("w" if overwrite else "x", encoding="utf-8") as file:
                file.write(self.html)
        except FileExistsError:
            raise InputError(f"{path}: it exists already; choose another name") from None
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        return path

    def _repr_html_(self) -> str:
        return (
            f'<iframe srcdoc="{escape(self.html)}" sandbox="allow-scripts" allowfullscreen'
            ' title="Broodmind trace" style="width:100%;height:820px;border:0"></iframe>'
        )
