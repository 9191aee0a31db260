"""A seat's whole `GameData` for this frame."""

from math import pi

from ..abilities.casting import NUKE_WARNING
from ..compiler import compiled
from ..core.geometry import along, clamp
from ..core.unit import Unit
from ..core.world import GameData, World, nth, player, unit, view_of, weapon_of
from ..ids import MAX_BULLETS, NOBODY, UNKNOWN_X, UNKNOWN_Y, Event, Look, Order
from .events import announce, show_unit
from .player_rows import show_players


@compiled
def _in_sight(w: World, seat: int, x: int, y: int) -> bool:
    return w.sight[clamp(x >> 5, 0, w.width - 1), clamp(y >> 5, 0, w.height - 1)] >> seat & 1 != 0


@compiled
def _if_shown(w: World, seat: int, index: int) -> int:
    return index if unit(w, index).shown[seat] else NOBODY


@compiled
def _show_bullets(w: World, seat: int) -> None:
    view = view_of(w, seat)
    for slot in range(MAX_BULLETS):
        bullet, row = w.bullets[slot], view.bullets[slot]
        if not (bullet.active or row.exists):
            continue
        look = weapon_of(w, bullet.owner, bullet.weapon).look
        seen = (
            bullet.active and look != Look.NONE and _in_sight(w, seat, int(bullet.x), int(bullet.y))
        )
        row.exists = row.isVisible[seat] = seen
        if seen:
            row.source, row.target = (
                _if_shown(w, seat, bullet.source),
                _if_shown(w, seat, bullet.target),
            )
            row.id, row.type = bullet.id, look
            row.player = bullet.owner if row.source != NOBODY else NOBODY
            row.positionX, row.positionY = int(bullet.x), int(bullet.y)
            row.targetPositionX, row.targetPositionY = bullet.to_x, bullet.to_y
            row.angle = ((bullet.heading - 64) & 255) * (pi / 128)
            row.velocityX, row.velocityY = along(
                bullet.heading, 0.0 if bullet.spent else bullet.speed
            )
            row.removeTimer = bullet.timer


@compiled
def _show_nuke(w: World, view: GameData, seat: int, ghost: Unit) -> None:
    x, y = ghost.target_x, ghost.target_y
    seen = ghost.owner == seat or _in_sight(w, seat, x, y)
    if ghost.stage == NUKE_WARNING:
        announce(view, Event.NUKE_DETECT, x if seen else UNKNOWN_X, y if seen else UNKNOWN_Y)
    if seen and view.nukeDotCount < len(view.nukeDots):
        dot = view.nukeDots[view.nukeDotCount]
        dot.x, dot.y = x, y
        view.nukeDotCount += 1


@compiled
def show_frame(w: World, seat: int) -> None:
    view = view_of(w, seat)
    view.frameCount, view.elapsedTime, view.nukeDotCount = w.frame, w.frame * 42 // 672, 0
    for at in range(w.count):
        u = nth(w, at)
        if u.seen >> seat & 1 or u.owner == seat or u.shown[seat] or w.frame == 0:
            show_unit(w, seat, u)
        if u.order == Order.NUKE_TRACK:
            _show_nuke(w, view, seat, u)
    _show_bullets(w, seat)
    show_players(w, seat)
    announce(view, Event.MATCH_FRAME, 0, 0)
    if w.over:
        for each in range(2):
            view.players[each].isDefeated = player(w, each).defeated
            view.players[each].isVictorious = not player(w, each).defeated
            view.players[each].leftGame = player(w, each).resigned
        if player(w, 1 - seat).resigned:
            announce(view, Event.PLAYER_LEFT, 1 - seat, 0)
        announce(view, Event.MATCH_END, not player(w, seat).defeated, 0)
