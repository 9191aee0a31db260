"""Whether a command is allowed, by BWAPI's rules."""

from ..abilities.transports import carries, has_room, may_board
from ..combat.targets import can_hit, in_reach
from ..compiler import compiled
from ..core.states import adds_on, is_idle, is_morphing, is_rooted
from ..core.unit import Unit
from ..core.world import Command, World, about, unit
from ..economy.sites import can_stand, centre_of
from ..ids import ALLOWED, MAX_IDS, QUEUE_ROOM, Do, No, Order, Race, Tech, U
from ..movement.landmasses import has_path
from .purchases import refuse_research, refuse_unit
from .techs import cloak_tech, refuse_ability, refuse_tech


def _bits(*commands: int) -> int:
    return sum(1 << command for command in commands)


_NAMES_A_UNIT = _bits(
    Do.ATTACK_UNIT, Do.SET_RALLY_UNIT, Do.FOLLOW, Do.GATHER, Do.REPAIR, Do.LOAD, Do.UNLOAD,
    Do.RIGHT_CLICK_UNIT, Do.USE_TECH_UNIT,
)  # fmt: skip
_QUEUEABLE = _bits(
    Do.ATTACK_MOVE, Do.ATTACK_UNIT, Do.MOVE, Do.PATROL, Do.HOLD_POSITION, Do.STOP, Do.FOLLOW,
    Do.GATHER, Do.RETURN_CARGO, Do.REPAIR, Do.LOAD, Do.UNLOAD_ALL, Do.UNLOAD_ALL_POSITION,
    Do.RIGHT_CLICK_POSITION, Do.RIGHT_CLICK_UNIT,
)  # fmt: skip


@compiled
def names_a_unit(command: Command) -> bool:
    return _NAMES_A_UNIT >> command.type & 1 != 0


@compiled
def is_queued(command: Command) -> bool:
    return _QUEUEABLE >> command.type & 1 != 0 and command.extra == 1


@compiled
def _unless(allowed: bool, refusal: int) -> int:
    return ALLOWED if allowed else refusal


@compiled
def refuse_outright(w: World, command: Command, arriving: bool) -> int:
    """Whether the unit takes any command, and the target can be named at all."""
    if not 0 <= command.type < Do.PLACE_COP:
        return No.NOT_MODELLED
    u = unit(w, command.unit if 0 <= command.unit < MAX_IDS else -1)
    if not u.alive or u.owner != command.seat:
        return No.NOT_OWNED
    kind = about(w, u)
    if kind.is_spell or u.kind in (U.INTERCEPTOR, U.SCARAB, U.SPIDER_MINE):
        return No.WRONG_UNIT_TYPE
    inside = not u.present and u.order != Order.HARVEST_GAS
    if u.disabled or inside or u.order in (Order.ZERG_BIRTH, Order.COMPLETING_ARCHON_SUMMON):
        return No.BUSY
    if is_queued(command) and u.queued >= QUEUE_ROOM:
        return No.NOT_MODELLED
    if names_a_unit(command):
        target = unit(w, command.target if 0 <= command.target < MAX_IDS else -1)
        known = target.shown[u.owner] and target.detected >> u.owner & 1 != 0
        if not target.alive or not (known or arriving):
            return No.TARGET_NOT_VISIBLE
        if not target.present and command.type != Do.UNLOAD:
            return No.WRONG_TARGET
    return ALLOWED


@compiled
def _refuse_attack(w: World, u: Unit, target: Unit) -> int:
    if not about(w, u).is_armed:
        return No.WRONG_UNIT_TYPE
    if u.kind in (U.CARRIER, U.REAVER) and not u.held:
        return No.NO_AMMO
    if target.id == u.id or not can_hit(w, u, target):
        return No.WRONG_TARGET
    return _unless(not is_rooted(w, u) or in_reach(w, u, target), No.OUT_OF_RANGE)


@compiled
def _refuse_errand(w: World, u: Unit, command: Command) -> int:
    """The commands that send a mobile unit somewhere."""
    do, kind, target = command.type, about(w, u), unit(w, command.target)
    other = about(w, target)
    if do == Do.ATTACK_MOVE:
        return _unless(kind.is_armed or u.kind == U.MEDIC, No.WRONG_UNIT_TYPE)
    if do in (Do.FOLLOW, Do.RIGHT_CLICK_UNIT):
        return _unless(target.id != u.id, No.WRONG_TARGET)
    if do == Do.UNLOAD_ALL_POSITION:
        return _unless(carries(w, u), No.WRONG_UNIT_TYPE)
    if do in (Do.GATHER, Do.RETURN_CARGO, Do.REPAIR) and (not kind.is_worker or u.fake):
        return No.WRONG_UNIT_TYPE
    if do == Do.RETURN_CARGO:
        return _unless(u.carrying != 0, No.WRONG_STATE)
    if do == Do.REPAIR:
        mendable = other.race == Race.TERRAN and other.is_mechanical and target.completed
        return _unless(u.kind == U.SCV and mendable and target.id != u.id, No.WRONG_TARGET)
    if do == Do.GATHER:
        ours = other.is_refinery and target.owner == u.owner and target.completed
        if not (other.is_mineral or ours):
            return No.WRONG_TARGET
        return _unless(has_path(w, u.x, u.y, target.x, target.y), No.UNREACHABLE)
    return ALLOWED


