"""What a line of a game plan can depend on. Join conditions with `&`, `|` and `~`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from math import dist

from ..beliefs.estimates.threats import THREATS
from ..beliefs.recognisers import Build
from ..game.clock import MINUTE, parse_time
from ..game.items import ITEMS, Item, item, value
from ..game.roles import FIGHTS, weapon_reach
from ..game.types import Race, TechType, UnitType, UpgradeType
from ..managers.macro.planner import Planner
from .recipes import word

Thing = UnitType | TechType | UpgradeType
Kinds = UnitType | tuple[UnitType, ...]


class Condition:
    """A named test. While it holds, the beliefs behind it are in the planner's `evidence`."""

    def __init__(self, name: str, test: Callable[[Planner], object]) -> None:
        self.__name__, self.test = name, test
        """Unlike a call, it may leave evidence behind when it fails."""

    def __call__(self, me: Planner) -> bool:
        before = len(me.evidence)
        if self.test(me):
            return True
        del me.evidence[before:]
        return False

    @word
    def __and__(self, other: Condition) -> Condition:
        first, second = self.test, other.test
        return Condition(f"{self} and {other}", lambda me: first(me) and second(me))

    @word
    def __or__(self, other: Condition) -> Condition:
        first, second = self.__call__, other.test
        return Condition(f"({self} or {other})", lambda me: first(me) or second(me))

    @word
    def __invert__(self) -> Condition:
        name = f"({self})" if " and " in self.__name__ else self.__name__
        holds = self.__call__
        return Condition(f"not {name}", lambda me: not holds(me))

    def __bool__(self) -> bool:
        raise TypeError("join conditions with &, | and ~, in place of and, or and not")

    def __str__(self) -> str:
        return self.__name__


def condition(test: Callable[[Planner], object]) -> Condition:
    """Makes a condition of a function of the planner, with the function's name."""
    return Condition(test.__name__.replace("_", " "), test)


def cite(me: Planner, *notes: int) -> bool:
    """Adds the notes that are not 0 to the evidence, and returns whether there were any."""
    me.evidence += filter(None, notes)
    return any(notes)


@word
def ever(inner: Condition) -> Condition:
    """Holds from the first time that `inner` is found to hold."""

    def test(me: Planner) -> bool:
        if inner in me.remembered:
            cite(me, *me.remembered[inner])
            return True
        before = len(me.evidence)
        if inner(me):
            me.remembered[inner] = tuple(me.evidence[before:])
        return inner in me.remembered

    return Condition(f"ever {inner}", test)


def item_for(thing: Thing, level: int = 1) -> Item:
    """Returns the purchase of a unit, building, tech or upgrade level."""
    try:
        return item(thing, 1 if isinstance(thing, UnitType) else level)
    except (KeyError, TypeError):
        what = f"level {level} of {thing}" if isinstance(thing, Thing) else repr(thing)
        raise ValueError(f"{what} is nothing that can be bought") from None


def kinds_of(kinds: Kinds) -> tuple[UnitType, ...]:
    listed = kinds if isinstance(kinds, tuple) else (kinds,)
    if not all(isinstance(kind, UnitType) for kind in listed):
        raise TypeError(f"{kinds!r} is no unit or building")
    return listed


def frame_of(time: str) -> int:
    if not (isinstance(time, str) and re.fullmatch(r"\s*\d{1,3}:[0-5]\d\s*", time)):
        raise ValueError(f'a time is written like "5:00", not {time!r}')
    return parse_time(time)


def words(number: object, things: Iterable[object]) -> str:
    return ("" if number == 1 else f"{number} ") + " or ".join(map(str, things))


# Our side


@word
def have(thing: Thing | Kinds, number: int = 1) -> Condition:
    """So many are finished. Several types count together; for an upgrade it is the level."""
    if isinstance(thing, TechType | UpgradeType):
        wanted = item_for(thing, number)
        return Condition(f"have {wanted}", lambda me: me.census.has(wanted))
    kinds = kinds_of(thing)
    name = f"have {words(number, kinds)}"
    return Condition(name, lambda me: sum(map(me.census.done, kinds)) >= number)


@word
def started(thing: Thing | Kinds, number: int = 1) -> Condition:
    """Like `have`, but what is under way counts too."""
    if isinstance(thing, TechType | UpgradeType):
        wanted = item_for(thing, number)
        return Condition(f"started {wanted}", lambda me: me.census.count(wanted))
    kinds = kinds_of(thing)
    name = f"started {words(number, kinds)}"
    return Condition(name, lambda me: sum(map(me.census.started, kinds)) >= number)


