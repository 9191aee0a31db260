"""A guess about the enemy, given to the store: `broodmind play --hierarchy inference_rule.toml`."""

from broodmind import InferenceRule, Manager, UnitType

CITADEL_MEANS_TEMPLAR = InferenceRule(
    "a citadel leads to templar",
    when=(UnitType.CITADEL_OF_ADUN,),
    then=UnitType.TEMPLAR_ARCHIVES,
    unless=(UnitType.ROBOTICS_FACILITY,),
)


class Analyst(Manager):
    def setup(self) -> None:
        self.store.add_rule(CITADEL_MEANS_TEMPLAR)
