"""Healing, repair and shield batteries."""

from ..compiler import compiled
from ..core.geometry import apart, gap
from ..core.orders import POLL_PERIOD, begin, done, interrupt
from ..core.space import MOBILE, around, found, side
from ..core.unit import Unit
from ..core.world import World, about, player, unit
from ..economy.census import pay, shortfall
from ..ids import NOBODY, Order
from ..movement.errands import stop
from ..movement.goals import face, halt, head_for, pursue

_HEAL, _HEAL_REACH, _PATIENT_SEARCH = 200 / 256, 30, 160
_REPAIR_REACH = 5
_RECHARGE, _BATTERY_REACH = 5.0, 128


@compiled
def can_heal(w: World, medic: Unit, other: Unit) -> bool:
    kind = about(w, other)
    if not other.present or other.id == medic.id or other.owner != medic.owner:
        return False
    fit = other.hp >= kind.max_hp or other.fake or other.disabled
    return kind.is_organic and not (fit or other.flying or kind.is_building or medic.fake)


@compiled
def _find_patient(w: World, medic: Unit) -> Unit:
    best, least = NOBODY, 1 << 20
    for at in around(w, medic.x, medic.y, _PATIENT_SEARCH, side(medic.owner) & MOBILE):
        other = found(w, at)
        untended = other.healed_at < w.frame - 1
        if untended and can_heal(w, medic, other) and apart(medic, other) < least:
            best, least = other.id, apart(medic, other)
    return unit(w, best)


@compiled
def _tend(w: World, medic: Unit, patient: Unit) -> None:
    amount = min(_HEAL, about(w, patient).max_hp - patient.hp)
    if medic.energy * 2 >= amount:
        medic.energy -= amount / 2
        patient.hp += amount
        patient.healed_at = w.frame
    face(medic, patient)


@compiled
def heal(w: World, u: Unit) -> None:
    patient = unit(w, u.target)
    if patient.healed_at == w.frame and can_heal(w, u, patient):
        patient = _find_patient(w, u)
        u.target, u.follow_timer = patient.id, 0
    if not can_heal(w, u, patient) or (u.failed and u.stage and not u.travelling):
        stop(w, u)
    elif gap(u, patient) <= _HEAL_REACH:
        halt(w, u)
        _tend(w, u, patient)
    else:
        pursue(w, u, patient)
        u.stage = u.travelling


@compiled
def _heal_in_place(w: World, u: Unit) -> None:
    patient = unit(w, u.target)
    if not patient.alive and u.timer == 0:
        patient, u.timer = _find_patient(w, u), POLL_PERIOD
    u.target = NOBODY
    if can_heal(w, u, patient) and patient.healed_at < w.frame and gap(u, patient) <= _HEAL_REACH:
        u.target = patient.id
        _tend(w, u, patient)


@compiled
def make_rounds(w: World, u: Unit) -> None:
    """A medic that is idle, holding its position or on an attack-move."""
    if u.stage == 0:
        u.stage = 1
        if u.order == Order.HEAL_MOVE:
            head_for(w, u, u.target_x, u.target_y)
        else:
            halt(w, u)
    if u.order == Order.HOLD_POSITION:
        _heal_in_place(w, u)
    elif u.order == Order.HEAL_MOVE and not u.travelling:
        done(w, u)
    elif u.timer == 0:
        u.timer = 15 if u.order == Order.HEAL_MOVE else POLL_PERIOD
        patient = _find_patient(w, u)
        if patient.alive and u.order == Order.HEAL_MOVE:
            interrupt(w, u, Order.MEDIC_HEAL, patient.id)
        elif patient.alive:
            begin(w, u, Order.MEDIC_HEAL, patient.id, 0, 0)


@compiled
def repair(w: World, u: Unit) -> None:
    """A whole bar costs a third of the price, paid a unit at a time."""
    target = unit(w, u.target)
    kind = about(w, target)
    if not target.present or target.hp >= kind.max_hp or target.invincible:
        stop(w, u)
        return
    if gap(u, target) > _REPAIR_REACH:
        pursue(w, u, target)
        return
    halt(w, u)
    face(u, target)
    share = min(0.9 / kind.build_time, 1 - target.hp / kind.max_hp)
    minerals = u.repair_debt + share * kind.minerals / 3
    gas = u.repair_gas_debt + share * kind.gas / 3
    if shortfall(w, u.owner, kind.minerals > 0, kind.gas > 0):
        done(w, u)
        return
    pay(w, u.owner, int(minerals), int(gas))
    player(w, u.owner).repaired_minerals += int(minerals)
    player(w, u.owner).repaired_gas += int(gas)
    u.repair_debt, u.repair_gas_debt = minerals - int(minerals), gas - int(gas)
    target.hp = min(target.hp + 0.9 * kind.max_hp / kind.build_time, kind.max_hp)


@compiled
def recharge(w: World, u: Unit) -> None:
    battery = unit(w, u.target)
    amount = min(_RECHARGE, about(w, u).max_shields - u.shields, battery.energy * 2)
    if not battery.present or battery.disabled or amount < 0.1:
        stop(w, u)
    elif gap(u, battery) > _BATTERY_REACH:
        pursue(w, u, battery)
    else:
        halt(w, u)
        u.shields += amount
        battery.energy -= amount / 2
