"""What an allowed command does when it arrives."""

from ..abilities.transports import carries, drop
from ..compiler import compiled
from ..core.geometry import clamp
from ..core.orders import enqueue, give, is_resting
from ..core.unit import Unit
from ..core.world import Command, World, about, unit
from ..economy.census import pay_for, refund_for
from ..economy.construction import cancel_building
from ..economy.gathering import GAS
from ..economy.larvae import LEFT, begin_morph, cancel_shell
from ..economy.research import begin_research, end_research
from ..economy.sites import centre_of
from ..economy.training import cancel_training
from ..economy.work import complete
from ..ids import NOBODY, Do, Order, Race, Tech, U, Upgrade
from .meaning import special_order
from .permission import is_queued
from .techs import STIM_COST, cloak_tech

_STIM_TICKS = 37
_PLAIN_ORDERS = (
    (Do.ATTACK_UNIT, Order.ATTACK_UNIT), (Do.MOVE, Order.MOVE), (Do.PATROL, Order.PATROL),
    (Do.HOLD_POSITION, Order.HOLD_POSITION), (Do.FOLLOW, Order.FOLLOW), (Do.REPAIR, Order.REPAIR),
    (Do.BURROW, Order.BURROWING), (Do.UNBURROW, Order.UNBURROWING), (Do.SIEGE, Order.SIEGING),
    (Do.UNSIEGE, Order.UNSIEGING), (Do.LIFT, Order.BUILDING_LIFT_OFF),
    (Do.LAND, Order.BUILDING_LAND), (Do.UNLOAD_ALL, Order.UNLOAD),
    (Do.UNLOAD_ALL_POSITION, Order.MOVE_UNLOAD), (Do.BUILD_ADDON, Order.PLACE_ADDON),
)  # fmt: skip


@compiled
def advance_order(u: Unit) -> int:
    """What an attack-move is to this unit."""
    return Order.HEAL_MOVE if u.kind == U.MEDIC else Order.ATTACK_MOVE


@compiled
def _order_for(w: World, u: Unit, command: Command, target: Unit) -> int:
    do = command.type
    for each, order in _PLAIN_ORDERS:
        if each == do:
            return order
    if do == Do.ATTACK_MOVE:
        return advance_order(u)
    if do == Do.BUILD:
        return Order.BUILD_NYDUS_EXIT if u.solid else Order.PLACE_BUILDING
    if do == Do.GATHER:
        return Order.MOVE_TO_MINERALS if about(w, target).is_mineral else Order.MOVE_TO_GAS
    if do == Do.RETURN_CARGO:
        return Order.RETURN_GAS if u.carrying == GAS else Order.RETURN_MINERALS
    if do == Do.LOAD:
        return Order.PICKUP_TRANSPORT if carries(w, u) else Order.ENTER_TRANSPORT
    if do == Do.RIGHT_CLICK_UNIT:
        return special_order(w, u, target)
    if do in (Do.USE_TECH_POSITION, Do.USE_TECH_UNIT):
        healing_here = command.extra == Tech.HEALING and do == Do.USE_TECH_POSITION
        return Order.HEAL_MOVE if healing_here else w.spells[command.extra].order
    return Order.STOP


@compiled
def _give_order(w: World, u: Unit, command: Command) -> None:
    do, target = command.type, unit(w, command.target)
    order = _order_for(w, u, command, target)
    x, y = clamp(command.x, 0, w.width * 32 - 1), clamp(command.y, 0, w.height * 32 - 1)
    if do in (Do.BUILD, Do.LAND):
        x, y = centre_of(w, command.extra if do == Do.BUILD else u.kind, command.x, command.y)
    if do in (Do.BUILD, Do.BUILD_ADDON):
        u.making = command.extra
    if order in (Order.ARCHON_WARP, Order.DARK_ARCHON_MELD):
        give(w, target, order, u.id, 0, 0)
    if order == Order.PICKUP_TRANSPORT and u.solid:
        give(w, target, Order.ENTER_TRANSPORT, u.id, 0, 0)
    elif is_queued(command) and not is_resting(w, u):
        enqueue(u, order, target.id, x, y, False)
    else:
        u.larva_side = LEFT
        give(w, u, order, target.id, x, y)


@compiled
def _cancel(w: World, u: Unit, command: Command) -> None:
    do = command.type
    if do in (Do.CANCEL_TRAIN, Do.CANCEL_TRAIN_SLOT):
        last = do == Do.CANCEL_TRAIN or command.extra < 0
        cancel_training(w, u, u.in_training - 1 if last else command.extra)
    elif do in (Do.CANCEL_RESEARCH, Do.CANCEL_UPGRADE):
        end_research(w, u, True)
    elif do == Do.CANCEL_ADDON:
        cancel_building(w, unit(w, u.addon))
    elif not u.solid:
        cancel_shell(w, u)
    elif u.completed:
        refund_for(w, u.owner, u.making, 4)
        complete(w, u)
    else:
        cancel_building(w, u)


@compiled
def carry_out(w: World, command: Command) -> None:
    u, do, extra = unit(w, command.unit), command.type, command.extra
    if do in (Do.TRAIN, Do.MORPH):
        pay_for(w, u.owner, extra)
        if about(w, u).race == Race.ZERG and u.kind != U.INFESTED_COMMAND_CENTER:
            begin_morph(w, u, extra)
        else:
            u.training[u.in_training] = extra
            u.in_training += 1
    elif do == Do.RESEARCH:
        begin_research(w, u, extra, Upgrade.NONE)
    elif do == Do.UPGRADE:
        begin_research(w, u, Tech.NONE, extra)
    elif do == Do.SET_RALLY_POSITION:
        u.rally_unit, u.rally_x, u.rally_y = NOBODY, command.x, command.y
    elif do == Do.SET_RALLY_UNIT:
        target = unit(w, command.target)
        u.rally_unit, u.rally_x, u.rally_y = target.id, target.x, target.y
    elif do in (Do.CLOAK, Do.DECLOAK):
        u.self_cloaked = do == Do.CLOAK
        u.energy -= w.spells[cloak_tech(u)].energy * u.self_cloaked
    elif do == Do.USE_TECH:
        u.hp -= STIM_COST
        u.stim, u.afflicted = _STIM_TICKS, True
    elif do == Do.UNLOAD:
        drop(w, u, unit(w, command.target))
    elif Do.CANCEL_CONSTRUCTION <= do <= Do.CANCEL_UPGRADE:
        _cancel(w, u, command)
    else:
        _give_order(w, u, command)
