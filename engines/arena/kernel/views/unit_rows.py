"""A unit's `UnitData`, with as much as its viewer may know."""

from math import ceil, pi

from ..compiler import compiled
from ..core.space import under_cloud
from ..core.states import adds_on, is_constructing, is_idle, is_morphing
from ..core.unit import Unit
from ..core.world import UnitData, World, about, unit
from ..economy.construction import builder_of
from ..economy.gathering import in_use
from ..economy.work import time_left
from ..ids import NOBODY, NONE_Y, UNKNOWN_X, Order, Race, U
from ..movement.goals import is_moving


@compiled
def _living(w: World, index: int) -> int:
    return index if unit(w, index).alive else NOBODY


@compiled
def write_outline(w: World, u: Unit, row: UnitData) -> None:
    """What shows even through a cloak."""
    place = u if u.present or u.holder == NOBODY else unit(w, u.holder)
    row.exists, row.player, row.type = True, u.owner, u.kind
    row.positionX, row.positionY = place.x, place.y
    row.angle = ((u.heading - 64) & 255) * (pi / 128)
    row.velocityX, row.velocityY = u.velocity_x, u.velocity_y
    row.groundWeaponCooldown = row.airWeaponCooldown = u.cooldown
    row.spellCooldown = u.spell_cooldown
    row.isStartingAttack = u.attacked_at == w.frame
    row.isAttackFrame = u.swing > 0 or u.attacked_at == w.frame
    row.isAttacking = row.isAttackFrame or (u.drawn and unit(w, u.target).alive)
    row.isBurrowed, row.isCloaked = u.burrowed, u.cloaked and not u.burrowed
    row.isCompleted = u.completed and not is_morphing(w, u)
    row.isMoving = is_moving(u) or u.order == Order.MOVE


@compiled
def _secondary_order(w: World, u: Unit) -> int:
    if u.in_training:
        return Order.TRAIN if u.solid else Order.TRAIN_FIGHTER
    if u.claims_creep:
        return Order.SPREAD_CREEP
    return Order.CLOAK if u.self_cloaked else Order.BUILD_ADDON if adds_on(w, u) else Order.NOTHING


@compiled
def _build_unit(w: World, u: Unit) -> int:
    if u.order == Order.CONSTRUCTING_BUILDING:
        return u.target
    if u.order == Order.INCOMPLETE_BUILDING:
        return _living(w, u.holder) if about(w, u).is_addon else builder_of(w, u).id
    if u.in_training or not (u.present or u.completed):
        return _living(w, u.partner)
    return u.addon if adds_on(w, u) else NOBODY


@compiled
def write_details(w: World, u: Unit, row: UnitData) -> None:
    """What shows when it is detected."""
    kind = about(w, u)
    row.lastHitPoints = row.hitPoints if row.hitPoints else ceil(u.hp)
    row.hitPoints, row.shields, row.resources = ceil(u.hp), ceil(u.shields), u.resources
    row.killCount, row.acidSporeCount = u.kills, u.spores
    row.defenseMatrixPoints, row.defenseMatrixTimer = int(u.matrix_points), u.matrix
    row.ensnareTimer, row.irradiateTimer, row.lockdownTimer = u.ensnare, u.irradiate, u.lockdown
    row.maelstromTimer, row.plagueTimer, row.stasisTimer = u.maelstrom, u.plague, u.stasis
    row.stimTimer, row.orderTimer, row.removeTimer = u.stim, u.timer, u.lifetime
    row.order, row.secondaryOrder = u.order, _secondary_order(w, u)
    row.orderTarget, row.target = _living(w, u.target), _living(w, u.goal_unit)
    row.orderTargetPositionX, row.orderTargetPositionY = u.target_x, u.target_y
    row.targetPositionX, row.targetPositionY = u.goal_x, u.goal_y
    row.buildUnit, row.addon, row.nydusExit = _build_unit(w, u), u.addon, _living(w, u.twin)
    row.carrier = u.holder if u.kind == U.INTERCEPTOR else NOBODY
    row.hatchery = _living(w, u.holder) if u.kind == U.LARVA else NOBODY
    row.scarabCount = u.held if u.kind == U.REAVER else 0
    row.interceptorCount = u.held if u.kind == U.CARRIER else 0
    row.spiderMineCount, row.carryResourceType = u.ammo, u.carrying
    row.isTraining, row.isMorphing = u.in_training > 0, is_morphing(w, u)
    row.isConstructing, row.isIdle = is_constructing(w, u), is_idle(w, u)
    row.isAccelerating, row.isBraking = is_moving(u), not u.travelling and u.speed > 0
    row.isBeingGathered = u.solid and (in_use(w, u) or u.waited_at == w.frame)
    row.isGathering, row.isBlind, row.isParasited = u.gathering, u.blind, u.parasites != 0
    row.isLifted, row.isPowered = u.flying and kind.is_building, not u.unpowered
    row.isInterruptible, row.isInvincible = not u.committed or u.solid, u.invincible
    row.isStuck, row.isUnderStorm = u.escaping, u.stormed_until > w.frame
    row.isUnderDarkSwarm = w.cloud_count > 0 and under_cloud(w, u, U.DARK_SWARM)
    row.isUnderDWeb = w.cloud_count > 0 and under_cloud(w, u, U.DISRUPTION_WEB)
    row.buttonset = row.lastAttackerPlayer = 0
    terran_site = u.order == Order.INCOMPLETE_BUILDING and kind.race == Race.TERRAN
    row.buildType = u.kind if terran_site else U.NONE
    if u.order == Order.CONSTRUCTING_BUILDING:
        row.buildType = unit(w, u.target).kind


@compiled
def write_secrets(w: World, u: Unit, row: UnitData) -> None:
    """What only its owner knows."""
    kind = about(w, u)
    row.energy, row.isHallucination = ceil(u.energy), u.fake
    row.tech, row.upgrade = u.tech, u.upgrade
    research = max(u.research_left - 1, 0)
    row.remainingResearchTime = research if u.order == Order.RESEARCH_TECH else 0
    row.remainingUpgradeTime = research if u.order == Order.UPGRADE else 0
    row.remainingBuildTime = 0 if u.completed else time_left(u)
    row.remainingTrainTime = 0
    row.trainingQueueCount = u.in_training
    for slot in range(u.in_training):
        row.trainingQueue[slot] = u.training[slot]
    if u.in_training and unit(w, u.partner).alive:
        row.remainingTrainTime = time_left(unit(w, u.partner))
    elif kind.makes_larvae:
        row.remainingTrainTime = u.larva_timer * 9 + (u.poll + 8) % 9
    preparing = u.order in (Order.PLACE_BUILDING, Order.ZERG_UNIT_MORPH, Order.ZERG_BUILDING_MORPH)
    if preparing or (u.solid and u.former != U.NONE):
        row.trainingQueueCount, row.trainingQueue[0] = 1, u.making
    if preparing or (not u.completed and u.order != Order.ZERG_BIRTH):
        row.buildType = u.making
    elif adds_on(w, u):
        row.buildType = unit(w, u.addon).kind
    rallies = kind.produces and kind.is_building
    row.rallyPositionX, row.rallyPositionY = (
        (u.rally_x, u.rally_y) if rallies else (UNKNOWN_X, NONE_Y)
    )
    row.rallyUnit = _living(w, u.rally_unit)
    row.transport = NOBODY if u.present else u.holder
    row.hasNuke = u.kind == U.NUCLEAR_SILO and u.held > 0
