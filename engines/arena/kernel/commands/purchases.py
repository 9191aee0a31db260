"""Whether something may be built, trained, morphed or researched."""

from ..compiler import compiled
from ..core.figures import Price
from ..core.lifecycle import held
from ..core.states import is_constructing, is_idle, is_morphing
from ..core.unit import Unit
from ..core.world import TECHS, TYPES, UPGRADES, Command, World, about, kind_of, player, unit
from ..economy.census import has_building, has_supply_for, shortfall
from ..economy.research import next_level
from ..economy.sites import addon_site, can_stand, centre_of
from ..economy.training import is_ammunition
from ..ids import ALLOWED, NOBODY, Do, No, Race, Tech, U, Upgrade
from ..movement.landmasses import has_path


@compiled
def free_larva(w: World, hatchery: Unit) -> Unit:
    for at in range(hatchery.held):
        larva = held(w, hatchery, at)
        if larva.alive and not larva.disabled and not is_morphing(w, larva):
            return larva
    return unit(w, NOBODY)


@compiled
def _capacity(w: World, u: Unit) -> int:
    levels = player(w, u.owner).levels
    if u.kind == U.CARRIER:
        return 8 if levels[Upgrade.CARRIER_CAPACITY] else 4
    if u.kind == U.REAVER:
        return 10 if levels[Upgrade.REAVER_CAPACITY] else 5
    return 1


@compiled
def _lacks(w: World, u: Unit, kind: int) -> int:
    wanted = kind_of(w, u.owner, kind)
    for at in range(len(wanted.requires)):
        required = wanted.requires[at]
        needed = kind_of(w, u.owner, required)
        attached = unit(w, u.addon).kind == required and unit(w, u.addon).completed
        if needed.is_building and not has_building(w, u.owner, required):
            return No.NO_TECH
        if needed.is_addon and needed.maker == u.kind and not (attached and unit(w, u.addon).alive):
            return No.NO_TECH
    if (
        wanted.required_tech != Tech.NONE
        and not player(w, u.owner).researched[wanted.required_tech]
    ):
        return No.NO_TECH
    missing = shortfall(w, u.owner, wanted.minerals, wanted.gas)
    return missing or (ALLOWED if has_supply_for(w, u.owner, kind) else No.NO_SUPPLY)


@compiled
def _refuse_site(w: World, u: Unit, command: Command) -> int:
    x, y = centre_of(w, command.extra, command.x, command.y)
    if command.type == Do.BUILD_ADDON:
        x, y = addon_site(u)
    if not can_stand(w, u, command.extra, x, y, True):
        return No.UNBUILDABLE
    return ALLOWED if u.solid or has_path(w, u.x, u.y, x, y) else No.UNREACHABLE


@compiled
def refuse_unit(w: World, u: Unit, command: Command, arriving: bool) -> int:
    """For Build, Build_Addon, Train and Morph."""
    kind, building = command.extra, command.type in (Do.BUILD, Do.BUILD_ADDON)
    if not 0 <= kind < TYPES:
        return No.BAD_PARAMETER
    wanted, maker = kind_of(w, u.owner, kind), about(w, u)
    is_exit = command.type == Do.BUILD and kind == u.kind == U.NYDUS_CANAL
    if wanted.maker == U.LARVA and maker.makes_larvae:
        return No.NO_LARVA
    if not is_exit and (not wanted.for_sale or wanted.maker != u.kind or u.fake):
        return No.WRONG_UNIT_TYPE
    morphs = maker.race == Race.ZERG and u.kind not in (U.DRONE, U.INFESTED_COMMAND_CENTER)
    if building != (is_exit or maker.is_worker or wanted.is_addon):
        return No.WRONG_UNIT_TYPE
    if (command.type == Do.BUILD_ADDON) != wanted.is_addon or (command.type == Do.MORPH) > morphs:
        return No.WRONG_UNIT_TYPE
    if not (building or morphs or maker.produces):
        return No.WRONG_UNIT_TYPE
    replaces = arriving and maker.is_worker
    if not u.completed or (is_constructing(w, u) and not replaces):
        return No.BUSY
    if maker.is_building and (u.flying or u.committed or (building and not is_idle(w, u))):
        return No.BUSY
    if (wanted.is_addon and unit(w, u.addon).alive) or (maker.is_worker and u.burrowed):
        return No.WRONG_STATE
    if u.in_training == len(u.training):
        return No.NO_ROOM
    if is_ammunition(kind) and u.held + u.in_training >= _capacity(w, u):
        return No.NO_ROOM
    if is_exit:
        return No.WRONG_STATE if unit(w, u.twin).alive else _refuse_site(w, u, command)
    missing = _lacks(w, u, kind)
    return missing or (_refuse_site(w, u, command) if building and not arriving else ALLOWED)


@compiled
def _can_research(w: World, u: Unit, price: Price) -> bool:
    kind = u.kind
    while kind != price.maker and kind != U.NONE:
        kind = kind_of(w, u.owner, kind).predecessor
    return kind != U.NONE


@compiled
def refuse_research(w: World, u: Unit, command: Command) -> int:
    """For Research and Upgrade."""
    owner, index, is_tech = player(w, u.owner), command.extra, command.type == Do.RESEARCH
    if not 0 <= index < (TECHS if is_tech else UPGRADES):
        return No.BAD_PARAMETER
    price = w.tech_prices[index] if is_tech else next_level(w, u.owner, index)
    begun = (
        owner.researched[index] or owner.researching[index] if is_tech else owner.upgrading[index]
    )
    if begun or not price.for_sale:
        return No.ALREADY_DONE
    if not _can_research(w, u, price):
        return No.WRONG_UNIT_TYPE
    if u.flying or not u.completed or not is_idle(w, u):
        return No.BUSY
    if not has_building(w, u.owner, price.requires):
        return No.NO_TECH
    return shortfall(w, u.owner, price.minerals, price.gas)
