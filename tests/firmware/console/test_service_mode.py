import re

import pytest
from playroom import Playroom

from sharktoy.log import reading, replay


@pytest.fixture
def room():
    return Playroom()


def test_one_lamp_lights_and_stays_lit(room):
    for colour, lit in (("green", ["green"]), ("off", []), ("ALL", room.lit)):
        assert room.console(f"lamp {colour}") == "ok"
        room.wait(seconds=5)
        assert room.lit == lit


def test_a_lamp_that_is_asked_for_in_a_flurry_lights_in_the_end(room):
    for colour in ["off", "red"] * 5:
        room.console(f"lamp {colour}")
    room.wait(seconds=1.1)
    assert room.lit == ["red"]


def test_one_clip_is_said(room):
    assert room.console("say Red-Wins") == "ok"
    assert room.heard[-1] == "red-wins"


@pytest.mark.parametrize(
    ("settings", "line", "cause"),
    [
        ("", "say red-win", "did you mean red-wins?"),
        ("sound.volume = 0", "say red-wins", "sound.volume is 0"),
        ("", "lamp blue", "one of red, yellow"),
        ("pins.white = 'unset'", "lamp white", "not fitted"),
        (
            "",
            "selftest run_switch",
            "one of dice, speaker, red, yellow, green, white, mouth, motor",
        ),
    ],
)
def test_what_cannot_be_tried_is_refused_with_the_reason(settings, line, cause):
    assert re.match(f"error: .*{re.escape(cause)}", Playroom(settings).console(line))


@pytest.mark.parametrize("line", ["lamp red", "say red-wins", "selftest mouth", "jog 100"])
def test_nothing_is_tried_during_a_chase(room, line):
    room.start_chase()
    assert room.console(line).startswith("error: not during a game")


def test_a_jog_frees_a_stalled_shark_and_the_game_goes_on(room):
    room.shark.jam()
    room.start_chase()
    room.until_phase("fault")
    room.shark.free()
    assert room.console("jog 1000") == "ok"
    assert "rests" in room.console("jog 1000")
    room.wait(seconds=30)
    on, off = room.times("motor")[2:]
    assert (0.9 < off - on <= 1, room.phase) == (True, "paused")
    room.start_chase()
    assert len(room.logged("start")) == 1


@pytest.mark.parametrize("seconds_later", [0, 30])
def test_a_loose_mouth_wire_is_named_straight_after_the_stall_that_it_causes(room, seconds_later):
    room.loosen_mouth_wire()
    room.start_chase()
    room.until_phase("fault")
    room.wait(seconds_later)
    advice = re.search(r"never moved.*`(.*)`", room.console("faults"))[1]
    assert room.console(advice).endswith("ok")
    room.until_phase("ready")
    assert b"GPIO6 is always high; a wire is loose" in room.machine.port.take()


def test_pins_are_watched_through_a_jog(terminal):
    terminal.type("pins watch\r")
    changes = re.findall(r"mouth=(\d) motor=(\d)", terminal.type("jog 1000\r", seconds=2))
    assert changes[:3] == [("0", "1"), ("1", "1"), ("1", "0")]


def test_a_switchs_health_has_its_closures_bounce_rejected_edges_and_last_move(room):
    assert room.console("switches") == "dice: open, never moved\nmouth: closed, never moved\nok"
    for closed, seconds in ((False, 1), (True, 0.002), (False, 0.005), (True, 3)):
        room.world.mouth.force(closed)
        room.wait(seconds)
    health = (
        "mouth: closed, moved 3.0 s ago, closures 1 (0 rejected), bounce 7.0 ms, rejected edges 2"
    )
    assert health in room.console("switches")


def test_a_log_of_the_service_mode_replays(room):
    for line in ("lamp red", "say tie", "selftest mouth"):
        assert room.console(line) == "ok"
    header, *lines = room.events
    result = replay.replay(header, reading._steps(enumerate(lines)))
    assert (result.difference, result.steps > 2) == (None, True)
