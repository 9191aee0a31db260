"""Gathering: keeping to one patch, and losing few frames there.

The engine looks at a gatherer's order only on every ninth frame, so a worker stands for four
frames on average when it gets to its patch. A repeated order restarts that count.
Stardust showed that it can be timed so that the look comes just as the worker arrives.
"""

from __future__ import annotations

from math import ceil, dist, hypot
from typing import TYPE_CHECKING

from ....beliefs.body import Body
from ....game import commands
from ....game.commands import Command
from ....game.geometry import TILE
from ....game.ids import CommandType
from ....game.types import Order, UnitType
from ...jobs import Harvest, Mine
from ...kernel import Action, Behaviour, Module, rule

if TYPE_CHECKING:
    from ...kernel.world import World
    from .worker import Worker

# Observed in OpenBW, in frames.
POLL = 9
GATHER_POLLS_AFTER = 10
"""From a repeated order taking effect to the engine's look."""
MINING_TIMER = 75
MINING_OVERRUN = 7
"""From the mining timer's end to the look that notices it."""
ACCELERATION = 0.26

DELIVERING = frozenset(
    (Order.RETURN_MINERALS, Order.RETURN_GAS, Order.RESET_COLLISION, Order.RESET_HARVEST_COLLISION)
)
_AT_THE_PATCH = frozenset((Order.WAIT_FOR_MINERALS, Order.MINING_MINERALS))
_AT_THE_GAS = frozenset((Order.MOVE_TO_GAS, Order.WAIT_FOR_GAS, Order.HARVEST_GAS))


class Miners:
    """Who mines which patch, for the workers at one patch to time their turns by."""

    def __init__(self, world: World) -> None:
        units = world.frame.units
        self._timer, self._senses = units["orderTimer"], world.senses
        self._resources = units["resources"]
        self._goal = units["targetPositionX"], units["targetPositionY"]
        self._velocity = units["velocityX"], units["velocityY"]
        self._crews: dict[int, dict[int, Body]] = {}
        self._census, self._counted_at = world.census, -1
        self._headcounts: dict[UnitType, int] = {}

    def headcount(self, worker: UnitType) -> int:
        """Returns how many we have. The census is asked again only after an event."""
        if self._counted_at != (changed_at := self._senses.eventful_at):
            self._counted_at, self._headcounts = changed_at, {}
        if worker not in self._headcounts:
            self._headcounts[worker] = self._census.done(worker)
        return self._headcounts[worker]

    def join(self, patch: int, body: Body) -> None:
        crew = self._crews.setdefault(patch, {})
        if body.id not in crew:
            locked = self._senses.locked_patch
            for id in [id for id in crew if locked.get(id) != patch]:
                del crew[id]
        crew[body.id] = body

    def busy_for(self, patch: int) -> int:
        """Returns the frames until whoever is mining the patch lets go of it."""
        for body in self._crews.get(patch, {}).values():
            if body.order == Order.MINING_MINERALS and body.order_target == patch:
                return self.mining_left(body) + MINING_OVERRUN
        return 0

    def resources(self, patch: int) -> int:
        return self._resources.item(patch)

    def mining_left(self, body: Body) -> int:
        return self._timer.item(body.id)

    def arrives_in(self, body: Body) -> float:
        """Returns the frames until a worker reaches the end of its move, if nothing stops it."""
        id, top = body.id, body.kind.speed
        way = dist(body.position, (self._goal[0].item(id), self._goal[1].item(id)))
        lacking = max(top - hypot(self._velocity[0].item(id), self._velocity[1].item(id)), 0)
        return (way + lacking * lacking / (2 * ACCELERATION)) / top


def is_gathering(me: Worker) -> bool:
    return type(me.job) in (Mine, Harvest)


def is_mining(me: Worker) -> bool:
    return type(me.job) is Mine


def is_harvesting(me: Worker) -> bool:
    return type(me.job) is Harvest


def carries_something(me: Worker) -> bool:
    return me.body.cargo > 0


def gather_again(me: Worker, patch: int) -> Command:
    """Returns the order to gather in the form that was not sent last, as the gate drops repeats."""
    last = me.model.gate.last(me.unit_id)
    was_gather = last is not None and last[0].kind is CommandType.GATHER
    return commands.right_click(patch) if was_gather else commands.gather(patch)


@rule(carries_something)
def deliver(me: Worker) -> Action:
    if is_mining(me) and me.body.order == Order.RETURN_GAS:
        me.wake_in(6)  # Or it would be back inside the refinery before it looked again.
    me.made_progress()
    return me.body.order in DELIVERING or commands.RETURN_CARGO