@compiled
def _refuse_cargo(w: World, u: Unit, command: Command) -> int:
    target = unit(w, command.target)
    if command.type == Do.UNLOAD_ALL:
        return _unless(carries(w, u) and u.held > 0, No.WRONG_STATE)
    if command.type == Do.UNLOAD:
        return _unless(carries(w, u) and target.holder == u.id, No.WRONG_TARGET)
    passenger, transport = (target, u) if carries(w, u) else (u, target)
    if not may_board(w, passenger, transport):
        return No.WRONG_TARGET
    return _unless(has_room(w, transport, passenger), No.NO_ROOM)


@compiled
def _refuse_mode(w: World, u: Unit, command: Command) -> int:
    do = command.type
    if do in (Do.BURROW, Do.UNBURROW):
        if do == Do.UNBURROW:
            return _unless(u.burrowed and u.order != Order.UNBURROWING, No.WRONG_STATE)
        busy = u.burrowed or u.order == Order.BURROWING or is_morphing(w, u)
        return refuse_ability(w, u, Tech.BURROWING) or _unless(not busy, No.WRONG_STATE)
    if do == Do.CLOAK:
        return refuse_ability(w, u, cloak_tech(u)) or _unless(not u.self_cloaked, No.WRONG_STATE)
    if do == Do.DECLOAK:
        return _unless(u.self_cloaked, No.WRONG_STATE)
    if do in (Do.SIEGE, Do.UNSIEGE):
        ready = (do == Do.SIEGE) == (u.kind == U.SIEGE_TANK) and not u.committed
        return refuse_ability(w, u, Tech.TANK_SIEGE_MODE) or _unless(ready, No.WRONG_STATE)
    if not about(w, u).can_lift:
        return No.WRONG_UNIT_TYPE
    if do == Do.LIFT:
        return _unless(u.completed and not u.flying and is_idle(w, u), No.BUSY)
    x, y = centre_of(w, u.kind, command.x, command.y)
    if not u.flying:
        return No.WRONG_STATE
    return _unless(can_stand(w, u, u.kind, x, y, True), No.UNBUILDABLE)


@compiled
def _can_cancel(w: World, u: Unit, command: Command) -> bool:
    do = command.type
    if do == Do.HALT_CONSTRUCTION:
        return u.order == Order.CONSTRUCTING_BUILDING
    if do == Do.CANCEL_CONSTRUCTION:
        return u.solid and not u.completed
    if do == Do.CANCEL_ADDON:
        return adds_on(w, u)
    if do == Do.CANCEL_MORPH:
        return is_morphing(w, u)
    if do in (Do.CANCEL_RESEARCH, Do.CANCEL_UPGRADE):
        return u.order == (Order.UPGRADE if do == Do.CANCEL_UPGRADE else Order.RESEARCH_TECH)
    last = do == Do.CANCEL_TRAIN or command.extra == -2
    return u.in_training > 0 and (last or 0 <= command.extra < u.in_training)


@compiled
def refuse(w: World, command: Command, arriving: bool) -> int:
    """Asked when a command is sent, and again when it arrives, as the game may have moved on."""
    do, u = command.type, unit(w, command.unit)
    kind = about(w, u)
    if Do.HALT_CONSTRUCTION <= do <= Do.CANCEL_UPGRADE:
        return _unless(_can_cancel(w, u, command), No.WRONG_STATE)
    if do in (Do.SET_RALLY_POSITION, Do.SET_RALLY_UNIT):
        return _unless(kind.produces and u.solid, No.WRONG_UNIT_TYPE)
    if u.committed and not (arriving or kind.is_building):
        return No.BUSY
    if Do.BUILD <= do <= Do.MORPH:
        return refuse_unit(w, u, command, arriving)
    if do in (Do.RESEARCH, Do.UPGRADE):
        return refuse_research(w, u, command)
    if not u.completed or is_morphing(w, u):
        return No.BUSY
    if Do.BURROW <= do <= Do.LAND:
        return _refuse_mode(w, u, command)
    if do >= Do.USE_TECH:
        return refuse_tech(w, u, command)
    if Do.LOAD <= do <= Do.UNLOAD_ALL:
        return _refuse_cargo(w, u, command)
    dug_in = u.burrowed and u.kind == U.LURKER
    if do == Do.STOP:
        return _unless(
            not (u.burrowed or u.solid) or dug_in or (u.solid and kind.is_armed), No.WRONG_STATE
        )
    if u.order == Order.CONSTRUCTING_BUILDING and not (arriving or is_queued(command)):
        return No.BUSY
    if do == Do.ATTACK_UNIT:
        return _refuse_attack(w, u, unit(w, command.target))
    if u.kind == U.LARVA or (is_rooted(w, u) and u.order != Order.HARVEST_GAS):
        return _unless(dug_in and do == Do.HOLD_POSITION, No.WRONG_STATE)
    return _refuse_errand(w, u, command)