@word
def supply(used: int) -> Condition:
    return Condition(f"supply {used}", lambda me: me.ledger.supply_used >= 2 * used)


@word
def workers(number: int) -> Condition:
    """Those in the making count too."""
    return Condition(
        f"{number} workers", lambda me: me.census.total(me.model.basics.worker) >= number
    )


@word
def army_supply(used: int) -> Condition:
    """The supply of all but workers, those in the making included."""

    def test(me: Planner) -> bool:
        return me.ledger.supply_used / 2 - me.census.total(me.model.basics.worker) >= used

    return Condition(f"army supply {used}", test)


@word
def bases(number: int) -> Condition:
    """We have a hall at so many bases, finished or not."""
    return Condition(f"{number} bases", lambda me: len(me.our_bases.depots) >= number)


@word
def minerals(banked: int) -> Condition:
    return Condition(f"{banked} minerals", lambda me: me.ledger.free()[0] >= banked)


@word
def gas(banked: int) -> Condition:
    return Condition(f"{banked} gas", lambda me: me.ledger.banked_gas >= banked)


@word
def after(time: str) -> Condition:
    frame = frame_of(time)
    return Condition(f"after {time}", lambda me: me.now >= frame)


@word
def before(time: str) -> Condition:
    frame = frame_of(time)
    return Condition(f"before {time}", lambda me: me.now < frame)


def worker_places(me: Planner) -> int:
    """Returns how many workers our bases can use, unfinished bases included."""
    patches = sum(me.our_bases.patches(base, me.store) for base in me.our_bases.depots)
    return int(me.workers_a_patch * patches) + 3 * me.census.total(me.model.basics.refinery)


@word
def saturated(share: float = 1.0) -> Condition:
    """We have this share of the workers that our bases can use."""
    return Condition(
        f"{share:.0%} saturated",
        lambda me: me.census.total(me.model.basics.worker) >= share * worker_places(me),
    )


@condition
def in_the_opening(me: Planner) -> bool:
    return me.run is not None and not me.run.over


# The war, as the commander sees it


def _by_stance(name: str, test: Callable[[Planner], bool]) -> Condition:
    return Condition(name, lambda me: test(me) and (cite(me, me.stance_note) or True))


def _is_outmatched(me: Planner, safety: float) -> bool:
    return me.stance.safety < safety and me.enemy_army_value >= me.harmless_army


army_is_out = _by_stance("army is out", lambda me: me.stance.attack)
safe = _by_stance("safe", lambda me: not _is_outmatched(me, me.safe_above))
unsafe = _by_stance("unsafe", lambda me: _is_outmatched(me, me.safe_above))
in_danger = _by_stance("in danger", lambda me: _is_outmatched(me, me.danger_below))
ahead = _by_stance("ahead", lambda me: me.stance.strength >= me.ahead_above)
enemy_unreachable = _by_stance("enemy unreachable", lambda me: me.stance.unreachable)


@word
def safety_below(ratio: float) -> Condition:
    """Our side's strength at home, over that of the army that the enemy may have."""
    return _by_stance(f"safety below {ratio:g}", lambda me: _is_outmatched(me, ratio))


@word
def strength_below(ratio: float) -> Condition:
    """Our army's strength, over that of the army and static defence that the enemy has."""
    return _by_stance(f"strength below {ratio:g}", lambda me: me.stance.strength < ratio)


@condition
def invaded(me: Planner) -> bool:
    """An enemy fighter was last seen near our front base."""
    home = me.our_bases.front_base.centre
    for unit in me.store.units.values():
        near = FIGHTS[unit.kind] and dist(unit.position, home) < me.invaded_within
        if near and me.terrain.distance(unit.position, home) < me.invaded_within:
            return cite(me, unit.note) or True
    return False


@condition
def attack_coming(me: Planner) -> bool:
    """The store thinks it likely that the enemy attacks within a minute."""
    attack = me.store.next_attack
    return attack.within_a_minute >= me.likely_above and (cite(me, attack.note) or True)


@condition
def under_attack(me: Planner) -> bool:
    """An enemy fighter is in sight at one of our halls."""
    for unit in me.store.visible.values():
        if FIGHTS[unit.kind] and weapon_reach(unit.kind, False, me.store.levels):
            halls = (base.centre for base in me.our_bases.depots)
            if any(dist(unit.position, hall) < me.attacked_within for hall in halls):
                return cite(me, unit.note) or True
    return False


