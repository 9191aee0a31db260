"""The few constants of the estimate that the game's rules do not give."""

import json
from importlib.resources import files
from typing import NamedTuple


class Tuning(NamedTuple):
    """The defaults are guesses. `benchmarks/fit_fights.py` starts from them."""

    fading: float = 0.2
    """The last part of its health, over which a unit's expected fire falls to nothing."""
    spread: float = 16
    """Fire is shared among targets up to this many pixels beyond the nearest..."""
    spread_by_range: float = 0.1
    """...plus this part of the weapon's range."""
    harmless_pixels: float = 150
    """How much further away a target seems when it cannot hit back."""
    worker_pixels: float = 60
    unarmed_pixels: float = 200
    helpless_standoff: float = 60
    """How near a unit goes to enemies that it cannot hit."""
    helpless_exposure: float = 0.8
    """The part of the fire that it takes from them, as it keeps running away."""
    first_strike: float = 0.5
    """The part of a weapon's period that a unit saves up while it is not firing."""
    overkill_refund: float = 0.7
    last_hit_waste: float = 0.5
    missile_waste: float = 0.3
    """Attacks wasted on each kill, for every 10 frames that a missile flies."""
    parting_fire: float = 0.2
    """The part of a step's fire that a unit still lands after its death."""
    ground_pace: float = 0.9
    air_pace: float = 0.8
    elbow_room: float = 1.2
    """Ground units push each other from this many times the distance at which they touch."""
    push: float = 0.5
    crowd_slowing: float = 0.3
    crowd_fire: float = 0.3
    melee_crowd_fire: float = 0.5
    """How fast a unit's speed and fire fall as others press on it."""
    melee_fire: float = 0.9
    air_fire: float = 0.95
    worker_fire: float = 0.9
    static_fire: float = 1
    ground_splash: float = 1
    ground_splash_reach: float = 1
    ground_splash_cap: float = 1
    air_splash: float = 0.5
    air_splash_reach: float = 1
    bounce: float = 0.9
    spines: float = 0.7
    spines_reach: float = 50
    friendly_fire: float = 1
    unsighted_range: float = 0.5
    """The part of a weapon's range beyond its owner's sight that is of use."""
    ground_overrun: float = 5
    air_overrun: float = 10
    static_slack: float = 16
    patient: float = 0.5
    healing: float = 0.4
    medic_standoff: float = 60
    suicide: float = 0.8
    """The part of scourge and mines that explode on something still alive."""
    suicide_frames: float = 16


TUNING = Tuning(**json.loads(files(__package__ or "").joinpath("tuning.json").read_text("utf-8")))
