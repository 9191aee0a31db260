"""A match's starting position: these units here, with these upgrades."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from ...game.errors import InputError
from ...game.geometry import Point, Tile, centre_of
from ...game.names import RACE_NAMES, TECH_NAMES, UNIT_SPELLINGS, UPGRADE_NAMES, Names
from ...game.types import Race, TechType, UnitType, UpgradeType
from .kernel.ids import MAX_UNITS, NEUTRAL
from .maps import GameMap

U = UnitType
SELF, ENEMY = 0, 1

_NEUTRALS = {"mineral field": U.MINERAL_FIELD, "mineral": U.MINERAL_FIELD}
_NEUTRALS |= {"vespene geyser": U.VESPENE_GEYSER, "geyser": U.VESPENE_GEYSER}
_NEUTRALS |= {"dark swarm": U.DARK_SWARM, "disruption web": U.DISRUPTION_WEB}
_SPELLINGS = UNIT_SPELLINGS | _NEUTRALS
_KINDS = Names("unit", {f"{name}s": kind for name, kind in _SPELLINGS.items()} | _SPELLINGS)
_STATES = Names("state", {name: name for name in ("sieged", "burrowed", "cloaked", "lifted")})
_BORN_OF_OTHERS = (U.EGG, U.LURKER_EGG, U.COCOON, U.SCARAB, U.INTERCEPTOR, U.NUCLEAR_MISSILE)
_MOST_AMMO = {U.VULTURE: 3, U.REAVER: 10, U.CARRIER: 8, U.NUCLEAR_SILO: 1}
_USUAL_AMMO = {U.VULTURE: 3, U.REAVER: 5, U.CARRIER: 4}
_MOST_MONEY = 1_000_000


@dataclass(frozen=True)
class Group:
    """Units of one type round one point. `Scenario.add` says what the fields mean."""

    seat: int
    kind: UnitType
    at: Point
    near: int | None
    count: int
    hp: int | None
    shields: int | None
    energy: int | None
    state: str | None
    ammo: int
    resources: int
    cargo: tuple[UnitType, ...]


@dataclass
class Side:
    race: Race | None = None
    start: int | None = None
    minerals: int = 50
    gas: int = 0
    upgrades: dict[UpgradeType, int] = field(default_factory=dict)
    techs: list[TechType] = field(default_factory=list)


def _within(name: str, value: int | None, low: int, high: int) -> None:
    if value is not None and not low <= value <= high:
        raise InputError(f"{name} must be from {low} to {high}, not {value}")


def _kind(kind: UnitType | str) -> UnitType:
    return _KINDS[kind] if isinstance(kind, str) else kind


def _can_be(kind: UnitType, state: str) -> bool:
    return {
        "sieged": kind in (U.SIEGE_TANK, U.SIEGED_TANK),
        "burrowed": kind.can_burrow or kind is U.SPIDER_MINE,
        "cloaked": kind.can_cloak or kind.always_cloaked,
        "lifted": kind.can_lift,
    }[state]


@dataclass
class Scenario:
    """Seats are 0 (`SELF`) and 1 (`ENEMY`), and 2 owns what is neutral. Types may be named.

    ```python
    Scenario().add(0, "lurker", (900, 900), state="burrowed").add(1, "marine", (1200, 900), count=6)
    ```
    """

    map: GameMap | str | Path | None = None
    """Used unless the arena is given one. The default is `flat`."""
    starting_units: bool = False
    """Without them, a side loses with its last unit rather than its last building."""
    sides: tuple[Side, Side] = field(default_factory=lambda: (Side(), Side()))
    groups: list[Group] = field(default_factory=list)
    source: str = "the scenario"

    def add(
        self,
        seat: int,
        kind: UnitType | str,
        at: Point | None = None,
        *,
        tile: Tile | None = None,
        near: int | None = None,
        count: int = 1,
        hp: int | None = None,
        shields: int | None = None,
        energy: int | None = None,
        state: str | None = None,
        ammo: int | None = None,
        resources: int | None = None,
        cargo: Iterable[UnitType | str] = (),
    ) -> Self:
        """Finished units, in a block round the pixel `at` or with their top left on `tile`.

        With `near`, a seat, the place counts from that seat's start location. `state` is sieged,
        burrowed, cloaked or lifted. `ammo` is larvae, mines, scarabs, interceptors or a nuke.
        """
        kind, state = _kind(kind), state and _STATES[state]
        if kind in _BORN_OF_OTHERS:
            raise InputError(f"a {kind} cannot stand alone: place what makes it")
        if (at is None) == (tile is None) and (at is not None or near is None):
            raise InputError(f"give the {kind} one place: either `at` or `tile`")
        if state and not _can_be(kind, state):
            raise InputError(f"a {kind} cannot be {state}")
        is_resource = kind.is_mineral or kind is U.VESPENE_GEYSER
        _within("the seat", seat, 0, NEUTRAL)
        _within("near", near, 0, 1)
        _within("count", count, 1, MAX_UNITS)
        _within(f"a {kind}'s hp", hp, 1, kind.max_hp)
        _within(f"a {kind}'s shields", shields, 0, kind.max_shields)
        _within(f"a {kind}'s energy", energy, 0, kind.max_energy and kind.max_energy + 50)
        _within(f"a {kind}'s ammo", ammo, 0, 3 if kind.makes_larvae else _MOST_AMMO.get(kind, 0))
        _within(f"a {kind}'s resources", resources, 0, 65535 * (is_resource or kind.is_refinery))
        if resources is None:
            resources = 1500 if kind.is_mineral else 5000 * (is_resource or kind.is_refinery)
        kind = U.SIEGED_TANK if state == "sieged" else kind
        self.groups.append(
            Group(
                NEUTRAL if is_resource or kind.is_spell else seat,
                kind,
                at or (centre_of(kind, tile) if tile else (0, 0)),
                near,
                count,
                hp,
                shields,
                energy,
                state,
                _USUAL_AMMO.get(kind, 0) if ammo is None else ammo,
                resources,
                tuple(map(_kind, cargo)),
            )
        )
        return self

    def give(
        self,
        seat: int,
        *,
        race: Race | str | None = None,
        start: int | None = None,
        minerals: int | None = None,
        gas: int | None = None,
        upgrades: Mapping[UpgradeType | str, int] | Iterable[UpgradeType | str] = (),
        techs: Iterable[TechType | str] = (),
    ) -> Self:
        """What a side has besides units. `start` numbers the map's start locations from 0."""
        _within("the seat", seat, 0, 1)
        _within("minerals", minerals, 0, _MOST_MONEY)
        _within("gas", gas, 0, _MOST_MONEY)
        side = self.sides[seat]
        side.race = RACE_NAMES[race] if isinstance(race, str) else race or side.race
        side.start = side.start if start is None else start
        side.minerals = side.minerals if minerals is None else minerals
        side.gas = side.gas if gas is None else gas
        levels = upgrades if isinstance(upgrades, Mapping) else dict.fromkeys(upgrades, 1)
        for name, level in levels.items():
            upgrade = UPGRADE_NAMES[name] if isinstance(name, str) else name
            _within(f"the level of {upgrade}", level, 0, len(upgrade.minerals))
            side.upgrades[upgrade] = level
        side.techs += [TECH_NAMES[tech] if isinstance(tech, str) else tech for tech in techs]
        return self

    def race(self, seat: int) -> Race | None:
        """The one given, or else that of the side's first unit."""
        first = next((group.kind.race for group in self.groups if group.seat == seat), None)
        return self.sides[seat].race or first
