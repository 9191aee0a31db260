"""Economy and strategy in one manager."""

from collections.abc import Iterable

from ...agents.kernel import Message, UnitAgent
from ..commander import Commander
from ..economy.economy import Economy
from ..merged import Merged
from ..messages import Lent, Want
from ..scouting import Scouting
from ..strategy import StrategyPlanner


class Strategist(StrategyPlanner, Scouting, Economy, Merged, Commander):
    """Over the workers, the overlords and the scouts."""

    def setup(self) -> None:
        super().setup()
        self._out_scouting: list[UnitAgent] = []
        self._list_sent_at, vars(self)["_sent_at"] = 0, {}

    def hear(self, message: Message) -> None:
        if isinstance(lent := message.content, Lent):
            self._out_scouting.append(lent.unit)
        super().hear(message)

    def spare_units(self) -> Iterable[UnitAgent]:
        workers = Economy.spare_units(self) if self._is_lending else ()
        return [*Scouting.spare_units(self), *workers]

    def release(self, unit: UnitAgent) -> None:
        self._out_scouting = [scout for scout in self._out_scouting if scout is not unit]
        super().release(unit)

    def _send(self, wants: tuple[Want, ...]) -> bool:
        """The planner and scouting both call something `_sent_at`."""
        state = vars(self)
        scoutings, state["_sent_at"] = state["_sent_at"], self._list_sent_at
        sent = super()._send(wants)
        self._list_sent_at, state["_sent_at"] = state["_sent_at"], scoutings
        return sent

    def _scouts(self) -> list[UnitAgent]:
        self._out_scouting = [u for u in self._out_scouting if u.alive and u.parent is self]
        return list(self._out_scouting)
