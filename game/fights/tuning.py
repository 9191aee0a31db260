"""The constants of the simulation that the game's rules do not give."""

import json
from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True, eq=False)
class Tuning:
    """Lengths are pixels. Fitting starts from these defaults and writes `fitted/tuning.json`."""

    fading: float = 0.25
    """The last part of its health, over which a unit's expected fire falls to nothing."""
    spread: float = 26
    """Fire is shared among targets up to this far beyond the nearest..."""
    spread_by_range: float = 0.12
    """...plus this part of the weapon's range."""
    harmless_aversion: float = 200
    """How much further away a target seems when it is a worker or cannot hit back."""
    unarmed_aversion: float = 160
    fixed_aversion: float = 0.3
    """The part of those that counts for a unit that cannot go after a better target."""
    helpless_standoff: float = 60
    """How near a unit goes to enemies that it cannot hit."""
    helpless_exposure: float = 0.8
    """The part of their fire that it takes, as it keeps running away."""

    first_strike: float = 0.6
    """The part of a weapon's period that a unit saves up while it is not firing."""
    volley_frames: float = 6
    """How long after coming into range it has spent that."""
    parting_fire: float = 0.3
    """The part of its fire that still lands after its death, within a step."""
    overkill_refund: float = 0.5
    whole_attacks: float = 0.5
    """How much it matters that a kill takes a whole number of attacks."""
    last_hit_waste: float = 0.25
    missile_waste: float = 0.2
    """Attacks wasted on each kill, for every 10 frames that a missile flies."""
    crew_stand: float = 0.6
    """How much a bunker's marines prolong its life, as a part of the time to kill them."""
    retarget_frames: float = 2
    melee_fire: float = 1
    ranged_fire: float = 1
    air_fire: float = 0.95
    worker_fire: float = 0.7
    static_fire: float = 1.1
    launched_fire: float = 0.8
    """Each kind of attacker's rate of fire, as a part of what its weapon allows."""
    unsighted_range: float = 0.6
    """The part of a weapon's range beyond its owner's sight that is of use."""
    box_roundness: float = 1.13

    ground_pace: float = 0.85
    air_pace: float = 0.85
    ground_overrun: float = 4
    air_overrun: float = 12
    """Frames that a unit keeps moving after its target has come into range."""
    overrun_slope: float = 2
    static_drift: float = 0.4
    """Pixels a frame by which a target that has stopped just out of range strays into it."""
    elbow_room: float = 1.6
    """Ground units push each other from this many times the distance at which they touch."""
    push: float = 0.65
    crowd_fire: float = 0.36
    melee_crowd_fire: float = 0.5
    """How fast a unit's fire falls as others press on it."""
    merged_room: float = 0.25
    merged_fading: float = 0.2
    """How the room that a body takes, and its fading, grow with its fighters."""

    splash: float = 1.15
    splash_reach: float = 0.9
    splash_most: float = 0.45
    friendly_fire: float = 1.5
    flare: float = 0.8
    flare_reach: float = 100
    rockets: float = 0.6
    rockets_reach: float = 150
    spines: float = 1.15
    spines_reach: float = 60
    spines_most: float = 2.9
    bounce: float = 0.25

    healing: float = 0.4
    """The part of the time that a medic heals..."""
    patience: float = 0.8
    """...and that a patient stands still for it."""
    medic_delay: float = 30
    medic_standoff: float = 50
    suicide: float = 1
    suicide_frames: float = 18
    """How long a flock of scourge in range takes to explode."""


FITTED = files(__package__ or "") / "fitted"
TUNING = Tuning(**json.loads((FITTED / "tuning.json").read_text("utf-8")))
