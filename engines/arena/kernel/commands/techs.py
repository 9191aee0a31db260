"""Whether an ability may be used, and on what."""

from ..abilities.casting import armed_silo, can_be_infested
from ..abilities.mending import can_heal
from ..compiler import compiled
from ..core.unit import Unit
from ..core.world import TECHS, Command, World, about, player, unit
from ..ids import ALLOWED, Do, No, Race, Tech, U

STIM_COST = 10


@compiled
def refuse_ability(w: World, u: Unit, tech: int) -> int:
    if not about(w, u).abilities >> tech & 1 or u.fake:
        return No.WRONG_UNIT_TYPE
    if not player(w, u.owner).researched[tech] and u.kind != U.LURKER:
        return No.NO_TECH
    if not u.completed:
        return No.BUSY
    return No.NO_ENERGY if u.energy < w.spells[tech].energy else ALLOWED


@compiled
def _suits(w: World, u: Unit, tech: int, target: Unit) -> bool:
    kind, ours = about(w, target), target.owner == u.owner
    if w.spells[tech].targets_position and tech != Tech.HEALING:
        return True
    if target.id == u.id or target.invincible:
        return False
    if tech == Tech.INFESTATION:
        return can_be_infested(w, target)
    if kind.is_building:
        return tech == Tech.YAMATO_GUN
    if tech in (Tech.ARCHON_WARP, Tech.DARK_ARCHON_MELD):
        return ours and target.kind == u.kind and not (target.fake or target.disabled)
    if tech == Tech.CONSUME:
        return ours and kind.race == Race.ZERG and target.kind != U.LARVA
    if tech == Tech.SPAWN_BROODLINGS:
        return (kind.is_organic or kind.is_mechanical) and not (kind.is_robotic or target.flying)
    if tech == Tech.LOCKDOWN:
        return kind.is_mechanical
    if tech == Tech.HEALING:
        return can_heal(w, u, target)
    if tech == Tech.FEEDBACK:
        return kind.max_energy > 0
    helpless = kind.is_shell or target.kind in (U.LARVA, U.INTERCEPTOR, U.SPIDER_MINE)
    if tech == Tech.MIND_CONTROL:
        return not ours and not helpless
    return not (tech == Tech.HALLUCINATION and helpless)


@compiled
def refuse_tech(w: World, u: Unit, command: Command) -> int:
    """For the three Use_Tech commands."""
    tech = command.extra
    if not 0 <= tech < TECHS:
        return No.BAD_PARAMETER
    refusal = refuse_ability(w, u, tech)
    if refusal:
        return refusal
    if u.burrowed:
        return No.WRONG_STATE
    if tech == Tech.SPIDER_MINES and not u.ammo:
        return No.NO_AMMO
    if tech == Tech.NUCLEAR_STRIKE and not armed_silo(w, u.owner).alive:
        return No.NO_AMMO
    if command.type == Do.USE_TECH:
        if tech != Tech.STIM_PACKS:
            return No.BAD_PARAMETER
        return ALLOWED if u.hp > STIM_COST else No.WRONG_STATE
    if command.type == Do.USE_TECH_POSITION:
        return ALLOWED if w.spells[tech].targets_position else No.BAD_PARAMETER
    if not w.spells[tech].targets_unit:
        return No.BAD_PARAMETER
    return ALLOWED if _suits(w, u, tech, unit(w, command.target)) else No.WRONG_TARGET


@compiled
def cloak_tech(u: Unit) -> int:
    return Tech.CLOAKING_FIELD if u.kind == U.WRAITH else Tech.PERSONNEL_CLOAKING
