"""Commands that stand for others: right clicks, and what is said to a hatchery for its larvae."""

from ..abilities.casting import can_be_infested
from ..abilities.transports import may_board
from ..combat.targets import can_hit, is_enemy
from ..compiler import compiled
from ..core.states import is_working
from ..core.unit import Unit
from ..core.world import TYPES, Command, World, about, kind_of, unit
from ..economy.gathering import GAS
from ..ids import Do, Order, Race, Tech, U
from .purchases import free_larva


@compiled
def special_order(w: World, u: Unit, target: Unit) -> int:
    """What a right click orders that no other command does. Else a plain follow."""
    kind, other = about(w, u), about(w, target)
    if target.owner == u.owner and not kind.is_building:
        if u.kind == U.SCV and target.solid and not target.completed and not other.is_addon:
            return Order.CONSTRUCTING_BUILDING
        if target.kind == U.SHIELD_BATTERY and target.completed and kind.max_shields:
            return Order.RECHARGE_SHIELDS_UNIT
        if target.kind == U.NYDUS_CANAL and kind.race == Race.ZERG and not u.flying:
            return Order.ENTER_NYDUS_CANAL
        if kind.is_worker and u.carrying and other.is_depot and target.solid and is_working(target):
            return Order.RETURN_GAS if u.carrying == GAS else Order.RETURN_MINERALS
    return Order.FOLLOW


@compiled
def _right_click(w: World, u: Unit, target: Unit) -> int:
    kind, other = about(w, u), about(w, target)
    ours = target.owner == u.owner and target.completed
    if u.solid and kind.produces:
        return Do.SET_RALLY_UNIT
    if kind.is_worker and (other.is_mineral or (ours and other.is_refinery)):
        return Do.GATHER
    if is_enemy(u, target) and can_hit(w, u, target):
        return Do.ATTACK_UNIT
    if special_order(w, u, target) != Order.FOLLOW:
        return Do.RIGHT_CLICK_UNIT
    if u.kind == U.SCV and ours and other.is_mechanical and target.hp < other.max_hp:
        return Do.REPAIR
    if may_board(w, u, target) or may_board(w, target, u):
        return Do.LOAD
    return Do.RIGHT_CLICK_UNIT


@compiled
def _toggle(u: Unit, tech: int) -> int:
    if tech == Tech.BURROWING:
        return Do.UNBURROW if u.burrowed else Do.BURROW
    if tech == Tech.TANK_SIEGE_MODE:
        return Do.UNSIEGE if u.kind == U.SIEGED_TANK else Do.SIEGE
    if tech in (Tech.CLOAKING_FIELD, Tech.PERSONNEL_CLOAKING):
        return Do.DECLOAK if u.self_cloaked else Do.CLOAK
    return Do.USE_TECH


@compiled
def spell_out(w: World, command: Command) -> None:
    """Rewrite the command as the plain one that it means."""
    u, do = unit(w, command.unit), command.type
    kind = about(w, u)
    if do in (Do.TRAIN, Do.MORPH) and kind.makes_larvae and 0 <= command.extra < TYPES:
        if kind_of(w, u.owner, command.extra).maker == U.LARVA and free_larva(w, u).alive:
            command.unit = free_larva(w, u).id
    elif do == Do.RIGHT_CLICK_POSITION:
        command.type = Do.SET_RALLY_POSITION if u.solid else Do.MOVE
    elif do == Do.RIGHT_CLICK_UNIT:
        target = unit(w, command.target)
        command.type = _right_click(w, u, target)
        if u.kind == U.QUEEN and is_enemy(u, target) and can_be_infested(w, target):
            command.type, command.extra = Do.USE_TECH_UNIT, Tech.INFESTATION
    elif do == Do.USE_TECH:
        command.type = _toggle(u, command.extra)
