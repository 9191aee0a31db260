"""The verbs that spend money. A line gets only what the lines above it will not need."""

from __future__ import annotations

from collections.abc import Mapping
from math import dist
from typing import Unpack

from ..game.clock import MINUTE
from ..game.economy.pace import TYPICAL
from ..game.items import MERGED, MORPHS_FROM_UNIT, Item, item, value
from ..game.roles import FIGHTS
from ..game.tech_tree import TECH_TREE
from ..game.terrain import Base
from ..game.types import UnitType
from ..managers.macro.planner import Planner
from ..managers.messages import ProductionGoal
from .amounts import Amount, amount_of, time_of
from .conditions import Thing, item_for, words, worker_places
from .line import Line, When
from .recipes import word

MAIN, NATURAL, FRONT, MINERALS, HIDDEN = "main", "natural", "front", "minerals", "hidden"
WALL, RAMP, PROXY, OUTLYING = "wall", "ramp", "proxy", "outlying"
ENEMY_NATURAL, ENEMY_MAIN = "enemy natural", "enemy main"
_PLACES = MAIN, NATURAL, FRONT, MINERALS, HIDDEN, WALL, RAMP, PROXY, ENEMY_NATURAL, ENEMY_MAIN
_DEFENDED = FRONT, MINERALS, MAIN, NATURAL, WALL, RAMP, OUTLYING

NO_LIMIT = 400
_PRICE_OF_A_LARVA = 85
"""The minerals that a usual Zerg unit takes, with its supply."""
_HATCHERIES_FOR_DRONES = 4
"""So many are built ahead of the income, which their drones then bring."""
_NOTICE = 1200
"""Frames before its first step at which a line with a `by` begins to book money."""
_MIX_AHEAD = 14
"""Units of a mix that are asked for at a time."""
_MORPHS_AHEAD = 3
_FEWEST_PATCHES = 4
"""With fewer, a base is mined out."""


@word
def get(
    thing: Thing,
    number: Amount | int = 1,
    *,
    at: str | None = None,
    by: Amount | str | None = None,
    **conditions: Unpack[When],
) -> Line:
    """Have so many, or that level of an upgrade, with whatever it needs. Losses are replaced.

    With `by` it is finished by then, and started no sooner than that takes.
    """
    wanted, count = _item_and_count(thing, number)
    deadline = None if by is None else time_of(by)
    _check_place(at, _PLACES)

    def act(me: Planner) -> bool:
        return _want(me, ProductionGoal(wanted, count(me), at), deadline)

    name = f"get {words(number if wanted.unit else 1, [wanted])}{_details(at, deadline)}"
    return Line(name, act, [wanted], spends=by is None, **conditions)


@word
def once(
    kind: UnitType, number: Amount | int = 1, *, at: str | None = None, **conditions: Unpack[When]
) -> Line:
    """Make so many in the whole game. Losses are not replaced."""
    wanted, count = _item_and_count(kind, number)
    _check_place(at, _PLACES)

    def act(me: Planner) -> bool:
        lost = me.model.senses.deaths[kind] if wanted.unit else 0
        return _want(me, ProductionGoal(wanted, count(me) - lost, at))

    name = f"once {words(number, [kind])}{_details(at, None)}"
    return Line(name, act, [wanted], spends=True, **conditions)


@word
def pump(kind: UnitType, upto: Amount | int | None = None, **conditions: Unpack[When]) -> Line:
    """Make them without a pause. Workers stop at what our bases can use."""
    wanted, limit = _trainable(kind), amount_of(NO_LIMIT if upto is None else upto)

    def act(me: Planner) -> bool:
        total = limit(me)
        if kind.is_worker:
            ahead = me.workers_ahead * me.last_agenda.expanding
            total = min(total, worker_places(me) + 1 + ahead, me.most_workers)
        elif not me.our_bases.can_leave_home(kind):
            return False
        elif upto is None:
            me.agenda.army.append(kind)
        return _want(me, ProductionGoal(wanted, total))

    name = f"pump {kind}" + ("" if upto is None else f" up to {upto}")
    return Line(name, act, [wanted], spends=True, **conditions)


