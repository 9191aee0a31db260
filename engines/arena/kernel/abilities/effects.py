"""What each spell does when it lands. Timers count ticks of 8 frames."""

from ..combat.bullets import spend
from ..combat.splash import deal, splash
from ..combat.upkeep import update_disabled
from ..compiler import compiled
from ..core.geometry import gap_to
from ..core.lifecycle import create, held, kill, transform
from ..core.orders import take_next
from ..core.presence import appear, vanish
from ..core.space import EVERYONE, around, found, on_map
from ..core.spots import NO_ROOM, spot_near
from ..core.unit import Unit
from ..core.world import TECHS, UPGRADES, Bullet, World, about, kind_of, player, unit, weapon_of
from ..economy.research import end_research
from ..economy.training import cancel_training
from ..ids import NEUTRAL, NOBODY, Order, Tech, U
from ..movement.goals import arrive
from .modes import abandon_addon

_STORM_HITS, _STORM_PERIOD = 8, 8
_LIFETIMES = (
    (U.SCANNER_SWEEP, 162), (U.DARK_SWARM, 900), (U.DISRUPTION_WEB, 360), (U.BROODLING, 1800),
)  # fmt: skip
_HALLUCINATION_LIFETIME = 1350


@compiled
def conjure(w: World, kind: int, owner: int, x: int, y: int) -> Unit:
    """A unit made by a spell, on the map at or near this point."""
    u = create(w, kind, owner, x, y)
    if u.alive:
        x, y = on_map(w, kind_of(w, owner, kind), x, y)
        free_x, free_y = (x, y) if about(w, u).is_spell else spot_near(w, u, x, y, 128, True)
        if free_x != NO_ROOM:
            x, y = free_x, free_y
        appear(w, u, x, y)
        for each, frames in _LIFETIMES:
            u.lifetime = frames if each == kind else u.lifetime
        if kind in (U.DARK_SWARM, U.DISRUPTION_WEB):
            w.clouds[w.cloud_count] = u.id
            w.cloud_count += 1
    return u


@compiled
def _settle(u: Unit) -> None:
    """After its timers changed."""
    u.afflicted, u.detection_timer = True, 0
    update_disabled(u)
    if u.disabled:
        arrive(u, True)
        u.swing, u.locked = 0, False
        u.stage = u.stage if u.committed or u.gathering else 0


@compiled
def _reset(w: World, u: Unit) -> None:
    if u.completed and not u.committed:
        u.queued = 0
        take_next(w, u)


@compiled
def _take_over(w: World, u: Unit, owner: int) -> None:
    """The new owner learns what the unit knew."""
    kind, loser, gainer = about(w, u), player(w, u.owner), player(w, owner)
    for tech in range(TECHS):
        gainer.researched[tech] |= loser.researched[tech] and kind.abilities >> tech & 1 != 0
    for upgrade in range(UPGRADES):
        if kind.upgrades >> upgrade & 1 and not w.upgrade_prices[upgrade, 1].for_sale:
            gainer.levels[upgrade] = max(gainer.levels[upgrade], loser.levels[upgrade])
    w.upgraded = True
    while u.in_training:
        cancel_training(w, u, u.in_training - 1)
    for at in range(u.held):
        passenger = held(w, u, at)
        vanish(w, passenger)
        passenger.owner, passenger.order = owner, Order.NOTHING
    transform(w, u, u.kind, owner)
    _reset(w, u)


@compiled
def infest(w: World, u: Unit, owner: int) -> None:
    while u.in_training:
        cancel_training(w, u, u.in_training - 1)
    end_research(w, u, True)
    abandon_addon(w, u)
    flying = u.flying
    transform(w, u, U.INFESTED_COMMAND_CENTER, owner)
    vanish(w, u)
    u.flying, u.hp, u.committed = flying, about(w, u).max_hp, False
    appear(w, u, u.x, u.y)
    _reset(w, u)


