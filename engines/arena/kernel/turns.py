"""One unit's turn: which rule its order calls for."""

from .abilities.casting import cast, paint_nuke
from .abilities.fighters import intercept, lie_in_wait, return_to_carrier, roll_scarab
from .abilities.mending import heal, make_rounds, recharge, repair
from .abilities.modes import burrow, change_mode, land, lift_off, merge, summon, unburrow
from .abilities.transports import enter_nydus, load, unload
from .combat.attacks import advance_swing
from .combat.detection import veil_neighbours
from .combat.fighting import attack_move, attack_unit, guard, hold_position, work_turret
from .combat.upkeep import keep_up
from .compiler import compiled
from .core.orders import POLL_PERIOD, take_next
from .core.unit import Unit
from .core.world import World, about
from .economy.construction import (
    construct,
    grow,
    morph_building,
    place_addon,
    place_building,
    place_nydus_exit,
)
from .economy.creep import spread_creep
from .economy.gathering import (
    mine,
    move_to_gas,
    move_to_minerals,
    pump,
    return_cargo,
    wait_for_turn,
)
from .economy.larvae import breed, crawl, hatch, incubate
from .economy.research import research
from .economy.training import train
from .ids import NEUTRAL, Order, Tech, U
from .movement.errands import follow, move, stop


@compiled
def _on_every_frame(w: World, u: Unit) -> None:
    order = u.order
    if order in (Order.WAIT_FOR_MINERALS, Order.WAIT_FOR_GAS):
        wait_for_turn(w, u)
    elif order == Order.HARVEST_GAS:
        pump(w, u)
    elif order == Order.INCOMPLETE_BUILDING:
        grow(w, u)
    elif order == Order.PLACE_BUILDING:
        if u.kind != U.DRONE:
            place_building(w, u)
    elif order == Order.CONSTRUCTING_BUILDING:
        construct(w, u)
    elif order == Order.ZERG_UNIT_MORPH:
        incubate(w, u)
    elif order == Order.ZERG_BIRTH:
        hatch(w, u)
    elif order == Order.ZERG_BUILDING_MORPH:
        morph_building(w, u)
    elif order in (Order.RESEARCH_TECH, Order.UPGRADE):
        research(w, u)
    elif order == Order.BURROWING:
        burrow(w, u)
    elif order == Order.UNBURROWING:
        unburrow(w, u)
    elif order in (Order.SIEGING, Order.UNSIEGING):
        change_mode(w, u)
    elif order in (Order.BUILDING_LIFT_OFF, Order.LIFTING_OFF):
        lift_off(w, u)
    elif order == Order.BUILDING_LAND:
        land(w, u)
    elif order in (Order.ARCHON_WARP, Order.DARK_ARCHON_MELD):
        merge(w, u)
    elif order == Order.COMPLETING_ARCHON_SUMMON:
        summon(w, u)
    elif order == Order.MEDIC_HEAL:
        heal(w, u)
    elif order in (Order.MEDIC, Order.HEAL_MOVE):
        make_rounds(w, u)
    elif order == Order.HOLD_POSITION:
        if u.kind == U.MEDIC:
            make_rounds(w, u)
    elif order == Order.REPAIR:
        repair(w, u)
    elif order == Order.RECHARGE_SHIELDS_UNIT:
        recharge(w, u)
    elif order == Order.SCARAB_ATTACK:
        roll_scarab(w, u)
    elif order == Order.INTERCEPTOR_ATTACK:
        intercept(w, u)
    elif order == Order.INTERCEPTOR_RETURN:
        return_to_carrier(w, u)
    elif order == Order.VULTURE_MINE:
        lie_in_wait(w, u)
    elif order == Order.NUKE_TRACK:
        paint_nuke(w, u)
    elif w.spell_of_order[order] != Tech.NONE:
        cast(w, u)


@compiled
def _on_a_poll(w: World, u: Unit) -> None:
    order = u.order
    if order == Order.ATTACK_UNIT:
        attack_unit(w, u)
    elif order in (Order.ATTACK_MOVE, Order.PATROL):
        attack_move(w, u)
    elif order in (Order.PLAYER_GUARD, Order.TOWER_GUARD, Order.CARRIER, Order.REAVER):
        guard(w, u)
    elif order in (Order.HOLD_POSITION, Order.BUNKER_GUARD):
        if u.kind != U.MEDIC:
            hold_position(w, u)
    elif order == Order.MOVE:
        move(w, u)
    elif order == Order.STOP:
        stop(w, u)
    elif order == Order.FOLLOW:
        follow(w, u)
    elif order == Order.MOVE_TO_MINERALS:
        move_to_minerals(w, u)
    elif order == Order.MINING_MINERALS:
        mine(w, u)
    elif order == Order.MOVE_TO_GAS:
        move_to_gas(w, u)
    elif order in (Order.RETURN_MINERALS, Order.RETURN_GAS):
        return_cargo(w, u)
    elif order == Order.LARVA:
        crawl(w, u)
    elif order == Order.PLACE_BUILDING:
        if u.kind == U.DRONE:
            place_building(w, u)
    elif order == Order.PLACE_ADDON:
        place_addon(w, u)
    elif order == Order.BUILD_NYDUS_EXIT:
        place_nydus_exit(w, u)
    elif order in (Order.ENTER_TRANSPORT, Order.PICKUP_TRANSPORT):
        load(w, u)
    elif order in (Order.UNLOAD, Order.MOVE_UNLOAD):
        unload(w, u)
    elif order == Order.ENTER_NYDUS_CANAL:
        enter_nydus(w, u)


@compiled
def take_turn(w: World, u: Unit) -> None:
    keep_up(w, u)
    if u.owner == NEUTRAL or u.disabled or not u.alive:
        return
    kind = about(w, u)
    if u.switching and not (u.locked or u.committed):
        take_next(w, u)
    if u.kind == U.ZERGLING and u.cooldown == 0 and u.order == Order.ATTACK_UNIT:
        u.poll = 0
    if kind.has_turret:
        work_turret(w, u)
    if u.order > Order.ATTACK_MOVE and u.order != Order.NOTHING:
        _on_every_frame(w, u)
    if not u.alive:
        return
    if u.poll:
        u.poll -= 1
    else:
        u.poll = POLL_PERIOD - 1
        if not (u.switching and u.locked):
            _on_a_poll(w, u)
        if kind.makes_larvae and u.claims_creep:
            breed(w, u)
    if u.swing:
        advance_swing(w, u)
    if u.in_training and u.alive:
        train(w, u)
    if u.claims_creep:
        spread_creep(w, u)
    if u.kind == U.ARBITER and u.present:
        veil_neighbours(w, u)
