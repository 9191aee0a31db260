"""The map as a graph, for each size of unit: the connected parts of its 128-pixel sectors.

A graph is made when first needed, and redone only where buildings have come or gone.
"""

from math import sqrt

from ..compiler import compiled
from ..core.figures import Kind
from ..core.space import SOLID, found, within
from ..core.world import WINDOW, Body, Region, World
from .window import BLOCKED, free_pixel, joins_east, joins_south, mask_of, open_window, paint

SECTOR = 16  # In cells.
NO_REGION = -1

# A cell holds its region's number within the sector, from 1, and whether it is open to each side.
_NUMBER, _EAST, _SOUTH, _FREE = 7, 8, 16, 32


@compiled
def sectors(w: World) -> tuple[int, int]:
    return (w.width + 3) >> 2, (w.height + 3) >> 2


@compiled
def region(body: Body, index: int) -> Region:
    return body.regions[index]


@compiled
def region_at(w: World, body: Body, x: int, y: int) -> int:
    """The region of this 8-pixel cell."""
    if not (0 <= x < w.width * 4 and 0 <= y < w.height * 4 and body.cells[x, y] & _NUMBER):
        return NO_REGION
    return ((x >> 4) * sectors(w)[1] + (y >> 4)) * 8 + (body.cells[x, y] & _NUMBER) - 1


@compiled
def _flood(w: World, body: Body, left: int, top: int, start: int, number: int) -> int:
    """Number the cells that join the first one, list them on the stack, and return how many."""
    cells, stack, count, at = body.cells, w.stack, 1, 0
    stack[0] = start
    cells[left + (start >> 6), top + (start & 63)] |= number
    while at < count:
        x, y = stack[at] >> 6, stack[at] & 63
        at += 1
        for step in range(4):
            to_x, to_y = x + (step == 0) - (step == 1), y + (step == 2) - (step == 3)
            if (to_x | to_y) >> 4 == 0 and not cells[left + to_x, top + to_y] & _NUMBER:
                gate = cells[left + min(x, to_x), top + min(y, to_y)]
                if gate & (_EAST if step < 2 else _SOUTH):
                    cells[left + to_x, top + to_y] |= number
                    stack[count] = to_x * WINDOW + to_y
                    count += 1
    return count


@compiled
def _find_middle(w: World, kind: Kind, place: Region, count: int) -> None:
    sum_x = sum_y = 0
    for at in range(count):
        sum_x, sum_y = sum_x + (w.stack[at] >> 6), sum_y + (w.stack[at] & 63)
    best, least = 0, 1 << 40
    for at in range(count):
        cell = w.stack[at]
        off = abs((cell >> 6) * count - sum_x) + abs((cell & 63) * count - sum_y)
        if off < least:
            best, least = cell, off
    x, y = free_pixel(best, mask_of(w, best))
    place.x, place.y = w.window.x * 8 + x + kind.left, w.window.y * 8 + y + kind.up


@compiled
def _divide(w: World, kind: Kind, body: Body, sector_x: int, sector_y: int) -> None:
    left, top, sector = sector_x * SECTOR, sector_y * SECTOR, sector_x * sectors(w)[1] + sector_y
    open_window(w, left, top, kind.width, kind.height)
    mark = w.found_top
    for at in within(w, left * 8, top * 8, left * 8 + 176, top * 8 + 176, SOLID):
        if found(w, at).solid:
            paint(w, found(w, at))
    w.found_top = mark
    for x in range(SECTOR):
        for y in range(SECTOR):
            cell, state = x * WINDOW + y, 0
            mask = mask_of(w, cell)
            if mask != BLOCKED:
                state = _FREE | _EAST * joins_east(mask, mask_of(w, cell + WINDOW))
                state |= _SOUTH * joins_south(mask, mask_of(w, cell + 1))
            body.cells[left + x, top + y] = state
    number = 0
    for x in range(SECTOR):
        for y in range(SECTOR):
            if body.cells[left + x, top + y] & (_FREE | _NUMBER) == _FREE and number < _NUMBER:
                count = _flood(w, body, left, top, x * WINDOW + y, number + 1)
                _find_middle(w, kind, region(body, sector * 8 + number), count)
                number += 1
    body.counts[sector] = number


@compiled
def _link(body: Body, index: int, other_index: int) -> None:
    place, other = region(body, index), region(body, other_index)
    for at in range(place.links):
        if place.neighbours[at] == other_index:
            return
    if place.links < len(place.neighbours):
        dx, dy = other.x - place.x, other.y - place.y
        place.neighbours[place.links] = other_index
        place.costs[place.links] = int(sqrt(dx * dx + dy * dy)) + 1
        place.links += 1


@compiled
def _link_across(w: World, body: Body, x: int, y: int, east: int) -> None:
    if body.cells[x, y] & (_EAST if east else _SOUTH):
        here, there = region_at(w, body, x, y), region_at(w, body, x + east, y + 1 - east)
        if here != NO_REGION and there != NO_REGION:
            _link(body, here, there)
            _link(body, there, here)


@compiled
def _link_all(w: World, body: Body) -> None:
    """Link regions that share a border, then those that one such step joins diagonally."""
    across, down = sectors(w)
    for sector in range(across * down):
        for index in range(sector * 8, sector * 8 + body.counts[sector]):
            region(body, index).links = region(body, index).island = 0
    for sector in range(across * down):
        left, top = sector // down * SECTOR, sector % down * SECTOR
        for step in range(SECTOR if body.counts[sector] else 0):
            _link_across(w, body, left + SECTOR - 1, top + step, 1)
            _link_across(w, body, left + step, top + SECTOR - 1, 0)
    for sector in range(across * down):
        for index in range(sector * 8, sector * 8 + body.counts[sector]):
            place = region(body, index)
            for first in range(place.links):
                for second in range(place.links):
                    one, other = place.neighbours[first], place.neighbours[second]
                    if abs((one >> 3) - sector) == 1 and abs((other >> 3) - sector) == down:
                        _link(body, one, other)
                        _link(body, other, one)


@compiled
def _find_islands(w: World, body: Body) -> None:
    for sector in range(sectors(w)[0] * sectors(w)[1]):
        for index in range(sector * 8, sector * 8 + body.counts[sector]):
            if region(body, index).island == 0:
                region(body, index).island, w.stack[0], count = index + 1, index, 1
                while count:
                    count -= 1
                    place = region(body, w.stack[count])
                    for at in range(place.links):
                        if region(body, place.neighbours[at]).island == 0:
                            region(body, place.neighbours[at]).island = index + 1
                            w.stack[count] = place.neighbours[at]
                            count += 1


@compiled
def regions_for(w: World, kind: Kind) -> Body:
    body = w.bodies[kind.body]
    if body.layout != w.layout:
        for x in range(sectors(w)[0]):
            for y in range(sectors(w)[1]):
                if body.layout == 0 or w.sector_layout[x, y] > body.layout:
                    _divide(w, kind, body, x, y)
        body.layout = w.layout
        _link_all(w, body)
        _find_islands(w, body)
    return body
