"""Getting into range and casting."""

from ..combat.bullets import launch
from ..compiler import compiled
from ..core.geometry import gap, length
from ..core.lifecycle import held, kill
from ..core.orders import begin, done
from ..core.unit import Unit
from ..core.world import World, about, nth, unit, weapon_of
from ..ids import NOBODY, Order, Tech, U, W
from ..movement.errands import stop
from ..movement.goals import halt, head_for, pursue
from .effects import conjure, infest

NUKE_WARNING = 45
_NUKE_PAINTING, _NUKE_FALL = 340, 60
_YAMATO_CHARGE = 50
_SPELL_FRAMES = 3


@compiled
def _reach(w: World, u: Unit, tech: int) -> int:
    if tech in (Tech.RECALL, Tech.SCANNER_SWEEP):
        return 1 << 20
    if tech in (Tech.SPIDER_MINES, Tech.INFESTATION):
        return 20
    if tech in (Tech.DEFENSIVE_MATRIX, Tech.HALLUCINATION, Tech.NUCLEAR_STRIKE):
        return about(w, u).sight
    return weapon_of(w, u.owner, w.spells[tech].weapon).range


@compiled
def armed_silo(w: World, owner: int) -> Unit:
    for at in range(w.count):
        silo = nth(w, at)
        if silo.kind == U.NUCLEAR_SILO and silo.alive and silo.owner == owner and silo.held:
            return silo
    return unit(w, NOBODY)


@compiled
def can_be_infested(w: World, u: Unit) -> bool:
    return u.kind == U.COMMAND_CENTER and u.completed and u.hp * 2 < about(w, u).max_hp


@compiled
def _release(w: World, u: Unit, tech: int) -> None:
    x, y, weapon = u.target_x, u.target_y, w.spells[tech].weapon
    u.energy -= w.spells[tech].energy
    if tech == Tech.SCANNER_SWEEP:
        conjure(w, U.SCANNER_SWEEP, u.owner, x, y)
        for at in range(w.count):
            nth(w, at).detection_timer = 0
    elif tech == Tech.SPIDER_MINES:
        if u.ammo:
            u.ammo -= 1
            conjure(w, U.SPIDER_MINE, u.owner, x, y)
    elif tech == Tech.INFESTATION:
        if can_be_infested(w, unit(w, u.target)):
            infest(w, unit(w, u.target), u.owner)
    elif tech == Tech.NUCLEAR_STRIKE:
        silo = armed_silo(w, u.owner)
        if silo.alive:
            kill(w, held(w, silo, 0))
            silo.held = 0
            begin(w, u, Order.NUKE_TRACK, NOBODY, x, y)
            u.committed = True
            return
    else:
        spell = launch(w, u, weapon, x, y)
        spell.tech = tech
        spell.timer = 22 if tech == Tech.RECALL else spell.timer
        u.spell_cooldown = weapon_of(w, u.owner, weapon).cooldown
    done(w, u)


@compiled
def cast(w: World, u: Unit) -> None:
    tech, target = w.spell_of_order[u.order], unit(w, u.target)
    if u.energy < w.spells[tech].energy or (u.target != NOBODY and not target.present):
        stop(w, u)
        return
    if target.present:
        u.target_x, u.target_y = target.x, target.y
    distance = gap(u, target) if target.present else length(u.target_x - u.x, u.target_y - u.y)
    if u.stage == 2:
        if u.timer == 0:
            _release(w, u, tech)
    elif distance <= _reach(w, u, tech):
        if u.solid:
            _release(w, u, tech)
        elif u.spell_cooldown == 0:
            halt(w, u)
            u.face_x, u.face_y = u.target_x, u.target_y
            u.stage, u.timer = 2, _YAMATO_CHARGE if tech == Tech.YAMATO_GUN else _SPELL_FRAMES
    elif u.stage and u.failed and not u.travelling:
        done(w, u)
    elif target.present:
        u.stage = 1
        pursue(w, u, target)
    else:
        u.stage = 1
        head_for(w, u, u.target_x, u.target_y)


@compiled
def paint_nuke(w: World, u: Unit) -> None:
    """The stage counts frames. The strike is lost if the ghost does not last."""
    u.stage += 1
    if u.stage >= _NUKE_PAINTING:
        missile = launch(w, u, W.NUCLEAR_STRIKE, u.target_x, u.target_y)
        missile.tech, missile.timer = Tech.NUCLEAR_STRIKE, _NUKE_FALL
        done(w, u)
