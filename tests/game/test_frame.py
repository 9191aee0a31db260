from broodmind.game import commands
from broodmind.game.frame import Frame
from broodmind.game.ids import EventType
from broodmind.game.items import item
from broodmind.game.types import UnitType as U


def test_commands_are_appended_in_bwapis_form():
    frame = Frame()
    frame.send([(7, commands.build(U.PYLON, (3, 4)))])
    frame.send([(8, commands.CANCEL_TRAIN), (9, commands.make(item(U.LAIR)))])
    assert frame.data["unitCommands"][: frame.data["unitCommandCount"]].tolist() == [
        (2, 7, -1, 3, 4, 156),
        (35, 8, -1, 32000, 32032, -2),
        (5, 9, -1, 32000, 32032, 132),
    ]


def test_map_names_lose_their_decoration_and_stale_bytes():
    frame = Frame()
    frame.data["mapFileName"] = b"(4)Jade 1.0.scx\0stale"
    assert frame.map_name == "Jade 1.0"


def test_conceding_turns_the_end_of_a_match_into_a_loss():
    frame = Frame()
    frame.data["events"][:2] = [(EventType.MATCH_FRAME, 0, 0), (EventType.MATCH_END, 1, 0)]
    frame.data["eventCount"] = 2
    assert frame.won is True
    frame.concede()
    assert frame.won is False