@compiled
def _afflict(w: World, spell: Bullet, u: Unit) -> None:
    """An area spell's effect on one unit."""
    tech, kind, caster = spell.tech, about(w, u), unit(w, spell.source)
    if tech == Tech.PSIONIC_STORM:
        near = gap_to(u, spell.to_x, spell.to_y) <= 48
        if near and not kind.is_building and u.stormed_until <= w.frame:
            u.stormed_until = w.frame + _STORM_PERIOD
            deal(w, spell, weapon_of(w, spell.owner, spell.weapon), u, 1.0)
    elif u.id == caster.id:
        return
    elif tech == Tech.RECALL:
        fixed = kind.is_building or kind.is_shell or u.burrowed or u.kind == U.LARVA
        if u.owner == spell.owner and caster.present and not fixed and not u.fake:
            x, y = spot_near(w, u, caster.x, caster.y, 256, True)
            if x != NO_ROOM:
                vanish(w, u)
                appear(w, u, x, y)
                _reset(w, u)
    elif u.fake:
        kill(w, u)
    elif tech == Tech.EMP_SHOCKWAVE:
        u.energy = u.shields = 0.0
    elif not u.burrowed:
        if tech == Tech.PLAGUE:
            u.plague = 75
        elif kind.is_building:
            return
        elif tech == Tech.ENSNARE:
            u.ensnare = 75
        elif tech == Tech.STASIS_FIELD:
            u.stasis, u.invincible = 131, True
        elif kind.is_organic:
            u.maelstrom = 22
        _settle(u)


@compiled
def _strike(w: World, spell: Bullet, u: Unit) -> None:
    """A spell's effect on the unit that it was cast at."""
    tech, caster = spell.tech, unit(w, spell.source)
    weapon = weapon_of(w, spell.owner, spell.weapon)
    if tech == Tech.YAMATO_GUN:
        deal(w, spell, weapon, u, 1.0)
    elif tech == Tech.HALLUCINATION:
        for _ in range(2):
            image = conjure(w, u.kind, spell.owner, u.x, u.y)
            image.fake, image.lifetime = image.alive, _HALLUCINATION_LIFETIME
            image.energy, image.ammo = 0.0, 0
    elif u.fake:
        kill(w, u)
    elif tech == Tech.SPAWN_BROODLINGS:
        kill(w, u)
        for _ in range(2):
            conjure(w, U.BROODLING, spell.owner, u.x, u.y)
    elif tech == Tech.CONSUME:
        kill(w, u)
        caster.energy = min(caster.energy + 50, about(w, caster).max_energy)
    elif tech == Tech.FEEDBACK:
        deal(w, spell, weapon, u, u.energy / weapon.damage)
        u.energy = 0.0
    elif tech == Tech.MIND_CONTROL:
        caster.shields = 0.0
        _take_over(w, u, spell.owner)
    else:
        if tech == Tech.LOCKDOWN:
            u.lockdown = 131
        elif tech == Tech.IRRADIATE:
            u.irradiate = 75
        elif tech == Tech.DEFENSIVE_MATRIX:
            u.matrix, u.matrix_points = 168, 250.0
        elif tech == Tech.PARASITE:
            u.parasites |= 1 << spell.owner
        elif tech == Tech.OPTICAL_FLARE:
            u.blind = True
        elif tech == Tech.RESTORATION:
            u.ensnare = u.plague = u.irradiate = u.lockdown = u.maelstrom = 0
            u.parasites = u.spores = 0
            u.blind = False
            for slot in range(len(u.spore_timers)):
                u.spore_timers[slot] = 0
        _settle(u)


@compiled
def land_spell(w: World, spell: Bullet) -> None:
    tech, x, y, target = spell.tech, spell.to_x, spell.to_y, unit(w, spell.target)
    if tech == Tech.NUCLEAR_STRIKE:
        splash(w, spell, weapon_of(w, spell.owner, spell.weapon))
    elif tech in (Tech.DARK_SWARM, Tech.DISRUPTION_WEB):
        conjure(w, U.DARK_SWARM if tech == Tech.DARK_SWARM else U.DISRUPTION_WEB, NEUTRAL, x, y)
    elif w.spells[tech].targets_position:
        reach = 48 if tech in (Tech.STASIS_FIELD, Tech.MAELSTROM) else 64
        for at in around(w, x, y, reach, EVERYONE):
            if found(w, at).present and not found(w, at).invincible:
                _afflict(w, spell, found(w, at))
    elif target.present and not target.invincible and spell.target != NOBODY:
        _strike(w, spell, target)
    spell.hits += 1
    if tech == Tech.PSIONIC_STORM and spell.hits < _STORM_HITS:
        spell.timer = _STORM_PERIOD - 1
    else:
        spend(w, spell)
