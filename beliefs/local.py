"""What one unit believes: what it sees, what it remembers, and what hurt it."""

from typing import NamedTuple

from ..game.clock import SECOND
from ..game.damage import weapon_against
from ..game.geometry import gap
from ..traces.journal import Journal, Kind
from .body import Body
from .sighting import Sighting

MEMORY = 30 * SECOND  # Guessed: by then a mobile unit could be anywhere.
RANGE_SLACK = 96  # Range upgrades, and the ground covered while the shot flew.
NEVER = -(10**6)


class Noticed(NamedTuple):
    sightings: tuple[Sighting, ...]

    def __str__(self) -> str:
        return "sees " + ", ".join(map(str, self.sightings))


class Forgot(NamedTuple):
    ids: tuple[int, ...]

    def __str__(self) -> str:
        return "forgets " + ", ".join(f"#{id}" for id in self.ids)


class Hurt(NamedTuple):
    by: Sighting | None

    def __str__(self) -> str:
        return f"was hurt by {self.by or 'something unseen'}"


class LocalBeliefs:
    def __init__(self, holder: str, body: Body, journal: Journal) -> None:
        self._holder, self._body, self._journal = holder, body, journal
        self.sees: list[Sighting] = []
        """Nearest first."""
        self.memory: dict[int, Sighting] = {}
        """Each enemy as this unit last saw it, or was told of it."""
        self.notes: dict[int, int] = {}
        """For each remembered enemy, the journal note that says how it was learnt of."""
        self.hurt_at = NEVER
        self.hurt_by: Sighting | None = None
        self.hurt_note = 0
        self._tidied_at = journal.frame

    def see(self, sightings: list[Sighting]) -> None:
        self.sees = sightings
        if sightings:
            self.remember(sightings)
        if self.memory and self._journal.frame - self._tidied_at > MEMORY:
            self._forget_the_stale()

    def remember(self, sightings: list[Sighting], told_in: int = 0) -> None:
        """`told_in` is the note of the message, for what is known at second hand."""
        memory = self.memory
        new = [seen for seen in sightings if seen.id not in memory]
        for seen in sightings:
            memory[seen.id] = seen
        if new:
            kind, because = (Kind.BELIEF, (told_in,)) if told_in else (Kind.SIGHTING, ())
            note = self._note(kind, "enemies", Noticed(tuple(new)), because)
            for seen in new:
                self.notes[seen.id] = note

    def feel_hurt(self, frame: int) -> None:
        culprit = self._likeliest_attacker()
        same = frame - self.hurt_at < 2 * SECOND and bool(culprit) == bool(self.hurt_by)
        self.hurt_at, self.hurt_by = frame, culprit
        if not same:
            because = (self.notes[culprit.id],) if culprit else ()
            kind = Kind.BELIEF if culprit else Kind.SIGHTING
            self.hurt_note = self._note(kind, "hurt", Hurt(culprit), because)

    def _likeliest_attacker(self) -> Sighting | None:
        body, in_range = self._body, None
        for seen in self.sees:
            weapon, _ = weapon_against(seen.kind, body.kind.flies or body.lifted)
            if weapon and seen.order_target == body.id:
                return seen
            if weapon and not in_range:
                reach = weapon.range + RANGE_SLACK
                if gap(seen.kind, seen.position, body.kind, body.position) <= reach:
                    in_range = seen
        return in_range

    def _forget_the_stale(self) -> None:
        self._tidied_at = now = self._journal.frame
        stale = [
            id
            for id, seen in self.memory.items()
            if now - seen.frame > MEMORY and not seen.kind.is_building
        ]
        for id in stale:
            del self.memory[id], self.notes[id]
        if stale:
            self._note(Kind.RETRACTION, "enemies", Forgot(tuple(stale)), ())

    def _note(self, kind: Kind, subject: str, claim: object, because: tuple[int, ...]) -> int:
        return self._journal.note(kind, self._holder, subject, claim, "local", because)
