"""A unit's agent with one rule of its own: `broodmind play --hierarchy unit_agent.toml`."""

from broodmind import Action, Fighter, commands, rule


def is_badly_hurt(me: "Coward") -> bool:
    return me.body.health < me.nerve


def sees_enemies(me: "Coward") -> bool:
    return bool(me.beliefs.sees)


@rule(is_badly_hurt, sees_enemies)
def run_home(me: "Coward") -> Action:
    return commands.move(me.model.home.centre)


class Coward(Fighter):
    rules = (run_home, *Fighter.rules)
    nerve = 0.25
