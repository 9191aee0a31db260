"""The army's rules for seeing what is cloaked or burrowed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...agents.kernel import Action, rule
from ...agents.units.jobs import Scan
from ...agents.units.support import CalledSpells
from ...game.damage import weapon_against
from ...game.geometry import TILE
from ...game.types import Race, TechType, UnitType
from ..messages import LENDERS, Borrow
from .picture import FIGHTS, Picture

if TYPE_CHECKING:
    from .army import Army

SCAN = TechType.SCANNER_SWEEP
SCAN_FRAMES = 162


def has_a_comsat(me: Army) -> bool:
    return me.model.race is Race.TERRAN and me.census.done(UnitType.COMSAT_STATION) > 0


def is_zerg(me: Army) -> bool:
    return me.model.race is Race.ZERG


@rule(has_a_comsat, every=12)
def scan_the_unseen(me: Army) -> Action:
    """Where our guns can use it. Energy that would go to waste looks at the enemy's bases."""
    comsats = [b for b in me.holdings.buildings if b.kind is UnitType.COMSAT_STATION]
    comsat, calls = max(comsats, key=lambda body: body.energy), me.model.service(CalledSpells)
    if comsat.energy < SCAN.energy:
        return False
    places = [
        (unit.position, unit.note)
        for unit in Picture.of(me).visible
        if FIGHTS[unit.kind] and not unit.last.detected
        if sum(
            FIGHTS[body.kind] and weapon_against(body.kind, unit.kind.flies)[0] is not None
            for body in me.model.senses.own_near(unit.position, 7 * TILE)
        ) >= 2
    ]  # fmt: skip
    if comsat.energy > 190:
        bases = me.store.enemy_bases() or list(me.store.possible_starts)
        stalest = sorted(bases, key=lambda base: me.store.last_seen.item(base.tile))
        places += [(base.centre, 0) for base in stalest[:1]]
    for place, note in places:
        if not calls.covers(SCAN, place, 8 * TILE):
            calls.call(SCAN, place, SCAN_FRAMES)
            me.because(note)
            me.order(me.model.organisation.units[comsat.id], Scan(place))
            return True
    return False


@rule(is_zerg, every=96)
def bring_an_overlord(me: Army) -> Action:
    threat = me.store.threat("cloak")
    anchor = next((squad.anchor for squad in me.squads() if not squad.flies), None)
    escorts = sum(unit.kind is UnitType.OVERLORD for unit in me.spare_units())
    if not (anchor and threat and threat.probability > 0.5) or escorts >= 2:
        return False
    me.because(threat.note)
    me.ask(LENDERS, Borrow(UnitType.OVERLORD, anchor, "detection"))
    return True
