"""The long way: which region to make for next. Units with one goal share its distance field."""

from ..compiler import compiled
from ..core.geometry import along, length
from ..core.unit import Unit
from ..core.world import FIELDS, REGIONS, Body, Field, World, about
from .lines import open_line
from .regions import NO_REGION, region, region_at, regions_for, sectors

ARRIVED, IN_SIGHT, HIDDEN = 0, 1, 2
_FAR = 1 << 30
_LOOK_AHEAD = 3
_QUEUE_MASK = REGIONS - 1


@compiled
def _region_near(w: World, body: Body, x: int, y: int, island: int) -> int:
    """The region at this corner position or close by, on that island unless it is 0."""
    for radius in range(0, 72, 8):
        for angle in range(0, 256 if radius else 1, 32):
            dx, dy = along(angle, radius)
            index = region_at(w, body, int(x + dx) >> 3, int(y + dy) >> 3)
            if index != NO_REGION and (not island or island == region(body, index).island):
                return index
    return NO_REGION


@compiled
def _nearest_on_island(w: World, body: Body, x: int, y: int, island: int) -> int:
    best, least = NO_REGION, _FAR
    for sector in range(sectors(w)[0] * sectors(w)[1]):
        for index in range(sector * 8, sector * 8 + body.counts[sector]):
            place = region(body, index)
            if place.island == island and length(place.x - x, place.y - y) < least:
                best, least = index, length(place.x - x, place.y - y)
    return best


@compiled
def _field_to(w: World, size: int, goal: int) -> Field:
    body = w.bodies[size]
    field = w.fields[body.fields[goal]]
    if field.body != size or field.goal != goal or field.layout != w.layout:
        body.fields[goal] = w.next_field = (w.next_field + 1) % FIELDS
        field = w.fields[w.next_field]
        field.body, field.goal, field.layout = size, goal, w.layout
        for index in range(sectors(w)[0] * sectors(w)[1] * 8):
            field.distances[index] = _FAR
        # Links cost much the same, so a plain queue revisits few regions and beats a heap.
        queue, first, last = w.stack, 0, 1
        field.distances[goal], queue[0] = 0, goal
        while first < last:
            index = queue[first & _QUEUE_MASK]
            first += 1
            place, distance = region(body, index), field.distances[index]
            place.queued = False
            for at in range(place.links):
                onward, total = place.neighbours[at], distance + place.costs[at]
                if total < field.distances[onward]:
                    field.distances[onward] = total
                    if not region(body, onward).queued:
                        region(body, onward).queued, queue[last & _QUEUE_MASK] = True, onward
                        last += 1
    return field


@compiled
def _downhill(body: Body, field: Field, index: int) -> int:
    place, best, least = region(body, index), index, _FAR
    for at in range(place.links):
        onward = place.neighbours[at]
        total = field.distances[onward] + place.costs[at]
        if total < least and field.distances[onward] < field.distances[index]:
            best, least = onward, total
    return best


@compiled
def next_stop(w: World, u: Unit, x: int, y: int) -> tuple[int, int, int]:
    """Whether and where to go on the way to this point, or to the nearest that can be reached."""
    kind = about(w, u)
    body = regions_for(w, kind)
    here = _region_near(w, body, u.left, u.top, 0)
    if here == NO_REGION:
        return ARRIVED, x, y
    island = region(body, here).island
    goal = _region_near(w, body, x - kind.left, y - kind.up, island)
    if goal == NO_REGION:
        goal = _nearest_on_island(w, body, x, y, island)
    if goal == here:
        return ARRIVED, x, y
    field = _field_to(w, kind.body, goal)
    for step in range(_LOOK_AHEAD):
        w.stack[step] = here = _downhill(body, field, here)
    if w.stack[0] == goal:
        return ARRIVED, x, y
    for step in range(_LOOK_AHEAD - 1, 0, -1):
        place = region(body, w.stack[step])
        if open_line(w, u, place.x, place.y):
            return IN_SIGHT, place.x, place.y
    place = region(body, w.stack[1])
    if max(abs(place.x - u.x), abs(place.y - u.y)) > 320:
        place = region(body, w.stack[0])
    return HIDDEN, place.x, place.y
