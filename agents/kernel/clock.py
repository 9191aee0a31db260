"""Who steps on this frame. An agent that nothing wakes costs nothing."""

from __future__ import annotations

from collections import defaultdict
from time import perf_counter
from typing import TYPE_CHECKING

from .agent import Agent
from .unit_agent import UnitAgent

if TYPE_CHECKING:
    from .world import World


class AlarmClock:
    def __init__(self, world: World) -> None:
        self._world = world
        self._alarms: dict[int, list[UnitAgent]] = defaultdict(list)
        self._finished = -1
        self.steps = self.deferred = 0

    def wake(self, agent: Agent, frame: int) -> None:
        """No later than `frame`. An agent steps at most once a frame."""
        frame = max(frame, agent.stepped_at + 1, self._finished + 1)
        if agent.wakes_at <= agent.stepped_at or frame < agent.wakes_at:
            agent.wakes_at = frame
            if isinstance(agent, UnitAgent):
                self._alarms[frame].append(agent)

    def run(self, deadline: float | None) -> None:
        """Managers go first and from the top, so that an order can reach a unit within the frame.

        Past the `deadline`, a `perf_counter` reading, only units that see an enemy still step.
        """
        world, now = self._world, self._world.now
        for manager in list(world.organisation.managers.values()):
            if manager.wakes_at <= now:
                if deadline and perf_counter() > deadline:
                    self.deferred += 1
                else:
                    self._step(manager)
        in_contact = world.senses.look.in_contact
        for unit in self._alarms[now]:  # Mail between units can lengthen the list as it runs.
            if unit.wakes_at != now or unit.stepped_at == now or not unit.alive:
                continue
            if deadline and unit.unit_id not in in_contact and perf_counter() > deadline:
                self.deferred += 1
                unit.wakes_at = now + 1
                self._alarms[now + 1].append(unit)
            else:
                self._step(unit)
        del self._alarms[now]
        self._finished = now

    def _step(self, agent: Agent) -> None:
        agent.stepped_at = agent.wakes_at = now = self._world.now
        started = perf_counter()
        try:
            agent.step()
        except Exception as error:
            self._world.supervisor.recover(agent, error)
        agent.seconds += (spent := perf_counter() - started)
        self._world.role_seconds[agent.role.name] += spent
        self.steps += 1
        self.wake(agent, now + agent.period)
