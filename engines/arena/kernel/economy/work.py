"""The progress of anything unfinished."""

from ..compiler import compiled
from ..core.orders import take_next
from ..core.unit import Unit
from ..core.world import World, about, kind_of
from ..ids import NOBODY, U


@compiled
def start_work(w: World, u: Unit, kind: int, frames_gone: int) -> None:
    """The unit is now an unfinished one of this kind, or the egg of one."""
    figures = kind_of(w, u.owner, kind)
    u.completed, u.committed, u.making, w.census_stale = False, True, kind, True
    u.work_left = figures.frames - frames_gone
    u.overhead = u.work_left - figures.build_time


@compiled
def start_from_scratch(w: World, u: Unit, frames_gone: int) -> None:
    start_work(w, u, u.kind, frames_gone)
    u.hp, u.shields = about(w, u).max_hp / 10, about(w, u).max_shields / 10


@compiled
def time_left(u: Unit) -> int:
    """As BWAPI shows it: it reaches 0 while the last animation still plays."""
    return max(u.work_left - u.overhead, 0)


@compiled
def work(w: World, u: Unit) -> bool:
    """One frame's work. True when it is all done."""
    kind = about(w, u)
    if time_left(u) and u.former == U.NONE:
        u.hp = min(
            u.hp + 0.9001 * kind.max_hp / (kind.build_time + min(u.overhead, 0)), kind.max_hp
        )
        u.shields = min(u.shields + 0.9 * kind.max_shields / kind.build_time, kind.max_shields)
    u.work_left -= u.work_left > 0
    return u.work_left == 0


@compiled
def complete(w: World, u: Unit) -> None:
    u.completed = w.census_stale = True
    u.making = u.former = U.NONE
    u.partner = NOBODY
    u.energy = about(w, u).max_energy / 4
    take_next(w, u)
