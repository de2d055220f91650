"""Test the toy with no Pi: pytest docs/examples/test_with_rig.py"""

from sharktoy_sim import Rig


def test_a_jammed_shark_stops_and_waits_for_a_person(rig):
    rig.shark.jam()
    rig.tap()
    rig.wait(seconds=7)  # Three to count down, three to stall.
    assert rig.history("motor") == [False, True, False]
    assert "shark-is-stuck" in rig.heard

    rig.shark.free()
    rig.wait(seconds=300)
    assert rig.history("motor") == [False, True, False]


def test_a_big_head_start_wins():
    rig = Rig(settings="[game]\nmode = 'classic'\nroller = 'auto'\nhead_start = { red = 12 }")
    assert rig.play() == "red"
    assert "red" in rig.fish
    assert "phase: " in rig.console("status")
