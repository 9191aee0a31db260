"""`broodmind map`."""

import math
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..output import JsonFlag, print_json, print_table

if TYPE_CHECKING:
    from ...game.terrain import Base, Terrain


def command(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="MAP",
            help="A shipped map, a frame-0 snapshot or a recording. Without it, list the maps.",
        ),
    ] = None,
    png: Annotated[Path | None, typer.Option(help="Draw the analysis to this file.")] = None,
    seed: Annotated[int, typer.Option(help="Varies a shipped map's coasts and rocks.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Analyse a map: bases, areas, chokepoints and blockers."""
    from ...engines.arena.maps import load_map
    from ...game.errors import InputError
    from ...game.terrain import Terrain

    if name is None:
        if png:
            raise InputError("--png needs a map to draw")
        return _list_maps(as_json)
    game_map = load_map(name, seed)
    frame = game_map.first_frame()
    began = perf_counter()
    terrain = Terrain(frame)
    elapsed = perf_counter() - began
    report = {"name": game_map.name, "hash": game_map.hash, **_describe(terrain)}
    report["analysis_ms"] = round(elapsed * 1000, 1)
    if png:
        from ..map_picture import save_picture

        save_picture(terrain, game_map.name if game_map.name.isascii() else Path(name).stem, png)
    if as_json:
        print_json(report)
    else:
        _print(report)


def _list_maps(as_json: bool) -> None:
    from ...engines.arena.maps.plans import PLANS

    maps = [
        {"name": name, "size": plan.size, "starts": len(plan.symmetry.value), "about": plan.about}
        for name, plan in PLANS.items()
    ]
    if as_json:
        return print_json({"maps": maps})
    rows = ((m["name"], "{}x{}".format(*m["size"]), m["starts"], m["about"]) for m in maps)
    print_table(("Map", "Tiles", "Starts", ""), rows)


def _describe(terrain: "Terrain") -> dict[str, Any]:
    return {
        "size": terrain.size,
        "bases": [_describe_base(terrain, base) for base in terrain.bases],
        "areas": [{"centre": area.centre, "tiles": area.tiles} for area in terrain.areas],
        "chokepoints": [
            {
                "centre": way.centre,
                "ends": way.ends,
                "width": way.width,
                "areas": [area.index for area in way.areas],
                "blockers": [each.id for each in way.blockers],
            }
            for way in terrain.chokepoints
        ],
        "blockers": [
            {"id": it.id, "type": it.kind.bwapi_name, "position": it.position, "amount": it.amount}
            for it in terrain.blockers
        ],
    }


def _describe_base(terrain: "Terrain", base: "Base") -> dict[str, Any]:
    natural = terrain.natural_of(base)
    distances = (terrain.distance(start.centre, base.centre) for start in terrain.starts)
    return {
        "tile": base.tile,
        "start": base.is_start,
        "island": base.is_island,
        "natural": natural.index if natural else None,
        "area": base.area.index,
        "patches": len(base.minerals),
        "minerals": sum(patch.amount for patch in base.minerals),
        "geysers": len(base.geysers),
        "blockers": [each.id for each in base.blockers],
        "distance_from_starts": [round(far) if far < math.inf else None for far in distances],
    }


def _print(report: dict[str, Any]) -> None:
    bases, ways = report["bases"], report["chokepoints"]
    print(
        f"{report['name']}: {report['size'][0]}x{report['size'][1]} tiles, {len(bases)} bases, "
        f"{len(report['areas'])} areas, {len(ways)} chokepoints, "
        f"{len(report['blockers'])} blockers; analysed in {report['analysis_ms']:.0f} ms"
    )
    naturals = {base["natural"]: f"natural of {at}" for at, base in enumerate(bases)}
    rows = []
    for at, base in enumerate(bases):
        roles = [role for role in ("start", "island") if base[role]] + [naturals.get(at)]
        role = ", ".join(filter(None, [*roles, base["blockers"] and "blocked"]))
        far = " ".join("-" if far is None else str(far) for far in base["distance_from_starts"])
        rows.append((at, base["tile"], role, base["area"], base["patches"], base["geysers"], far))
    print_table(("#", "Tile", "Role", "Area", "Patches", "Gas", "From starts"), rows, "Bases")
    rows = [
        (
            at,
            way["centre"],
            way["width"],
            "{} - {}".format(*way["areas"]),
            len(way["blockers"]) or "",
        )
        for at, way in enumerate(ways)
    ]
    if rows:
        print_table(("#", "Centre", "Width", "Areas", "Blockers"), rows, "Chokepoints (pixels)")
