"""The one way out for commands.

It drops repeats, protects attacks, books purchases, and keeps a frame's commands within what a
turn of the retail game holds. What does not fit goes on a later frame, the most urgent first.
"""

from array import array
from collections.abc import Callable
from hashlib import blake2b

from ..beliefs.body import Body
from ..beliefs.senses import Senses
from ..game.commands import Command
from ..game.controls import Control, send_control
from ..game.ids import CommandType as C
from ..game.items import Item, for_sale, item
from ..game.turns import DEAREST_BYTES, OPTIMISATION_LEVEL, Turn, bytes_a_frame
from ..game.types import Order, UnitType, UpgradeType
from .ledger import Ledger

SAME_PLACE = 24
"""Pixels within which a new destination is the old one."""
REFRESH = 240
"""Frames after which a standing order may be given again, in case the unit is stuck."""

WIND_UP = {UnitType.DRAGOON: 8, UnitType.HYDRALISK: 5, UnitType.DEVOURER: 10}
"""Frames from the cooldown's start to the shot, as measured in OpenBW. Other units' shots leave
at once, or the engine itself holds orders back for them."""

_PURCHASES = frozenset((C.TRAIN, C.MORPH, C.RESEARCH, C.UPGRADE, C.BUILD_ADDON))
_TO_A_PLACE = frozenset((C.MOVE, C.ATTACK_MOVE, C.PATROL, C.UNLOAD_ALL_POSITION))
_AT_A_UNIT = frozenset(
    (C.ATTACK_UNIT, C.GATHER, C.REPAIR, C.FOLLOW, C.RIGHT_CLICK_UNIT, C.LOAD, C.USE_TECH_UNIT)
)
_BREAKS_AN_ATTACK = frozenset((C.MOVE, C.ATTACK_MOVE, C.ATTACK_UNIT, C.HOLD_POSITION, C.STOP))
_ROUTINE = _BREAKS_AN_ATTACK | {
    C.PATROL, C.FOLLOW, C.GATHER, C.RETURN_CARGO, C.REPAIR, C.RIGHT_CLICK_POSITION,
    C.RIGHT_CLICK_UNIT, C.SET_RALLY_POSITION, C.SET_RALLY_UNIT,
}  # fmt: skip
"""Any other command, such as a spell or a siege, goes ahead of these."""
_HEAD_START_IN_DANGER, _HEAD_START_IN_CONTACT = 12, 8
"""Frames that a calm unit's command must have waited to be as urgent."""
_BUILDING = (Order.PLACE_BUILDING, Order.DRONE_START_BUILD, Order.DRONE_LAND, Order.DRONE_BUILD)


class ConflictingCommands(Exception):
    """Two different commands for one unit on one frame: always a bug."""


