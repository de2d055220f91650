"""A switch or a driver that lies, through `sharktoy run` on mock pins and in real time."""

import sys

import pytest
from mock_pi import MockPi, again_if_held_up

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="needs pipes")]

SETTINGS = """
[game]
mode = "classic"
roller = "auto"
countdown = 0.2
[track]
lap = 99
dotted_lead = 90
[shark]
chomp_seconds = 1.5
[sound]
volume = 0
"""
TURN = [(0.25, True), (0.75, False)]


def faults(pi):
    return [line["code"] for line in pi.logged("fault")]


@again_if_held_up
def test_a_jam_with_a_chattering_switch_is_a_fault_within_5_s_of_motor_time(tmp_path):
    with MockPi(tmp_path, SETTINGS, low_at_start=["mouth"], shark=False) as pi:
        pi.start_motor()
        pi.drive("mouth", *[(0.19, False), (0.06, True)] * 200)
        pi.until(lambda: faults(pi))
        motor = [line["t"] for line in pi.logged("motor")]
        assert (faults(pi), pi.logged("result")) == (["sensor"], [])
        assert sum(motor[1::2]) - sum(motor[::2]) < 5


@again_if_held_up
def test_a_shark_that_runs_on_with_its_pins_low_is_a_fault_after_four_chomps(tmp_path):
    with MockPi(tmp_path, SETTINGS, low_at_start=["mouth"], shark=False) as pi:
        pi.start_motor()
        pi.drive("mouth", *TURN * 40)
        pi.until(lambda: faults(pi))
        assert (faults(pi), pi.level("motor")) == (["runaway"], False)
        low_since = pi.times("motor", False)[-1]
        noticed_in = pi.logged("fault")[0]["t"] - pi.logged("motor")[-1]["t"]
        pi.until(lambda: pi.times("mouth", False)[-1] > low_since + noticed_in)
        assert sum(0 < at - low_since < noticed_in for at in pi.times("mouth", False)) == 4


@again_if_held_up
def test_a_switch_that_closes_again_as_the_nose_lifts_counts_once_a_turn(tmp_path):
    with MockPi(tmp_path, SETTINGS, low_at_start=["mouth"], shark=False) as pi:
        pi.tap_until(lambda: pi.logged("motor"))
        for turn in range(1, 6):
            pi.until(lambda: faults(pi) or pi.logged("motor")[-1]["on"])
            pi.drive("mouth", (0.25, True), (0.04, False), (0.03, True), (0.7, False))
            closures = 1 + 2 * turn  # It is closed at the start.
            pi.until(lambda closures=closures: len(pi.times("mouth", False)) == closures)
            pi.until(lambda turn=turn: faults(pi) or len(pi.logged("chomp")) >= turn)
            assert (len(pi.logged("chomp")), faults(pi)) == (turn, [])
        began_at = pi.logged("motor")[0]["t"]
        assert pi.logged("chomp")[0]["t"] - began_at > 0.9  # The turn's end, and not its echo.
