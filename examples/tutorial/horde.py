"""An army with no squads: it gathers at home, and then everyone charges."""

from math import dist

from broodmind import Action, Manager, jobs, rule


def has_fighters(me: "Horde") -> bool:
    return bool(me.units)


@rule(has_fighters)
def gather_then_charge(me: "Horde") -> Action:
    home = me.model.home.centre
    enemies = [unit for unit in me.store.units.values() if not unit.kind.flies]
    targets = [unit for unit in enemies if unit.kind.is_building or unit.still_there]
    target = min(targets, key=lambda unit: dist(unit.position, home), default=None)
    if target and (len(me.units) >= me.quorum or dist(target.position, home) < 600):
        me.because(target.note)
        place = target.position
    else:
        place = home
    me.order_all(me.units.values(), jobs.DefendBox.around(place, 300))
    return True


class Horde(Manager):
    rules = (gather_then_charge,)
    quorum = 8
