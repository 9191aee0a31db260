"""Every number that was fitted to games. `benchmarks/beliefs/fit.py` writes fitted.json."""

import json
from importlib.resources import files
from typing import NamedTuple


class Fitted(NamedTuple):
    """Races and unit types go by name."""

    buildings: dict[str, list[float]]
    """For the start of the first of each: the median frame, the spread, and the share of games in
    which it is built at all."""
    expansion_times: dict[str, list[float]]
    """The median frames on which the second, third and fourth depots are started."""
    expansion_spread: float
    workers: dict[str, list[float]]
    """The frames that a base takes over each worker, and the workers at which it stops."""
    army: list[float]
    """The share of spare money that becomes army, what goes elsewhere besides, how much of what
    that leaves unaccounted for is believed in, and the frames of income that are always unseen."""
    guesses: list[list[list[float]]]
    """[habit][guess][cue]: the log odds of each guess at a hidden unit's place."""
    looks: list[list[float]]
    """[habit][look]: what it does to those odds that the place has been seen empty."""
    staying: list[float]
    """The log odds, by cue, that a hidden unit is still near its last place."""


FITTED = Fitted(**json.loads(files(__package__ or "").joinpath("fitted.json").read_text("utf-8")))
