"""What time alone does to a unit: timers, regeneration and lasting effects."""

from math import ceil

from ..compiler import compiled
from ..core.geometry import gap
from ..core.lifecycle import kill
from ..core.space import MOBILE, beside, found
from ..core.unit import Unit
from ..core.world import World, about, unit, weapon_of
from ..ids import NOBODY, Race, U, W
from .harm import hit, wound

TICK = 8
_HP_GAIN, _SHIELD_GAIN, _ENERGY_GAIN, _BURN = 4 / 256, 7 / 256, 8 / 256, 20 / 256
_PLAGUE_DAMAGE, _RADIATION = 300 / 76, 250 / 75


@compiled
def update_disabled(u: Unit) -> None:
    u.disabled = u.unpowered or u.lockdown > 0 or u.maelstrom > 0 or u.stasis > 0


@compiled
def _radiate(w: World, u: Unit) -> None:
    weapon = weapon_of(w, u.owner, W.IRRADIATE)
    contained = u.burrowed or not u.present
    if contained and about(w, u).is_organic:
        hit(w, u, weapon, _RADIATION, unit(w, NOBODY))
    for at in beside(w, u, 32, 0 if contained else MOBILE):
        other = found(w, at)
        kind = about(w, other)
        spared = kind.is_building or kind.is_shell or other.kind == U.LARVA or other.burrowed
        if kind.is_organic and not spared and gap(u, other) <= 32:
            hit(w, other, weapon, _RADIATION, unit(w, NOBODY))


@compiled
def _tick(w: World, u: Unit) -> None:
    if u.irradiate:
        _radiate(w, u)
    if u.plague and not u.invincible and u.hp > _PLAGUE_DAMAGE:
        u.hp -= _PLAGUE_DAMAGE
    if u.stasis == 1:
        u.invincible = about(w, u).is_invincible
    if u.matrix == 1:
        u.matrix_points = 0.0
    u.stim -= u.stim > 0
    u.ensnare -= u.ensnare > 0
    u.matrix -= u.matrix > 0
    u.irradiate -= u.irradiate > 0
    u.lockdown -= u.lockdown > 0
    u.maelstrom -= u.maelstrom > 0
    u.stasis -= u.stasis > 0
    u.plague -= u.plague > 0
    for slot in range(len(u.spore_timers) if u.spores else 0):
        u.spores -= u.spore_timers[slot] == 1
        u.spore_timers[slot] -= u.spore_timers[slot] > 0
    update_disabled(u)
    running = u.stim | u.ensnare | u.matrix | u.irradiate | u.plague | u.spores
    u.afflicted = u.disabled or running != 0


@compiled
def keep_up(w: World, u: Unit) -> None:
    kind = about(w, u)
    u.timer -= u.timer > 0
    u.cooldown -= u.cooldown > 0
    u.spell_cooldown -= u.spell_cooldown > 0
    u.follow_timer -= u.follow_timer > 0
    if u.afflicted and (w.frame + u.id) % TICK == 0:
        _tick(w, u)
    if kind.max_shields:
        u.shields = min(u.shields + _SHIELD_GAIN, kind.max_shields)
    if not u.completed or not u.alive:
        return
    if kind.regenerates:
        u.hp = min(u.hp + _HP_GAIN, kind.max_hp)
    if u.self_cloaked:
        cost = (10 if u.kind == U.GHOST else 13) / 256
        u.self_cloaked = u.energy >= cost
        u.energy -= cost * u.self_cloaked
    elif kind.max_energy and not u.fake:
        u.energy = min(u.energy + _ENERGY_GAIN, kind.max_energy)
    if kind.is_building and kind.race == Race.TERRAN and ceil(u.hp) * 100 < kind.max_hp * 34:
        wound(w, u, _BURN, unit(w, NOBODY))
    if u.lifetime:
        u.lifetime -= 1
        if u.lifetime == 0:
            kill(w, u)