class TimeTheTrip(Behaviour):
    """Repeats the order to gather so that the engine looks as soon as the patch can be mined.

    That also keeps a worker from wandering off to another patch when it finds its own busy.
    """

    guards = (is_mining,)
    most_workers: int = 26
    """With more workers than this, the time is better spent on the army."""
    margin: float = 2.5
    """Frames late that it aims for, since one frame early costs eight."""
    too_late: float = 2.0
    """Frames past the right moment at which it leaves the order alone."""
    longest_wait: int = 16
    """Frames for which it holds off from a busy patch. For longer, it joins the engine's queue."""

    def act(self, me: Worker) -> Action:
        body, job, model = me.body, me.job, me.model
        assert isinstance(job, Mine)
        order, miners = body.order, me.miners
        me.is_timing = me.danger >= me.caution and miners.headcount(body.kind) <= self.most_workers
        if not me.is_timing:
            return None
        if order == Order.RETURN_MINERALS:
            me.timed = False
            me.wake_in(int(min(miners.arrives_in(body), 4 * POLL)) + POLL)
        elif body.order_target != job.patch or not model.gate.is_settled(body):
            me.wake_in(POLL)
        elif order == Order.MINING_MINERALS:
            me.timed = False
            me.wake_in(miners.mining_left(body) + 3 * POLL)
        elif order == Order.WAIT_FOR_MINERALS:
            me.wake_in(miners.busy_for(job.patch) + 8 * POLL)
        elif order == Order.MOVE_TO_MINERALS and not body.cargo:
            command = None if me.timed else self._approach(me, job.patch)
            # Once the order is timed, nothing is left to do until the load is on its way home.
            me.wake_in(MINING_TIMER + 3 * POLL if me.timed and command else 6 * POLL)
            return command
        return None

    def _approach(self, me: Worker, patch: int) -> Action:
        lead = me.model.latency + GATHER_POLLS_AFTER
        early = me.miners.arrives_in(me.body) + self.margin - lead
        if early > 0:
            me.wake_in(ceil(early))
            return None
        wait = me.miners.busy_for(patch) - lead
        if wait > self.longest_wait or (wait < 0 and early < -self.too_late):
            me.timed = True
            return None
        me.timed = wait <= 0
        if wait > POLL:  # Each repeat puts the look off, so that it does not find the patch busy.
            me.wake_in(min(wait - me.model.latency - 2, POLL))
        elif wait > 0:
            me.wake_in(wait)
            last = me.model.gate.last(me.unit_id)
            if early >= -1 or (last and me.now - last[1] + wait <= lead):
                return None
        me.miners.join(patch, me.body)
        return gather_again(me, patch)


@rule(is_mining)
def mine_own_patch(me: Worker) -> Action:
    """Left alone, a worker that finds its patch busy wanders off to another, and loses time."""
    job, body = me.job, me.body
    assert isinstance(job, Mine)
    if job.patch not in me.model.senses.neutrals:
        me.wake_in(12)
        return me.is_stuck(job.at) or me.travel(job.at)
    me.model.senses.locked_patch[me.unit_id] = job.patch
    if me.is_timing:
        me.miners.join(job.patch, body)
    on_it = body.order_target == job.patch and not body.idle
    left, me.patch_left = me.patch_left, me.miners.resources(job.patch)
    is_being_mined = me.patch_left != left and dist(me.position, job.at) < 10 * TILE
    if is_being_mined or (on_it and body.order in _AT_THE_PATCH):
        me.made_progress()
    elif me.is_stuck(job.at):
        return True
    if on_it or body.order in DELIVERING:
        return True
    if me.is_timing or me.foes:
        me.timed = me.miners.busy_for(job.patch) <= me.model.latency + GATHER_POLLS_AFTER + 2
        me.wake_in(me.model.latency + 2)
    return commands.gather(job.patch)


@rule(is_harvesting)
def harvest_gas(me: Worker) -> Action:
    job, body = me.job, me.body
    assert isinstance(job, Harvest)
    refinery = me.model.senses.own.get(job.refinery)
    left, me.patch_left = me.patch_left, refinery.resources if refinery else 0
    is_being_mined = (
        refinery
        and dist(me.position, refinery.position) < 10 * TILE
        and (left != me.patch_left or not left)
    )
    if is_being_mined or body.order in (Order.WAIT_FOR_GAS, Order.HARVEST_GAS):
        me.made_progress()
    elif refinery and me.is_stuck(refinery.position):
        return True
    on_it = body.order in _AT_THE_GAS and body.order_target in (job.refinery, -1)
    return on_it or body.order in DELIVERING or commands.gather(job.refinery)


gather = Module("gather", TimeTheTrip(), deliver, mine_own_patch, harvest_gas, when=[is_gathering])