class CommandGate:
    def __init__(
        self, senses: Senses, ledger: Ledger, complain: Callable[[str, Exception], None]
    ) -> None:
        self._senses, self._ledger, self._complain = senses, ledger, complain
        self._in_flight = senses.frame.latency + 1
        self._outgoing: dict[int, Command] = {}
        self._last: dict[int, tuple[Command, int]] = {}
        self._waiting: dict[int, Command] = {}
        self._waiting_since: dict[int, int] = {}
        self._room = bytes_a_frame(senses.frame.latency)
        self._digest = blake2b(digest_size=8)
        self.sent = 0
        self.override: Callable[[dict[int, Command]], dict[int, Command]] | None = None
        """Given each frame's commands by unit, returns those to send instead. Rewinds use it."""
        self.delayed = 0
        """How many times a command has been put off for a frame."""
        send_control(senses.frame, Control.SET_COMMAND_OPTIMIZER_LEVEL, OPTIMISATION_LEVEL)

    @property
    def digest(self) -> str:
        """Of every command so far, with its frame and unit."""
        return self._digest.hexdigest()

    def last(self, unit: int) -> tuple[Command, int] | None:
        """The unit's latest command, and the frame that it went out on."""
        return self._last.get(unit)

    def submit(self, body: Body, command: Command) -> bool:
        """Returns whether the command is taken. It replaces one that is waiting for room."""
        if earlier := self._outgoing.get(body.id):
            if earlier != command:
                error = ConflictingCommands(f"{body} was told to {earlier}, and then to {command}")
                self._complain(repr(body), error)
            return False
        if self._is_repeat(body, command):
            return False
        if command.kind in _BREAKS_AN_ATTACK and self.wind_up_left(body):
            return False
        if command.kind in _PURCHASES and not self._ledger.spend(body, self._price(command)):
            return False
        self._outgoing[body.id] = command
        self._last[body.id] = command, self._senses.now
        return True

    def flush(self) -> None:
        """Sends this frame's commands, and those that were waiting, as far as they fit."""
        for body in self._senses.lost:
            self._waiting.pop(body.id, None)
            if body.id not in self._outgoing:
                self._last.pop(body.id, None)
        if not (self._outgoing or self._waiting or self.override):
            return
        outgoing, self._outgoing = self._outgoing, {}
        if self._waiting or len(outgoing) * DEAREST_BYTES > self._room:
            outgoing = self._fill_the_turn(self._waiting | outgoing)
        if self.override:
            outgoing = self.override(outgoing)
        if outgoing:
            self._senses.frame.send(outgoing.items())
            words = array("i", [self._senses.now, *outgoing])
            for command in outgoing.values():
                words.extend(command)
            self._digest.update(words)
            self.sent += len(outgoing)

    def forget(self) -> None:
        """Drops the memory of standing and waiting commands, so that none counts as a repeat."""
        self._last, self._waiting = {}, {}

    def _fill_the_turn(self, commands: dict[int, Command]) -> dict[int, Command]:
        """Returns those that fit, the most urgent first, and leaves the rest waiting."""
        senses, turn = self._senses, Turn(self._room)
        now, own, in_contact = senses.now, senses.own, senses.look.in_contact
        since = self._waiting_since if self._waiting else {}

        def turn_of(unit: int) -> tuple[int, int]:
            kind, asked_at = commands[unit].kind, since.get(unit, now)
            if kind not in _ROUTINE:
                return (0 if kind in _PURCHASES else 1), asked_at
            if unit in senses.hurt or own[unit].under_storm:
                return 2, asked_at - _HEAD_START_IN_DANGER
            return 2, asked_at - _HEAD_START_IN_CONTACT * (unit in in_contact)

        going, self._waiting = {}, {}
        for unit in sorted(filter(own.__contains__, commands), key=turn_of):
            body, command = own[unit], commands[unit]
            # A unit may have begun to shoot while its command waited.
            shooting = (
                unit in since and command.kind in _BREAKS_AN_ATTACK and self.wind_up_left(body)
            )
            goes = not shooting and turn.add(body.kind, command)
            (going if goes else self._waiting)[unit] = command
            self._last[unit] = command, now
        self._waiting_since = {unit: since.get(unit, now) for unit in self._waiting}
        self.delayed += len(self._waiting)
        return going

    def _is_repeat(self, body: Body, command: Command) -> bool:
        last, sent_at = self._last.get(body.id, (None, 0))
        kind = command.kind
        if kind is C.ATTACK_UNIT and self._is_already_on(body, command):
            return True
        if last is None or last.kind is not kind:
            return False
        age = self._senses.now - sent_at
        if kind in _TO_A_PLACE:
            same = abs(last.x - command.x) + abs(last.y - command.y) <= SAME_PLACE
            return same and (age <= self._in_flight + 2 or (age < REFRESH and not body.idle))
        if last != command:
            return False
        if age <= self._in_flight:
            return True
        if kind in _AT_A_UNIT:
            return body.order_target == command.target and not body.idle
        if kind is C.BUILD:
            return body.order in _BUILDING or body.constructing
        if kind is C.HOLD_POSITION:
            return body.order == Order.HOLD_POSITION
        return kind is C.RETURN_CARGO and not body.idle

    def _is_already_on(self, body: Body, command: Command) -> bool:
        attacking = body.order == Order.ATTACK_UNIT and body.order_target == command.target
        return attacking and self.is_settled(body)

    def is_settled(self, body: Body) -> bool:
        """Whether no command of ours is about to change what it is doing."""
        last = self._last.get(body.id)
        return last is None or self._senses.now - last[1] > self._in_flight

    def wind_up_left(self, body: Body) -> int:
        """Frames until a new order would arrive too late to cancel the shot."""
        if body.kind in WIND_UP:
            leaves_at = self._senses.fired_at.item(body.id) + WIND_UP[body.kind]
            if (left := leaves_at - self._senses.now - self._in_flight + 1) > 0:
                return left
        begun = body.starting_attack or body.in_attack_frame
        return int(begun and not (body.cooldown or body.air_cooldown))

    def _price(self, command: Command) -> Item:
        subject = command.subject
        assert subject is not None
        if isinstance(subject, UpgradeType):
            level = int(self._senses.frame.players["upgradeLevel"][self._senses.me, subject]) + 1
            return item(subject, level if for_sale(subject, level) else level - 1)
        return item(subject)
