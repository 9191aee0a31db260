"""The enemy armies that the store predicts: the likeliest one, and the risks."""

from collections.abc import Sequence

from ...beliefs.store import BeliefStore
from ...game.clock import MINUTE
from ...game.ids import PLAYABLE_RACES, Race
from ...game.items import value
from ...game.types import UnitType as U
from ...planning.judging import Threat
from ...planning.judging.matchups import Army
from ...planning.judging.threats import is_army

_AHEAD = 3 * MINUTE
_ARMY_SHARE = 0.5  # Of the enemy's income; guessed.
_HABIT = 800  # The value of a known army at which it says as much of what comes as the tech does.
_FAINT = 0.1

_MAINSTAYS = {  # Each type, with the building that allows it and how much it is then made.
    Race.ZERG: ((U.ZERGLING, U.HATCHERY, 1), (U.HYDRALISK, U.HYDRALISK_DEN, 2),
                (U.MUTALISK, U.SPIRE, 2), (U.ULTRALISK, U.ULTRALISK_CAVERN, 2)),
    Race.TERRAN: ((U.MARINE, U.COMMAND_CENTER, 1), (U.MEDIC, U.ACADEMY, 0.3),
                  (U.VULTURE, U.FACTORY, 0.7), (U.SIEGE_TANK, U.MACHINE_SHOP, 1.5),
                  (U.GOLIATH, U.ARMORY, 0.5)),
    Race.PROTOSS: ((U.ZEALOT, U.NEXUS, 1), (U.DRAGOON, U.CYBERNETICS_CORE, 1.5),
                   (U.ARCHON, U.TEMPLAR_ARCHIVES, 0.4), (U.CARRIER, U.FLEET_BEACON, 2)),
}  # fmt: skip
_RISKS = {
    "cloak": {Race.ZERG: U.LURKER, Race.TERRAN: U.WRAITH, Race.PROTOSS: U.DARK_TEMPLAR},
    "air": {Race.ZERG: U.MUTALISK, Race.TERRAN: U.WRAITH, Race.PROTOSS: U.SCOUT},
}


def forecast(store: BeliefStore, now: int) -> tuple[list[Threat], list[int]]:
    """The threats, and the notes of the beliefs behind them."""
    races = [store.enemy_race] if store.enemy_race in PLAYABLE_RACES else PLAYABLE_RACES
    army = {kind: number for kind, number in store.army().items() if is_army(kind) and number}
    growth = _ARMY_SHARE * max(store.income.best / MINUTE, 0.4)
    shares = _spending(store, army, races)

    def grown(start: Army, shares: Army, frames: int) -> Army:
        added = {kind: share * growth * frames / value(kind) for kind, share in shares.items()}
        return {kind: start.get(kind, 0) + added.get(kind, 0) for kind in {**start, **added}}

    threats = [
        Threat(
            "more of the same",
            ((now, army), (now + _AHEAD, grown(army, shares, _AHEAD))),
            1,
            growth,
        )
    ]
    notes = []
    for name, kinds in _RISKS.items():
        risk = store.threat(name)
        if risk.probability > _FAINT and len(races) == 1:
            arrives = max(risk.earliest, now + MINUTE // 2)
            before = grown(army, shares, arrives - now)
            after = grown(before, {kinds[races[0]]: 1}, MINUTE)
            waypoints = (now, army), (arrives, before), (arrives + MINUTE, after)
            threats.append(Threat(name, waypoints, risk.probability / 2, growth))
            notes.append(risk.note)
    return threats, notes


def _spending(store: BeliefStore, army: Army, races: Sequence[Race]) -> Army:
    """How it will divide its money: as so far, and as its tech suggests."""
    allowed = {
        kind: liking * (1 if building.is_depot else store.chance(building))
        for race in races
        for kind, building, liking in _MAINSTAYS[race]
    }
    shares = {kind: _HABIT * liking / sum(allowed.values()) for kind, liking in allowed.items()}
    for kind, number in army.items():
        shares[kind] = shares.get(kind, 0) + number * value(kind)
    return {
        kind: share / sum(shares.values())
        for kind, share in shares.items()
        if share and value(kind)
    }
