from broodmind.game.controls import Control, controls_sent, say, show_message
from broodmind.game.drawing import Canvas, Colour
from broodmind.game.frame import Frame


def test_shapes_take_bwapis_form():
    frame = Frame()
    canvas = Canvas(frame)
    Canvas(frame, on_screen=True).text((1, 2), "hello", size=2)
    canvas.box((1, 2), (3, 4), Colour.RED, solid=True)
    canvas.triangle((1, 2), (3, 4), (5, 6), Colour.RED)
    canvas.circle((1, 2), 9, Colour.RED)
    canvas.ellipse((1, 2), (8, 9), Colour.RED)
    canvas.dot((1, 2), Colour.RED)
    canvas.line((1, 2), (3, 4), Colour.RED)
    assert frame.data["shapes"][: frame.data["shapeCount"]].tolist() == [
        (1, 1, 1, 2, 0, 0, 0, 2, 0, False),
        (2, 2, 1, 2, 3, 4, 0, 0, 111, True),
        (3, 2, 1, 2, 3, 4, 5, 6, 111, False),
        (4, 2, 1, 2, 0, 0, 9, 0, 111, False),
        (5, 2, 1, 2, 0, 0, 8, 9, 111, False),
        (6, 2, 1, 2, 0, 0, 0, 0, 111, False),
        (7, 2, 1, 2, 3, 4, 0, 0, 111, False),
    ]
    assert frame.data["strings"][0] == b"hello"


def test_too_much_drawing_is_dropped_and_leaves_room_to_talk():
    frame = Frame()
    frame.data["shapeCount"] = frame.data["stringCount"] = 19_999
    canvas = Canvas(frame)
    canvas.text((0, 0), "one too many")
    for _ in range(2):
        canvas.dot((0, 0), Colour.WHITE)
    say(frame, "gg", allies_only=True)
    assert frame.data["shapeCount"] == 20_000
    assert controls_sent(frame) == [(Control.SEND_TEXT, 19_999, 1)]


def test_long_text_is_cut_between_characters_and_keeps_its_terminator():
    frame = Frame()
    show_message(frame, "저" * 600)
    assert frame.data["strings"][0].decode("cp949") == "저" * 511
