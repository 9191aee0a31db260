"""Sees each building through: a site, a builder, a deadline, and another of each if need be."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from math import dist
from typing import NamedTuple

from ...agents.jobs import Build, Finish, Mine, Watch
from ...agents.kernel import Action, Failed, Message, UnitAgent, rule
from ...agents.units.buildings import CancelSite
from ...agents.units.making_way import clear_the_site
from ...beliefs.clusters import EnemyClusters
from ...game.clock import MINUTE, SECOND
from ...game.geometry import TILE, Point, Tile, centre_of, top_left_of
from ...game.roles import FIGHTS
from ...game.terrain import Base
from ...game.types import UnitType
from ..base_manager import BaseManager
from ..messages import (
    CONSTRUCTION,
    LENDERS,
    PLAN,
    PRODUCTION,
    TRANSPORT,
    Borrow,
    Cancel,
    Lent,
    Passage,
    ProductionGoal,
    Stalled,
)
from ..our_bases import ExpansionChoice
from ..stance import STANCE
from .blocked_sites import report_blocked_sites
from .floating import FloatToFreshMinerals, ReportBlockedLandings
from .placement import Layout
from .races import own_placement
from .site_choice import find_site
from .terran import SpotForTheTanks

ON_SITE = 5 * TILE
AWAY = ("proxy", "enemy main", "enemy natural")


class Returned(NamedTuple):
    """Wakes the lender of a worker, so that it is back at work at once."""

    unit: UnitAgent

    def __str__(self) -> str:
        return f"{self.unit} is free again"


@dataclass(eq=False)
class Project:
    want: ProductionGoal
    kind: UnitType
    tile: Tile
    base: Base
    deadline: int
    note: int
    builder: UnitAgent | None = None
    asked_at: int = -SECOND
    followed_at: int = 0
    frames_on_site: int = 0

    @property
    def place(self) -> Point:
        return centre_of(self.kind, self.tile)

    def __str__(self) -> str:
        return f"{self.kind} at {self.place}"


def builders_stay(me: Construction) -> bool:
    return me.placement.builder_stays


def has_stalled_buildings(me: Construction) -> bool:
    return bool(me.stalled)


class Construction(BaseManager):
    period = 48
    busy_period = 8
    """Frames between steps while a project is open."""
    channels = (CONSTRUCTION, STANCE)
    layout = Layout()
    expansions = ExpansionChoice()
    patience = 25 * SECOND
    """Frames that a project has, beyond its builder's walk."""
    blocked_after = 5 * SECOND
    """Frames that a builder with the money may stand on its site before the site is given up."""
    retry_stalled = 8 * SECOND
    retry_on_creep = 2 * SECOND
    shun_site, shun_base = MINUTE, MINUTE // 2
    """Frames for which a site, or an expansion, is left alone after a failure."""
    shun_barred = 10 * SECOND
    """The same, for an expansion with enemies on the way."""
    natural_tries = 4
    """Builders in turn that fail to reach the natural, before another base is tried."""
    risk_share = 1 / 3
    """A builder passes enemies that are worth less than this share of the bank."""
    linger = 15 * SECOND
    """Frames that a builder far from home waits for another project there."""

    def setup(self) -> None:
        super().setup()
        self.placement = self.model.service(own_placement)
        self.placement.layout = self.layout
        gas = int(self.expansions.gas * self.placement.need_of_gas)
        self.our_bases.choice = replace(self.expansions, gas=gas)
        self.projects: list[Project] = []
        self.our_bases.planned.clear()
        self.failures: Counter[Base] = Counter()
        self.building_base = self.our_bases.home
        self.stalled: dict[UnitType, int] = {}
        self.blocked: dict[Base, int] = {}
        """Expansions where a build failed, each with the note of that."""
        self.hovers_since: dict[Base, int] = {}
        self.lifts_by = self.spare_since = 0
        self._lingering: dict[UnitAgent, int] = {}
        self._supply_buildings = self._missed_naturals = 0
        self._tell_of_stalls()

    def hear(self, message: Message) -> None:
        match message.content:
            case ProductionGoal() as want:
                self._open_project(want, message.note)
            case Cancel(kind, keep):
                self._cancel(kind, keep)
            case Lent(unit, str(ticket)) if unit.alive and unit.parent is self:
                self._put_to_work(unit, ticket)
            case Failed(Build(), _):
                for project in [p for p in self.projects if p.builder is message.sender]:
                    self._abandon(project)
            case _:
                super().hear(message)

    @rule()
    def follow_the_projects(self) -> Action:
        for project in list(self.projects):
            self.because(project.note)
            if (site := self._site_of(project)) is not None:
                self._hand_on(project, site)
            elif self.now > project.deadline or project.frames_on_site > self.blocked_after:
                self._abandon(project)
            elif project.builder and not project.builder.alive:
                self._abandon(project, blame_the_site=project.kind.is_depot)
            elif builder := project.builder or self._builder_at_hand(project):
                self._keep_going(project, builder)
            elif self._waits_its_turn(project):
                project.deadline += self.busy_period
            elif self.now >= project.asked_at + SECOND:
                project.asked_at = self.now
                self.ask(LENDERS, Borrow(self.model.basics.worker, project.place, str(project)))
        if self.projects:
            self.wake_in(self.busy_period)
        return bool(self.projects)

    @rule(builders_stay, every=48)
    def replace_lost_builders(self) -> Action:
        tended = {job.building for u in self.units.values() if type(job := u.assigned) is Finish}
        left = [b for b in self.our_bases.buildings if not (b.completed or b.kind.is_addon)]
        left = [site for site in left if site.id not in tended]
        left = [site for site in left if FIGHTS[site.kind] or not self._is_menaced(site.position)]
        for site in left:
            self.ask(LENDERS, Borrow(self.model.basics.worker, site.position, f"#{site.id}"))
        return bool(left)

    @rule()
    def send_builders_back(self) -> Action:
        self._lingering = {u: end for u, end in self._lingering.items() if end > self.now}
        done = [u for u in self._free_builders() if u not in self._lingering]
        done = [unit for unit in done if not self._is_on_its_way(unit)]
        for unit in done:
            self.ledger.cancel(unit.unit_id)
            if self.release(unit):
                self.inform(LENDERS, Returned(unit))
        return bool(done)

    @rule(has_stalled_buildings)
    def resume_the_stalled(self) -> Action:
        """A new pylon may give a stalled building its site."""
        more_supply = self.census.done(self.model.basics.supply) > self._supply_buildings
        due = [k for k, until in self.stalled.items() if until <= self.now or more_supply]
        for kind in due:
            del self.stalled[kind]
        if due:
            self._tell_of_stalls()
        self.wake_in(2 * self.busy_period)
        return bool(due)

    @rule(every=96)
    def mind_the_walls(self) -> Action:
        if self.placement.walls:
            self.placement.note_the_doors()
        return bool(self.our_bases.doors)

    rules = (
        FloatToFreshMinerals(),
        ReportBlockedLandings(),
        SpotForTheTanks(),
        follow_the_projects,
        replace_lost_builders,
        send_builders_back,
        resume_the_stalled,
        report_blocked_sites,
        mind_the_walls,
    )

    def _is_menaced(self, place: Point) -> bool:
        base = self.terrain.base_at(place)
        margin = 0 if base and self.placement.is_guarded(base) else 4 * TILE
        return EnemyClusters.of(self).menaces([place], margin, least=50)

    def _free_builders(self) -> list[UnitAgent]:
        busy = [project.builder for project in self.projects]
        return [
            unit
            for unit in self.units.values()
            if unit.kind.is_worker and unit.status.completed
            if unit not in busy and type(unit.assigned) is not Finish
        ]

    def _builder_at_hand(self, project: Project) -> UnitAgent | None:
        """Gives the project a builder that has just finished another nearby, if there is one."""
        for unit in self._free_builders():
            has_built = unit.assigned is not None or unit in self._lingering
            if has_built and dist(unit.status.position, project.place) < 3 * ON_SITE:
                self._lingering.pop(unit, None)
                project.builder, project.followed_at = unit, self.now
                return unit
        return None

    def _waits_its_turn(self, project: Project) -> bool:
        """Returns whether an earlier project far from home will leave its builder free there."""
        earlier = self.projects[: self.projects.index(project)]
        shares = project.want.where in AWAY and not self.placement.builder_stays
        return shares and any(each.want.where == project.want.where for each in earlier)

    def _is_on_its_way(self, unit: UnitAgent) -> bool:
        """Returns whether it may have been handed over, with the letter still in the post."""
        return unit.assigned is None and any(p.builder is None for p in self.projects)

    def _open_project(self, want: ProductionGoal, note: int) -> None:
        kind = want.item.unit
        assert kind is not None
        planned = sum(p.kind is kind and self._site_of(p) is None for p in self.projects)
        under_way = self.census.started(kind) + planned
        if under_way >= want.total or want.is_among(self.stalled):
            return
        if site := find_site(self, kind, want):
            base, tile = site
            way = self.terrain.distance(self.our_bases.main.centre, centre_of(kind, tile))
            deadline = int(self.now + min(way, 8000) / 3 + self.patience)
            self.projects.append(Project(want, kind, tile, base, deadline, note))
            self.our_bases.planned[tile] = kind
        else:
            wait = self.retry_on_creep if kind.needs_creep else self.retry_stalled
            self.stalled[kind] = self.now + wait
            self._supply_buildings = self.census.done(self.model.basics.supply)
            self._tell_of_stalls()

    def _cancel(self, kind: UnitType, keep: int) -> None:
        """Drops projects, and then the least advanced sites, until only so many are left."""
        projects = [project for project in self.projects if project.kind is kind]
        sites = [u for u in self.units.values() if u.kind is kind and not u.status.completed]
        extra = max(self.census.started(kind) + len(projects) - keep, 0)
        for project in projects[::-1][:extra]:
            self._close(project)
        sites.sort(key=lambda site: -site.status.build_frames_left)
        self.order_all(sites[: max(extra - len(projects), 0)], CancelSite())

    def _tell_of_stalls(self) -> None:
        for channel in (PRODUCTION, PLAN):
            self.inform(channel, Stalled(tuple(self.stalled)))

    def _put_to_work(self, worker: UnitAgent, ticket: str) -> None:
        for project in self.projects:
            if str(project) == ticket and project.builder is None:
                project.builder, project.followed_at = worker, self.now
                return
        if ticket.startswith("#"):
            self.order(worker, Finish(int(ticket[1:])))

    def _keep_going(self, project: Project, builder: UnitAgent) -> None:
        body, place = builder.status, project.place
        item, away = project.want.item, dist(body.position, place)
        self.ledger.promise(body, item, int(away / body.kind.speed), patience=2 * self.busy_period)
        in_the_way = [
            b for b in project.base.blockers if b.kind.is_mineral and project.kind.is_depot
        ]
        in_the_way = [b for b in in_the_way if self.store.neutral_present(b.id)]
        if body.transport >= 0 or not self.terrain.connected(body.position, place):
            self.ledger.cancel(body.id)
            if self.now > project.asked_at + 4 * SECOND:
                project.asked_at = self.now
                self.ask(TRANSPORT, Passage(builder, place))
        elif in_the_way and project.tile == project.base.tile:
            project.deadline += self.busy_period // 2
            self.order(builder, Mine(in_the_way[0].id, in_the_way[0].position))
        else:
            self.order(builder, Build(project.kind, project.tile))
            ready = all(map(self.census.done, item.requires)) and self.ledger.can_pay(item, body.id)
            if away < ON_SITE and ready:
                project.frames_on_site += self.now - project.followed_at
                if project.frames_on_site > SECOND and not project.kind.is_refinery:
                    clear_the_site(self, project.kind, project.tile, body.id)
        project.followed_at = self.now
        if project.want.where in AWAY:
            self.our_bases.away_until = self.now + self.linger

    def _site_of(self, project: Project) -> int | None:
        for body in reversed(self.our_bases.buildings):
            if body.kind is project.kind and top_left_of(body.kind, body.position) == project.tile:
                return body.id
        return None

    def _hand_on(self, project: Project, site: int) -> None:
        self._close(project)
        builder = project.builder
        if builder is None or not builder.alive:
            return
        if self.placement.builder_stays:
            self.order(builder, Finish(site))
        elif project.want.where in AWAY:
            self.order(builder, Watch(project.place))
        if project.want.where in AWAY:
            waits = self.placement.builder_stays or project.kind.supply_provided
            stays = project.kind.build_time * bool(waits)
            self._lingering[builder] = self.our_bases.away_until = self.now + stays + self.linger

    def _abandon(self, project: Project, blame_the_site: bool = True) -> None:
        self._close(project)
        note = self.decide("site", f"gives up {project}", project.note)
        if blame_the_site and project.builder:
            self.failures[project.base] += 1
            if project.tile == project.base.tile:
                self._give_up_the_base(project, note)
            elif not project.kind.is_refinery:
                self.placement.banned[project.kind, project.tile] = self.now + self.shun_site

    def _give_up_the_base(self, project: Project, note: int) -> None:
        base = project.base
        if project.frames_on_site > self.blocked_after:
            self.blocked[base] = note
        elif base is self.our_bases.natural:
            # What keeps a builder from the natural would keep it from any base beyond.
            self._missed_naturals += 1
            if self._missed_naturals % self.natural_tries:
                return
        self.our_bases.shunned[base] = self.now + self.shun_base

    def _close(self, project: Project) -> None:
        self.projects.remove(project)
        self.our_bases.planned.pop(project.tile, None)
        if project.builder:
            self.ledger.cancel(project.builder.unit_id)
