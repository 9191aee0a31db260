"""Keeps every worker on the patch or the gas where it brings the most."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from math import dist, inf

from ...agents.jobs import Harvest, Mine, Watch
from ...agents.kernel import Action, Done, Failed, Manager, Message, UnitAgent, rule
from ...agents.units.worker.jobs import PushThrough
from ...beliefs.clusters import EnemyClusters, steps_of_the_way
from ...game.clock import MINUTE, SECOND
from ...game.geometry import TILE, Point
from ...game.roles import air_raiders
from ...game.terrain import Base
from ...game.types import Order
from ..air_raids import AirRaids
from ..base_manager import BaseManager
from ..messages import LENDERS, PLAN, Borrow, GasWorkers, Lent
from ..stance import STANCE
from .blockers import ClearMineralBlockers, PushThroughMinerals, report_stolen_geysers
from .gas import ManTheGas
from .militia import CallOutTheMilitia, Muster
from .patches import BARRED, MINING, WORKER_SPEED, Patch
from .proxies import KillProxies
from .repair import RepairWhatMatters

ACROSS_THE_BASE = 500
"""Pixels of a walk that does not leave the base."""


class Economy(BaseManager):
    period = 24
    channels = (LENDERS, STANCE, PLAN)
    horizon = 100 * SECOND
    """Frames within which a walk to a better patch must pay for itself."""
    transfer_margin = 1.06
    """How many times better another patch must be for a worker to move."""
    settled_for = 10 * SECOND
    """Frames for which transfers are not weighed again, unless a patch's workers change."""
    transfer_lead = 100
    """Frames before a new hall is done at which workers should arrive, to mine their first load."""
    distant_mining_from = 3.0
    """Workers to a patch at which the next ones mine at a base that has no hall."""
    air_raids = AirRaids()
    air_raid_size = 4
    air_raid_share = 0.3
    """What a patch is worth at a base with no air defence, once the enemy has an air raid."""
    shun_frames = MINUTE
    """How long a patch or a refinery that a worker could not reach is left alone."""
    clear_for, barred_for = 2 * SECOND, 20 * SECOND
    """Frames for which a way counts as it was last seen. Raiders that camp on one come and go."""
    grave_reach = 7 * TILE
    """Pixels within which a worker's death bars a way, for as long."""

    def setup(self) -> None:
        super().setup()
        self.gas_workers: int | None = None
        """Over all refineries. None fills them."""
        self.unsafe_until: dict[Base, int] = {}
        self.unreachable_until: dict[int, int] = {}
        self.blockers_in_hand: set[int] = set()
        self.alarmed_at: dict[Base, int] = {}
        self.pushed_at = 0
        self.militia_is_out = self.is_razing = False
        self.musters: dict[Base, Muster] = {}
        self._patches: dict[int, Patch] = {}
        self._all_patches: dict[tuple[Base, float], dict[int, Patch]] = {}
        self._barred: dict[tuple[int, int, Point], tuple[bool, int]] = {}
        """Whether a way is barred, and until when that stands."""
        self._settled: tuple[dict[int, int], int] = {}, 0
        """The workers on each patch when no transfer paid, and until when that stands."""

    def hear(self, message: Message) -> None:
        match message.content:
            case GasWorkers(total):
                if total != self.gas_workers:
                    self.hurry("man_the_gas")
                self.gas_workers = total
            case Failed(Mine(id, _) | Harvest(id), _):
                self.unreachable_until[id] = self.now + self.shun_frames
                self.hurry("survey_the_patches")
            case Done(PushThrough(_, _, far)):
                self.our_bases.foothold = far
            case Borrow(kind) as request if kind.is_worker and isinstance(message.sender, Manager):
                self._lend_worker(request, message.sender)
            case _:
                super().hear(message)

    def workers(self) -> list[UnitAgent]:
        return [unit for unit in self.units.values() if unit.kind.is_worker]

    def spare_units(self) -> Iterable[UnitAgent]:
        workers = self.workers()
        return [w for w in workers if isinstance(w.assigned, Mine | Watch | None)] or workers

    def miners(self) -> list[UnitAgent]:
        return [u for u in self.units.values() if type(u.assigned) is Mine]

    def safe_bases(self) -> list[Base]:
        """Returns the bases to work at, with those whose hall is done by the time workers come."""
        ours, distance = self.our_bases, self.terrain.distance
        bases, main = ours.working_bases(), ours.main.centre
        bases += [
            base
            for base, hall in ours.depots.items()
            if base not in bases and not hall.lifted and hall.health > 0.5
            if hall.build_frames_left - self.transfer_lead
            < min(distance(main, base.centre), 4000) / WORKER_SPEED
        ]
        return [base for base in bases if self.unsafe_until.get(base, 0) <= self.now] or bases

    def can_reach(self, id: int) -> bool:
        return self.unreachable_until.get(id, 0) <= self.now

    @rule(every=48)
    def survey_the_patches(self) -> Action:
        """Frees each worker whose patch is mined out, out of reach or at a base that is lost."""
        miners, bases = self.miners(), self.safe_bases()
        self._patches = {}
        for base in bases:
            self._add_patches(base)
        distant = sum(w.assigned.patch not in self._patches for w in miners)  # type: ignore
        crowded = len(miners) + distant >= self.distant_mining_from * len(self._patches)
        if crowded and len(bases) >= len(self.our_bases.working_bases()):
            self._add_distant_patches(bases)
        freed = False
        for worker in miners:
            job = worker.assigned
            assert isinstance(job, Mine)
            if job.patch not in self._patches and job.patch not in self.blockers_in_hand:
                worker.assigned, freed = None, True
        return freed

    @rule(every=48)
    def transfer_workers(self) -> Action:
        """Moves workers from the patches where they add least to those where they add most."""
        miners = self.miners()
        load, patches = self._load(miners), self._patches
        if not load or (load == self._settled[0] and self.now < self._settled[1]):
            return False
        shares = self._shares()
        adds = {id: p.gain(load[id]) * shares[p.base] for id, p in patches.items() if load[id]}
        best = max(p.gain(load[id] + 1) * shares[p.base] for id, p in patches.items())
        movable = [
            (job.patch, worker)
            for worker in miners
            if isinstance(job := worker.assigned, Mine)
            if adds.get(job.patch, inf) * self.transfer_margin < best
            if not worker.status.cargo and worker.status.order != Order.MINING_MINERALS
        ]
        moved = False
        for old, worker in sorted(movable, key=lambda each: adds[each[0]])[:6]:
            stays = patches[old].gain(load[old]) * shares[patches[old].base] * self.horizon
            load[old] -= 1
            new, loads = self._best_patch(worker.status.position, load, shares)
            if new != old and loads > stays * self.transfer_margin:
                self.order(worker, patches[new].job)
                old, moved = new, True
            load[old] += 1
        if moved:
            self.hurry("transfer_workers")
            self.wake_in(12)
        elif len(movable) > 2 or min(adds.values(), default=inf) * self.transfer_margin >= best:
            self._settled = load, self.now + self.settled_for
        return moved

    @rule()
    def employ_the_idle(self) -> Action:
        """One that can walk to no patch waits where it is, for a hall or a job on its side."""
        idle = [u for u in self.units.values() if u.assigned is None or type(u.assigned) is Watch]
        idle = [unit for unit in idle if unit.kind.is_worker]
        if not (idle and self._patches):
            return False
        load, shares = self._load(self.miners()), self._shares()
        for worker in idle:
            at = worker.status.position
            patch, _ = self._best_patch(at, load, shares)
            if self.terrain.connected(at, self._patches[patch].base.centre):
                load[patch] += 1
                self.order(worker, self._patches[patch].job)
            elif worker.assigned is None:
                self.order(worker, Watch(at))
        return True

    rules = (
        CallOutTheMilitia(),
        KillProxies(),
        survey_the_patches,
        ManTheGas(),
        RepairWhatMatters(),
        ClearMineralBlockers(),
        PushThroughMinerals(),
        report_stolen_geysers,
        transfer_workers,
        employ_the_idle,
    )

    def _best_patch(
        self, at: Point, load: dict[int, int], shares: dict[Base, float]
    ) -> tuple[int, float]:
        """Returns the patch for a worker that is there, and its loads within the horizon."""
        walks = {base: self.walk(at, base) - dist(at, base.centre) for base in shares}
        open_to_it = [id for id in load if walks[self._patches[id].base] < BARRED / 2]

        def loads(id: int) -> float:
            patch = self._patches[id]
            frames = (walks[patch.base] + dist(at, patch.job.at)) / WORKER_SPEED
            working = max(self.horizon - frames, self.horizon**2 / (20 * frames + self.horizon))
            return patch.gain(load[id] + 1) * shares[patch.base] * working

        best = max(open_to_it or load, key=loads)
        return best, loads(best)

    def _shares(self) -> dict[Base, float]:
        """Returns, for each base, the share of its yield that we expect to get."""
        bases = dict.fromkeys((patch.base for patch in self._patches.values()), 1.0)
        if len(bases) > 1 and air_raiders(self.store.army()) >= self.air_raid_size:
            covered = [self.terrain.base_at(body.position) for body in self.our_bases.air_defence()]
            bases = {base: 1.0 if base in covered else self.air_raid_share for base in bases}
        return bases

    def walk(self, start: Point, base: Base) -> float:
        """Returns the pixels to the base, and `BARRED` more if enemies are on the way."""
        walk = min(self.terrain.distance(start, base.centre), 1e7)
        return walk + BARRED * (walk > ACROSS_THE_BASE and self._is_barred(start, base.centre))

    def _is_barred(self, start: Point, goal: Point) -> bool:
        """Enemies at the start do not count, or nobody would leave a base under attack."""
        key = start[0] // (8 * TILE), start[1] // (8 * TILE), goal
        barred, until = self._barred.get(key, (False, 0))
        if self.now >= until:
            enemies = EnemyClusters.of(self)
            if fleeing := enemies.menaces([start], 2 * TILE):
                way = self.terrain.path(start, goal) or ()
                start = next((point for point in way if dist(point, start) > 10 * TILE), goal)
            steps = steps_of_the_way(self.terrain, start, goal)
            barred = enemies.menaces(steps, 2 * TILE) or self._passes_a_grave(steps)
            lasts = self.barred_for if barred and not fleeing else self.clear_for
            self._barred[key] = barred, self.now + lasts
        return barred

    def _passes_a_grave(self, steps: list[Point]) -> bool:
        """Returns whether a worker has just died out on that road. Its killers soon leave sight."""
        halls = [base.centre for base in self.our_bases.depots]
        return any(
            min(dist(grave, step) for step in steps) < self.grave_reach
            for died_at, grave in self.model.senses.graves
            if self.now - died_at < self.barred_for
            if all(dist(grave, hall) > 10 * TILE for hall in halls)
        )

    def _load(self, miners: list[UnitAgent]) -> dict[int, int]:
        counts = Counter(job.patch for w in miners if isinstance(job := w.assigned, Mine))
        return {id: counts[id] for id in self._patches}

    def _add_patches(self, base: Base, farther: float = 0) -> bool:
        if (base, farther) not in self._all_patches:
            hall = self.model.basics.depot
            patches = {p.id: Patch.beside(base, p, hall, farther) for p in base.minerals}
            self._all_patches[base, farther] = patches
        present, count = self.store.neutral_present, len(self._patches)
        for id, patch in self._all_patches[base, farther].items():
            if present(id) and (id not in self.unreachable_until or self.can_reach(id)):
                self._patches[id] = patch
        return len(self._patches) > count

    def _add_distant_patches(self, worked: list[Base]) -> None:
        """Adds those of the nearest base that has minerals left and a safe way there."""
        halls = [base.centre for base in worked or [self.our_bases.home]]
        theirs = self.store.enemy_bases()
        ways = [
            (*min((self.terrain.distance(hall, base.centre), hall) for hall in halls), base)
            for base in self.terrain.bases
            if base not in worked and base not in theirs
            if self.unsafe_until.get(base, 0) <= self.now
        ]
        for way, hall, base in sorted(ways, key=lambda each: each[0]):
            if way == inf or not any(self.store.neutral_present(p.id) for p in base.minerals):
                continue
            if not self._is_barred(hall, base.centre) and self._add_patches(base, way):
                return

    def _lend_worker(self, request: Borrow, borrower: Manager) -> None:
        """Lends the one that loses the least: near, with no load, and not half way through one."""

        def pixels(worker: UnitAgent) -> float:
            body = worker.status
            way = min(self.terrain.distance(body.position, request.near), 1e5)
            busy = bool(body.cargo) + 0.6 * (body.order == Order.MINING_MINERALS)
            return way + busy * MINING * WORKER_SPEED + 400 * (1 - body.health)

        fit = [w for w in Economy.spare_units(self) if w.kind is request.kind]
        worker = min((w for w in fit if w.status.transport < 0), key=pixels, default=None)
        ours, base = self.our_bases, self.terrain.base_at(request.near)
        outlying = base in ours.depots and base not in (ours.main, ours.natural)
        if worker and base and outlying and self.walk(worker.status.position, base) >= BARRED:
            return
        if worker and borrower.alive and self.hand_over(worker, borrower):
            self.inform(borrower, Lent(worker, request.ticket))