@word
def mix(shares: Mapping[UnitType, float], **conditions: Unpack[When]) -> Line:
    """Make these without a pause, in this proportion by number."""
    items = [_trainable(kind) for kind in shares]
    if not (shares and all(share > 0 for share in shares.values())):
        raise ValueError("a mix gives each unit a share above 0, like {DRAGOON: 2, ZEALOT: 1}")

    def act(me: Planner) -> bool:
        census, agenda = me.census, me.agenda
        kinds = [kind for kind in shares if me.our_bases.can_leave_home(kind)] or list(shares)
        agenda.army += kinds
        counts = {kind: census.total(kind) for kind in kinds}
        ready = [kind for kind in kinds if _can_make(me, kind)]
        for kind in kinds:
            if kind not in ready:
                _want(me, ProductionGoal(item(kind), counts[kind] + 1))
        for _ in range(_MIX_AHEAD if ready else 0):
            kind = min(ready, key=lambda kind: (counts[kind] + 0.5) / shares[kind])
            counts[kind] += 2 if kind.twins else 1
            _want(me, ProductionGoal(item(kind), counts[kind]))
        return True

    name = "mix " + ", ".join(f"{share:g} {kind}" for kind, share in shares.items())
    return Line(name, act, items, spends=True, **conditions)


@word
def expand(to: int | None = None, **conditions: Unpack[When]) -> Line:
    """Mine from so many bases, replacing any that is lost or mined out.

    With no number, take another whenever workers made ahead would fill the bases that we have.
    A hall that can fly is built at home while the way out is barred.
    """
    if to is not None:
        amount_of(to)

    def act(me: Planner) -> bool:
        our_bases, census, basics = me.our_bases, me.census, me.model.basics
        if census.total(basics.depot) > census.started(basics.depot):
            me.agenda.expanding = True
            return False
        to_float = basics.depot.can_lift * (census.started(basics.depot) - len(our_bases.depots))
        me.agenda.expanding |= to_float > 0
        if to is None:
            full = census.total(basics.worker) + me.workers_ahead >= worker_places(me)
            wanted = full and not to_float
        else:
            wanted = len(mining_bases(me)) + to_float < to
        by_air = census.can_carry(basics.transport)
        if not (wanted and our_bases.next_expansion(me.store, by_air)):
            return False
        me.agenda.expanding = True
        shut_in = basics.depot.can_lift and basics.depot in me.stalled
        total = census.total(basics.depot) + 1
        return me.agenda.want(
            ProductionGoal(item(basics.depot), total, "float" if shut_in else None)
        )

    return Line("expand" + (f" to {to} bases" if to else ""), act, spends=True, **conditions)


@word
def fortify(
    kind: UnitType,
    number: Amount | int = 1,
    *,
    at: str = FRONT,
    by: Amount | str | None = None,
    **conditions: Unpack[When],
) -> Line:
    """Have so many static defences at a place, with the pylon or creep colony that each needs.

    `MINERALS` means every base's mineral line, and `OUTLYING` those beyond the natural.
    """
    wanted, count = item_for(kind), amount_of(number)
    deadline = None if by is None else time_of(by)
    _check_place(at, _DEFENDED)
    where = {MAIN: MINERALS, NATURAL: FRONT, OUTLYING: MINERALS}.get(at, at)

    def act(me: Planner) -> bool:
        if (each := count(me)) <= 0:
            return False
        for base in _bases_at(me, at):
            if (missing := each - me.our_bases.count_at(base, kind)) > 0:
                return _fortify(me, wanted, missing, base, where, deadline)
        return False

    name = f"fortify with {words(number, [kind])}{_details(at, deadline)}"
    return Line(name, act, [wanted], spends=by is None, **conditions)


@word
def take_gas(workers_each: int = 1, **conditions: Unpack[When]) -> Line:
    """Build on every free geyser, once we have so many workers for each refinery."""

    def act(me: Planner) -> bool:
        basics, total = me.model.basics, me.census.total
        wanted = total(basics.refinery) + 1
        if total(basics.worker) < workers_each * wanted or not me.our_bases.free_geysers():
            return False
        return me.agenda.want(ProductionGoal(item(basics.refinery), wanted))

    return Line(f"take gas with {workers_each} workers each", act, spends=True, **conditions)


