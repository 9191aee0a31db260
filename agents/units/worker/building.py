"""Building and repairing."""

from __future__ import annotations

from math import dist
from typing import TYPE_CHECKING

from ....game import commands
from ....game.geometry import TILE, Point, centre_of
from ....game.items import item
from ...jobs import Build, Finish, Repair
from ...kernel import Action, Behaviour, Module, rule
from .jobs import Tend

if TYPE_CHECKING:
    from .worker import Worker

LAST_STEPS = 160
"""Pixels from which the engine walks the builder onto its site by itself."""
URGENT = 0.4
"""The health of a post under which its crew repairs it from any side."""


def is_building(me: Worker) -> bool:
    return type(me.job) is Build


def is_finishing(me: Worker) -> bool:
    return type(me.job) is Finish


def is_repairing(me: Worker) -> bool:
    return type(me.job) in (Repair, Tend)


def has_works_in_hand(me: Worker) -> bool:
    return type(me.job) in (Build, Finish, Repair, Tend)


@rule(is_building)
def build(me: Worker) -> Action:
    job = me.job
    assert isinstance(job, Build)
    site, wanted = centre_of(job.kind, job.tile), item(job.kind)
    distance, model = dist(me.position, site), me.model
    me.wake_in(2 if distance < 2 * LAST_STEPS else 12)
    if distance > LAST_STEPS:
        return me.is_stuck(site) or me.travel(site)
    me.made_progress()
    allowed = all(model.census.done(needed) for needed in wanted.requires)
    if allowed and model.ledger.can_pay(wanted, me.unit_id):
        return commands.build(job.kind, job.tile)
    return commands.move(site) if distance > (96 if job.kind.is_refinery else 24) else True


class FinishBuilding(Behaviour):
    """Works on a building until it is done, or until the builder is about to be killed."""

    guards = (is_finishing,)
    health: float = 0.5
    hunters: int = 3
    """Enemies coming for it at which it leaves, hurt or not."""
    last_frames: int = 72
    """It stays, however hurt, when so little is left to do."""

    def act(self, me: Worker) -> Action:
        job = me.job
        assert isinstance(job, Finish)
        site = me.model.senses.own[job.building]
        dying = me.body.health < self.health and me.now - me.beliefs.hurt_at < 24
        hunters = sum(s.order_target == me.unit_id and gap < 2 * TILE for gap, s, _ in me.foes)
        if me.foes:
            me.wake_in(6)
        if (dying or hunters >= self.hunters) and site.build_frames_left > self.last_frames:
            me.give_up(job, "it is being killed")
            return commands.HALT_CONSTRUCTION
        if me.body.constructing:
            me.made_progress()
            return True
        me.wake_in(12)
        return me.is_stuck(site.position) or commands.right_click(job.building)


@rule(is_repairing)
def repair(me: Worker) -> Action:
    job = me.job
    assert isinstance(job, Repair | Tend)
    patient = me.model.senses.own[job.unit]
    me.wake_in(6)
    if dist(me.position, patient.position) < 4 * TILE:
        me.made_progress()
    elif me.is_stuck(patient.position):
        return True
    if isinstance(job, Tend) and patient.hp >= patient.kind.max_hp:
        return dist(me.position, job.stand) < TILE or commands.move(job.stand)
    if isinstance(job, Tend) and patient.health > URGENT and _is_safer(me, job.stand):
        return commands.move(job.stand)
    return commands.repair(job.unit)


def _is_safer(me: Worker, place: Point) -> bool:
    """Returns whether guns reach the worker where it is, and none reaches that place."""
    guns = [foe for foe in me.foes if foe[2].threat_reach > 4 * TILE]
    return any(gap < duel.threat_reach + 8 for gap, _, duel in guns) and all(
        dist(seen.position, place) > duel.threat_reach + 2 * TILE for _, seen, duel in guns
    )


work = Module("work", build, FinishBuilding(), repair, when=[has_works_in_hand])
