"""The parts of the store that an experiment can switch off."""

from enum import StrEnum


class Layer(StrEnum):
    LAST_SEEN = "last seen"
    """Hidden units are remembered where they were last seen."""
    GONE = "gone flag"
    """A remembered unit whose place is seen empty is marked gone."""
    INFERENCE = "inference"
    ESTIMATES = "estimates"


ALL_LAYERS = tuple(Layer)