@word
def add_producers(most: int = 14, **conditions: Unpack[When]) -> Line:
    """Add a building for the units that are pumped or mixed, while all of them are busy."""

    def act(me: Planner) -> bool:
        census, added = me.census, False
        for maker in dict.fromkeys(map(_producer_of, me.last_agenda.army)):
            have, unfinished = census.total(maker), census.total(maker) - census.done(maker)
            rich = unfinished <= me.ledger.banked_minerals // me.floating
            if 0 < have < most and rich and _are_all_busy(me, maker) and _can_feed(me, maker):
                where = MAIN if maker.is_depot else None
                added |= me.agenda.want(ProductionGoal(item(maker), have + 1, where))
        return added

    return Line("add producers", act, spends=True, **conditions)


@word
def cancel(kind: UnitType, keep: int = 0, **conditions: Unpack[When]) -> Line:
    """Give up unfinished buildings beyond `keep`. No line below asks for more, nor the opening."""
    wanted = item_for(kind)
    amount_of(keep)

    def act(me: Planner) -> bool:
        me.agenda.most.setdefault(kind, keep)
        me.agenda.notes.setdefault(str(kind), me.explain())
        return True

    return Line(f"cancel {kind}" + (f" beyond {keep}" if keep else ""), act, [wanted], **conditions)


def mining_bases(me: Planner) -> list[Base]:
    """Returns our bases that are not mined out, unfinished ones included."""
    our_bases = me.our_bases
    return [
        base
        for base in our_bases.depots
        if our_bases.patches(base, me.store) >= min(_FEWEST_PATCHES, len(base.minerals) or 1)
    ]


def _item_and_count(thing: Thing, number: Amount | int) -> tuple[Item, Amount]:
    if isinstance(thing, UnitType):
        return item_for(thing), amount_of(number)
    if isinstance(number, Amount):
        raise TypeError(f"the level of {thing} must be a plain number")
    return item_for(thing, number), amount_of(1)


def _trainable(kind: UnitType) -> Item:
    wanted = item_for(kind)
    if not wanted.unit or wanted.unit.is_building:
        raise ValueError(f"{kind} is no unit; use get for it")
    return wanted


def _check_place(place: str | None, places: tuple[str, ...]) -> None:
    if place is not None and place not in places:
        names = ", ".join(each.upper().replace(" ", "_") for each in places)
        raise ValueError(f"{place!r} is no place for it; choose from {names}")


def _details(place: str | None, deadline: Amount | None) -> str:
    return (f" at {place}" if place else "") + (f" by {deadline}" if deadline else "")


def _can_make(me: Planner, kind: UnitType) -> bool:
    needs = (need for need in me.agenda.lacking(item(kind)) if need.unit is not kind.maker)
    return not any(needs) and all(me.census.done(n) for n in kind.requires if n.is_building)


def _want(me: Planner, goal: ProductionGoal, deadline: Amount | None = None) -> bool:
    """Adds a goal to the agenda, with the units that it is made out of."""
    census, agenda, unit = me.census, me.agenda, goal.item.unit
    if (missing := goal.total - census.count(goal.item)) <= 0:
        return False
    if unit and unit in MERGED:
        return agenda.want(ProductionGoal(item(goal.item.maker), min(2 * missing, NO_LIMIT)))
    starts: list[int] = []
    if deadline:
        *starts, last = _latest_starts(me, goal.item, deadline(me))
        if min([*starts, last]) > me.now + _NOTICE:
            return False
        goal = goal._replace(not_before=last)
    added = agenda.want(goal, starts)
    if added and unit and unit in MORPHS_FROM_UNIT:
        agenda.want(ProductionGoal(item(goal.item.maker), min(missing, _MORPHS_AHEAD)))
    return added


def _latest_starts(me: Planner, wanted: Item, deadline: int) -> list[int]:
    """Returns the last frames to start each prerequisite that we lack, and then the item."""
    chain = [*me.agenda.lacking(wanted), wanted]
    starts: dict[Item, int] = {}
    for step in reversed(chain):
        needed = min((starts[e] for e in starts if TECH_TREE.has_edge(step, e)), default=deadline)
        starts[step] = needed - step.frames - me.insurance_margin * step.maker.is_worker
    return [starts[step] if starts[step] > me.now else 0 for step in chain]


