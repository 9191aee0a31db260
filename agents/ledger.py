"""One ledger of money and supply that has been promised and that the engine does not show yet."""

from dataclasses import dataclass

from ..beliefs.body import Body
from ..beliefs.senses import Senses
from ..game.items import Item
from ..game.layout import PLAYER_DATA, offset_of
from ..game.types import Race

INCOME_WINDOW = 240
TRUST_IN_INCOME = 0.7  # Guessed: the rest goes to what is bought meanwhile.


@dataclass(slots=True)
class Promise:
    """One unit is going to buy one item."""

    item: Item
    body: Body
    due: int
    """When the money will be needed."""
    expires: int
    before: tuple[int, ...] | None = None
    """How the unit looked when the command went out; None until then."""


def _showing(body: Body) -> tuple[int, ...]:
    """What changes on a unit when a purchase takes effect."""
    return body.type_id, body.queue_length, body.training, body.tech, body.upgrade, body.addon


class Ledger:
    def __init__(self, senses: Senses, race: Race) -> None:
        self._senses = senses
        self._words = senses.frame.words
        me = offset_of("players") + senses.me * PLAYER_DATA.itemsize
        self._minerals, self._gas, self._mined, self._harvested, total, used = (
            (me + offset_of(field, PLAYER_DATA)) // 4
            for field in (
                "minerals", "gas", "gatheredMinerals", "gatheredGas", "supplyTotal", "supplyUsed"
            )
        )  # fmt: skip
        self._supply_total, self._supply_used = total + race, used + race
        self.promises: dict[int, Promise] = {}
        """By the id of the unit that buys, so no larva or building is spent twice."""
        self.mineral_rate = self.gas_rate = 0.0
        """Income a frame, of late."""
        self._history: list[tuple[int, int]] = []

    def update(self) -> None:
        now = self._senses.now
        if self.promises:
            own = self._senses.own
            self.promises = {
                id: promise
                for id, promise in self.promises.items()
                if now <= promise.expires
                and own.get(id) is promise.body
                and (promise.before is None or promise.before == _showing(promise.body))
            }
        if now % 24 == 0:
            self._history.append((self._words[self._mined], self._words[self._harvested]))
            del self._history[: -INCOME_WINDOW // 24 - 1]
            (minerals, gas), (minerals_now, gas_now) = self._history[0], self._history[-1]
            frames = max(24 * (len(self._history) - 1), 1)
            self.mineral_rate = (minerals_now - minerals) / frames
            self.gas_rate = (gas_now - gas) / frames

    def promise(self, body: Body, item: Item, due_in: int = 0, patience: int = 24) -> None:
        due = self._senses.now + due_in
        self.promises[body.id] = Promise(item, body, due, due + patience)

    def cancel(self, unit: int) -> None:
        self.promises.pop(unit, None)

    def spend(self, body: Body, item: Item) -> bool:
        """Book a purchase whose command is about to go out, unless it cannot be paid for."""
        if not self.can_pay(item, body.id):
            return False
        now = self._senses.now
        expires = now + self._senses.frame.latency + 2
        self.promises[body.id] = Promise(item, body, now, expires, _showing(body))
        return True

    def can_pay(self, item: Item, buyer: int) -> bool:
        """From what is in the bank, less the commands that are on their way."""
        sent = [p.item for id, p in self.promises.items() if p.before and id != buyer]
        supply = self.supply_total - self._words[self._supply_used]
        return (
            item.minerals <= self.banked_minerals - sum(each.minerals for each in sent)
            and item.gas <= self.banked_gas - sum(each.gas for each in sent)
            and (not item.supply or item.supply <= supply - sum(each.supply for each in sent))
        )

    def free(self) -> tuple[float, float]:
        """Minerals and gas that no promise needs. A distant promise leans on income."""
        minerals, gas, now = float(self.banked_minerals), float(self.banked_gas), self._senses.now
        promised = latest = 0
        for promise in sorted(self.promises.values(), key=lambda promise: promise.due):
            promised += promise.item.minerals
            income = max(promise.due - now, 0) * self.mineral_rate * TRUST_IN_INCOME
            latest = max(latest, promised - income)
            gas -= promise.item.gas
        return minerals - latest, gas

    @property
    def banked_minerals(self) -> int:
        return self._words[self._minerals]

    @property
    def banked_gas(self) -> int:
        return self._words[self._gas]

    @property
    def supply_total(self) -> int:
        return min(self._words[self._supply_total], 400)

    @property
    def supply_used(self) -> int:
        """Doubled, like all supply in the code, and with promises counted."""
        promised = sum(promise.item.supply for promise in self.promises.values())
        return self._words[self._supply_used] + promised