# The enemy


def enemy_is(*races: Race) -> Condition:
    def test(me: Planner) -> bool:
        if me.store.enemy_race not in races:
            return False
        fact = me.store.has_existed(me.store.enemy_race)
        return cite(me, fact.note if fact else 0) or True

    return Condition(f"enemy is {words(1, races)}", test)


def enemy_plays(*builds: Build) -> Condition:
    """One of these builds is recognised."""
    if not builds or not all(isinstance(build, Build) for build in builds):
        raise TypeError("enemy_plays takes builds, such as FOUR_GATE; for a unit use enemy_has")
    name = f"enemy plays {words(1, builds)}"
    return Condition(name, lambda me: cite(me, *map(me.store.recognised, builds)))


def enemy_count(me: Planner, kinds: tuple[UnitType, ...]) -> float:
    """Returns the store's best guess at how many the enemy has, and cites its evidence."""
    total = 0.0
    for kind in kinds:
        if fact := me.store.has_existed(kind):
            cite(me, fact.note)
            built = kind.is_building
            total += sum(b.kind is kind for b in me.store.buildings()) if built else 0
            total += 0 if built else me.store.count(kind).best
    return total


@word
def enemy_has(thing: Thing | tuple[Thing, ...], number: int = 1) -> Condition:
    """One has been seen or inferred. With a number, so many are believed to be alive."""
    things = thing if isinstance(thing, tuple) else (thing,)
    name = f"enemy has {words(number, things)}"
    if number > 1:
        kinds = kinds_of(thing)  # pyright: ignore[reportArgumentType]
        return Condition(name, lambda me: enemy_count(me, kinds) >= number - 0.5)
    if not all(isinstance(each, Thing) for each in things):
        raise TypeError(f"{thing!r} is no unit, building or research; for a build use enemy_plays")

    def test(me: Planner) -> bool:
        facts = map(me.store.has_existed, things)
        return any(fact and fact.certain and (cite(me, fact.note) or True) for fact in facts)

    return Condition(name, test)


@word
def enemy_bases(number: int) -> Condition:
    def test(me: Planner) -> bool:
        held = me.store.knowledge.bases.held
        return len(held) >= number and (cite(me, *held.values()) or True)

    return Condition(f"enemy has {number} bases", test)


@word
def enemy_threatens(name: str, within: str = "2:00") -> Condition:
    """A threat is likely and can arrive so soon: rush, cloak, air, drop, siege or splash."""
    if name not in THREATS:
        raise ValueError(f"{name!r} is no threat; choose from {', '.join(THREATS)}")
    frames = frame_of(within)

    def test(me: Planner) -> bool:
        threat = me.store.threat(name)
        due = threat.probability >= me.likely_above and threat.earliest <= me.now + frames
        return due and (cite(me, threat.note) or True)

    return Condition(f"enemy threatens {name}", test)


def enemy_has_seen(kind: UnitType) -> Condition:
    """One of our buildings of this type has certainly been in the enemy's sight."""

    def test(me: Planner) -> bool:
        ours = (body for body in me.our_bases.buildings if body.kind is kind)
        return any(me.store.seen_by_enemy(body.id).as_kind == kind for body in ours)

    return ever(Condition(f"enemy has seen our {kind}", test))


_SHOOTS_UP = [each.unit for each in ITEMS if each.unit and each.unit.air_weapon]
_MEANS_ANTI_AIR = tuple(
    dict.fromkeys(
        (*_SHOOTS_UP, *(n for kind in _SHOOTS_UP for n in kind.requires if n is not kind.maker))
    )
)
_TELLING_TIME, _TELLING_ARMY = 6 * MINUTE, 800


@condition
def enemy_cannot_shoot_up(me: Planner) -> bool:
    """By now it would have something that does, if it ever meant to. Past games count too."""
    store = me.store
    if me.enemy_never_shot_up:
        return not any(kind.air_weapon for kind in store.first_seen())
    if me.now < _TELLING_TIME or any(map(store.has_existed, _MEANS_ANTI_AIR)):
        return False
    seen = (unit.kind for unit in store.knowledge.tracker.ever.values())
    return sum(value(kind) for kind in seen if FIGHTS[kind]) > _TELLING_ARMY