def _bases_at(me: Planner, place: str) -> list[Base]:
    our_bases = me.our_bases
    if place in (MINERALS, OUTLYING):
        near = (our_bases.main, our_bases.natural) if place == OUTLYING else ()
        return [base for base in our_bases.working_bases() if base not in near]
    if place in (NATURAL, WALL) and not our_bases.natural_is_behind:
        return [our_bases.natural] if our_bases.natural else []
    return [our_bases.front_base if place == FRONT else our_bases.main]


def _fortify(
    me: Planner, wanted: Item, missing: int, base: Base, where: str, deadline: Amount | None
) -> bool:
    kind, census, our_bases = wanted.unit, me.census, me.our_bases
    assert kind
    if kind.needs_creep and base not in our_bases.working_bases():
        return False
    site = our_bases.choke(base) if where != MINERALS else base.centre
    foes = (u for u in me.store.visible.values() if dist(u.position, site) < me.attacked_within)
    cover = our_bases.finished_at(base, kind) * wanted.maker.is_worker
    doomed = sum(value(u.kind) for u in foes if FIGHTS[u.kind]) > me.dooms_a_site * (1 + cover)
    if doomed and wanted.maker.is_worker:
        return False
    if kind.needs_power and not our_bases.count_at(base, power := me.model.basics.supply):
        early = deadline and deadline - wanted.frames
        return _want(me, ProductionGoal(item(power), census.total(power) + 1, where, base), early)
    if kind.needs_power and not our_bases.finished_at(base, me.model.basics.supply):
        return False  # It would find no site, and so hold up those of every other base.
    if wanted.maker.is_worker:
        return _want(
            me, ProductionGoal(wanted, census.total(kind) + missing, where, base), deadline
        )
    stumps, stump = our_bases.count_at(base, wanted.maker), item(wanted.maker)
    added = False
    if stumps:
        total = census.started(kind) + min(missing, stumps)
        added = _want(me, ProductionGoal(wanted, total, where, base))
    if doomed and not our_bases.finished_at(base, kind):
        return added
    for need in me.agenda.lacking(wanted):
        if need is not stump:
            return _want(me, ProductionGoal(need), deadline and deadline - 2 * wanted.frames)
    total = census.total(wanted.maker) + missing - stumps
    early = deadline and deadline - wanted.frames
    return _want(me, ProductionGoal(stump, total, where, base), early) or added


def _producer_of(kind: UnitType) -> UnitType:
    """Returns the building that a unit comes from in the end."""
    while not kind.is_building:
        kind = UnitType.HATCHERY if kind is UnitType.LARVA else kind.maker or kind
    return kind


def _can_feed(me: Planner, maker: UnitType) -> bool:
    """Returns whether our income, with the bank spread over a minute, keeps one more busy."""
    ledger, busy = me.ledger, me.census.total(maker) + 0.7
    minerals = ledger.mineral_rate + max(ledger.banked_minerals - me.floating, 0) / MINUTE
    if maker.makes_larvae:
        is_fed = busy * _PRICE_OF_A_LARVA <= minerals * TYPICAL.larva_period
        return is_fed or me.census.total(maker) < _HATCHERIES_FOR_DRONES
    gas = ledger.gas_rate + ledger.banked_gas / MINUTE
    supply_price = me.model.basics.supply.minerals / me.model.basics.supply.supply_provided
    return any(
        busy * (kind.minerals + supply_price * kind.supply) <= minerals * kind.build_time
        and busy * kind.gas <= gas * kind.build_time
        for kind in me.last_agenda.army
        if kind.maker is maker
    )


def _are_all_busy(me: Planner, maker: UnitType) -> bool:
    if maker.makes_larvae:
        return me.census.done(UnitType.LARVA) <= me.census.done(maker) // 3
    ours = [body for body in me.our_bases.buildings if body.kind is maker and body.completed]
    idle = sum(not body.queue_length and body.idle and not body.lifted for body in ours)
    return bool(ours) and idle <= len(ours) // 6
