"""What one unit believes: what it sees, what it remembers, and what hurt it."""

from typing import NamedTuple

from ..game.clock import SECOND, clock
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


class Recalled(NamedTuple):
    sighting: Sighting

    def __str__(self) -> str:
        return f"remembers {self.sighting} from {clock(self.sighting.frame)}"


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
        """For each remembered enemy, the latest note on it, which `note_of` brings up to date."""
        self._noted: dict[int, Sighting] = {}
        self._told: dict[int, tuple[Sighting, int]] = {}
        self.hurt_at = NEVER
        self.hurt_by: Sighting | None = None
        self.hurt_note = 0
        self._tidied_at, self._hurt_noted_at = journal.frame, NEVER

    def see(self, sightings: list[Sighting]) -> None:
        self.sees = sightings
        if sightings:
            self.remember(sightings)
        if self.memory and self._journal.frame - self._tidied_at > MEMORY:
            self._forget_the_stale()

    def remember(self, sightings: list[Sighting], told_in: int = 0) -> None:
        """`told_in` is the note of the message, for what is known at second hand."""
        memory, new = self.memory, []
        for seen in sightings:
            if seen.id not in memory:
                new.append(seen)
            memory[seen.id] = seen
        if told_in:
            self._told.update((seen.id, (seen, told_in)) for seen in sightings)
        if (glances := self._journal.glances) is not None:
            now = self._journal.frame
            if sightings and sightings is self.sees:
                glances.append((now, self._body.id, sightings))
            else:
                glances += [(now, self._body.id, [seen]) for seen in sightings]
        if new:
            kind, because = (Kind.BELIEF, (told_in,)) if told_in else (Kind.SIGHTING, ())
            note = self._note(kind, "enemies", Noticed(tuple(new)), because)
            for seen in new:
                self.notes[seen.id], self._noted[seen.id] = note, seen

    def note_of(self, enemy: int) -> int:
        """Returns a note of that enemy as it is now believed to be, or 0 if it is unknown."""
        seen = self.memory.get(enemy)
        if seen is None:
            return 0
        if seen is not self._noted.get(enemy):
            heard, message = self._told.get(enemy, (None, 0))
            kind, because = (Kind.BELIEF, (message,)) if heard is seen else (Kind.SIGHTING, ())
            in_view = self.sees and self.sees[0].frame == seen.frame and not because
            claim = Noticed((seen,)) if in_view else Recalled(seen)
            self.notes[enemy] = self._note(kind, "enemies", claim, because)
            self._noted[enemy] = seen
        return self.notes[enemy]

    def forget(self, enemies: list[int]) -> None:
        for id in enemies:
            del self.memory[id], self.notes[id], self._noted[id]
            self._told.pop(id, None)
        if enemies:
            self._note(Kind.RETRACTION, "enemies", Forgot(tuple(enemies)), ())

    def feel_hurt(self, frame: int) -> None:
        culprit = self._likeliest_attacker()
        same = frame - self._hurt_noted_at < 2 * SECOND and bool(culprit) == bool(self.hurt_by)
        self.hurt_at, self.hurt_by = frame, culprit
        if not same:
            because = (self.note_of(culprit.id),) if culprit else ()
            kind = Kind.BELIEF if culprit else Kind.SIGHTING
            self.hurt_note = self._note(kind, "hurt", Hurt(culprit), because)
            self._hurt_noted_at = frame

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
        self.forget(stale)

    def _note(self, kind: Kind, subject: str, claim: object, because: tuple[int, ...]) -> int:
        return self._journal.note(kind, self._holder, subject, claim, "local", because)
