"""Who steps on this frame. An agent that nothing wakes costs nothing."""

from __future__ import annotations

from collections import defaultdict
from operator import attrgetter
from time import perf_counter
from typing import TYPE_CHECKING

from ...traces.journal import NO_UNIT
from .agent import Agent
from .unit_agent import UnitAgent

if TYPE_CHECKING:
    from .world import World

SLACK = 3
"""Frames for which a step may be put off, so that no frame has to take them all."""
LEAST_ROOM = 16
"""Steps of units out of contact that one frame has room for, or more with a large army."""
_WAKES_AT = attrgetter("wakes_at")


class AlarmClock:
    def __init__(self, world: World) -> None:
        self._world = world
        self._alarms: dict[int, list[UnitAgent]] = defaultdict(list)
        self._waiting_since: dict[UnitAgent, int] = {}
        self._finished = -1
        self._managers_at = 0
        """No manager is due before this frame."""
        self.steps = self.deferred = 0

    def wake(self, agent: Agent, frame: int) -> None:
        """No later than `frame`. An agent steps at most once a frame."""
        if frame <= agent.stepped_at or frame <= self._finished:
            frame = max(agent.stepped_at, self._finished) + 1
        if agent.wakes_at <= agent.stepped_at or frame < agent.wakes_at:
            agent.wakes_at = frame
            if agent.unit_id != NO_UNIT:
                self._alarms[frame].append(agent)  # pyright: ignore[reportArgumentType]
            elif frame < self._managers_at:
                self._managers_at = frame

    def run(self, deadline: float | None) -> None:
        """Managers go first and from the top, so that an order can reach a unit within the frame.

        Past the `deadline`, a `perf_counter` reading, only units that see an enemy still step.
        """
        now = self._world.now
        if now >= self._managers_at:
            self._run_managers(now, deadline)
        if now in self._alarms:
            self._run_units(now, deadline)
            del self._alarms[now]
        self._finished = now

    def _run_managers(self, now: int, deadline: float | None) -> None:
        """Timers that ring together are spread out, and so stay apart."""
        busy, organisation = False, self._world.organisation
        for manager in tuple(organisation.managers.values()):
            if manager.wakes_at > now or not manager.alive:
                continue
            slack = min(SLACK, (manager.wakes_at - manager.stepped_at) // 4)
            if busy and not manager.mailbox and now - manager.wakes_at < slack:
                continue
            if deadline and perf_counter() > deadline:
                self.deferred += 1
            else:
                self._step(manager)
                busy = True
        self._managers_at = min(map(_WAKES_AT, organisation.managers.values()), default=now + 1)

    def _run_units(self, now: int, deadline: float | None) -> None:
        """Units in contact always step. The rest may wait, and then go first on the next frame."""
        world = self._world
        in_contact = world.senses.look.in_contact
        room = max(LEAST_ROOM, len(world.organisation.units) // (2 * SLACK))
        waiting: list[UnitAgent] = []
        for unit in self._alarms[now]:  # Mail between units can lengthen the list as it runs.
            if unit.wakes_at != now or unit.stepped_at == now or not unit.alive:
                continue
            if unit.unit_id in in_contact or unit.was_hurt:
                self._step(unit)
                continue
            late = deadline and perf_counter() > deadline
            if late or (room <= 0 and now - self._waiting_since.get(unit, now) < SLACK):
                self.deferred += bool(late)
                unit.wakes_at = now + 1
                waiting.append(unit)
            else:
                self._step(unit)
                room -= 1
        if waiting or self._waiting_since:
            self._waiting_since = {unit: self._waiting_since.get(unit, now) for unit in waiting}
            self._alarms[now + 1][:0] = waiting

    def _step(self, agent: Agent) -> None:
        world = self._world
        agent.stepped_at = agent.wakes_at = now = world.now
        started = perf_counter()
        try:
            agent.step()
        except Exception as error:
            world.supervisor.recover(agent, error)
        world.role_seconds[agent.role.name] += perf_counter() - started
        self.steps += 1
        latest = now + agent.period
        if not now < agent.wakes_at <= latest:
            self.wake(agent, latest)
