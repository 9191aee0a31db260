"""A unit's state. Fields that name another unit hold its id, or `NOBODY`."""

from typing import Annotated

import numpy as np

from ..ids import QUEUE_ROOM
from ..records import Array, Record

WAYPOINTS = 6


class Errand(Record):
    """An order that waits its turn."""

    order: int
    target: int
    x: int
    y: int


class Unit(Record):
    # What neighbours read comes first, to share a cache line.
    id: int
    owner: int
    kind: int
    x: int
    y: int
    left: int
    top: int
    right: int
    bottom: int
    next: int
    next_body: int
    alive: bool
    present: bool  # On the map: not in training, a transport or a refinery.
    flying: bool
    solid: bool  # A building on the ground.
    bulky: bool  # Others bump into it.
    completed: bool
    invincible: bool
    burrowed: bool
    cloaked: bool
    travelling: bool
    gathering: bool
    fake: bool
    seen: int  # A bit for each seat that sees its tiles.
    detected: int  # A bit for each seat that could target it.
    previous: int
    cell: int
    body_cell: int
    born: int

    hp: float
    shields: float
    energy: float
    resources: int
    kills: int

    exact_x: float
    exact_y: float
    speed: float
    velocity_x: float
    velocity_y: float
    heading: int
    course: int
    aim: int  # Where its turret points, if it has one.
    face_x: int
    face_y: int
    goal_x: int
    goal_y: int
    goal_unit: int
    goal_reach: bool  # It stops on touching the goal unit, not on top of it.
    failed: bool  # It gave up short of its last goal.
    phasing: bool  # It moves through everything.
    escaping: bool
    last_leg: bool
    brakes: bool  # For its waypoint, though that is not the last.
    closing: bool  # It is as near its goal as the regions can bring it.
    squeeze_until: int
    follow_timer: int
    pause: int
    planned_at: int
    stop_x: int  # The farthest point of its route that it could walk straight to.
    stop_y: int
    stop_is_goal: bool
    sighted_until: int
    blocked: int
    tries: int
    slide: int
    slide_round: int
    drift: int
    ways: int
    way: int

    order: int
    stage: int
    target: int
    target_x: int
    target_y: int
    timer: int
    poll: int
    queued: int
    switching: bool  # The first errand starts as soon as the unit can be interrupted.
    committed: bool  # The order cannot be interrupted.
    automatic: bool  # It chose its target itself, and may choose again.
    provoked: bool
    provoker: int

    cooldown: int
    spell_cooldown: int
    swing: int  # The frame of the attack under way, from 1.
    swing_weapon: int
    swing_delay: int
    drawn: bool  # The weapon is up from the last attack.
    locked: bool
    attacked_at: int
    rockets: int

    afflicted: bool  # Some timer below may be running.
    disabled: bool
    unpowered: bool
    stim: int
    ensnare: int
    matrix: int
    matrix_points: float
    irradiate: int
    lockdown: int
    maelstrom: int
    stasis: int
    plague: int
    stormed_until: int
    spores: int
    parasites: int
    blind: bool
    self_cloaked: bool
    veiled_until: int
    healed_at: int
    lifetime: int
    detection_timer: int

    carrying: int
    carried: int
    patch: int
    miner: int
    waited_at: int
    making: int
    former: int  # What it is morphing from.
    work_left: int
    overhead: int
    partner: int  # A builder and its site, or a producer and the unit in training.
    addon: int
    twin: int  # A nydus canal's other end.
    holder: int  # Its transport, carrier, reaver, silo, hatchery or, for an add-on, building.
    held: int
    ammo: int
    in_training: int
    tech: int
    upgrade: int
    research_left: int
    rally_unit: int
    rally_x: int
    rally_y: int
    larva_timer: int
    larva_side: int
    creep_timer: int
    claims_creep: bool
    repair_debt: float
    repair_gas_debt: float

    shown: Annotated[Array, np.bool_, 2]
    shown_complete: Annotated[Array, np.bool_, 2]
    shown_kind: Annotated[Array, np.int16, 2]
    shown_owner: Annotated[Array, np.int16, 2]
    ever_shown: int

    way_x: Annotated[Array, np.int16, WAYPOINTS]
    way_y: Annotated[Array, np.int16, WAYPOINTS]
    cargo: Annotated[Array, np.int16, 12]
    training: Annotated[Array, np.int16, 5]
    traffic: Annotated[Array, np.int16, 4]  # Workers' use of each side of a hatchery.
    spore_timers: Annotated[Array, np.int16, 9]
    errands: Annotated[list[Errand], Errand, QUEUE_ROOM + 2]
