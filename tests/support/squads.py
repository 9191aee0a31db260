from broodmind.game.geometry import Box
from broodmind.managers.army.missions import Secure
from support.games import NO_SHOPPING, Game, east

ONLY_ENLIST = {
    "managers": NO_SHOPPING["managers"]
    | {"army": {"rules": ["enlist"]}, "commander": {"rules": []}}
}
ALL_OUT = {
    "managers": NO_SHOPPING["managers"]
    | {"commander": {"params": {"attack_above": 0, "retreat_below": 0, "least_supply": 0}}}
}


def sent_east(scenario, **params):
    changes = {"managers": ONLY_ENLIST["managers"] | {"squad": {"params": params}}}
    game = Game(scenario, changes)
    game.run(2)
    army = game.manager("army")
    army.order(army.squads()[0], Secure(Box.around(east(900), 200), east(900), east(-1200)))
    return game


def verdicts(game):
    return [note.claim.engage for note in game.notes("decision", subject="battle")]
