"""The techs that the combat simulation counts, as each side has them."""

from ..agents.census import Census
from ..beliefs.store import BeliefStore
from ..game.roles import BATTLE_TECHS
from ..game.types import TechType


def our_techs(census: Census) -> tuple[TechType, ...]:
    return tuple(filter(census.researched, BATTLE_TECHS.values()))


def their_techs(store: BeliefStore) -> tuple[TechType, ...]:
    """Returns those that go with what the enemy has had: a templar is taken to have storm."""
    return tuple(tech for kind, tech in BATTLE_TECHS.items() if store.has_existed(kind))
