import copy
import json

import pytest

from sharktoy.log import format as log
from sharktoy.settings.schema import SettingsError
from sharktoy_sim import Rig


def test_a_rig_starts_at_ready_with_nobody_playing():
    rig = Rig()
    assert rig.events[0]["format"] == "sharktoy-log"
    assert rig.events[-1]["event"] == "ready"
    rig.wait(seconds=100)
    assert (rig.history("motor"), rig.history("dice")) == ([False], [True])


def test_the_shark_spins_up_and_coasts_and_its_battery_fades():
    rig = Rig()
    rig.tap()
    while rig.history("motor") != [False, True, False]:
        rig.wait(seconds=0.01)
    cam = rig.shark.cam
    rig.wait(seconds=1)
    assert 0.02 < rig.shark.cam - cam < 0.1
    assert 0.99 < rig.shark.charge < 1


@pytest.mark.parametrize(
    ("mistake", "error", "cause"),
    [
        (lambda: Rig(settings="[game]\nmood = 'classic'"), SettingsError, "did you mean game.mode"),
        (lambda: Rig().history("engine"), ValueError, "choose from dice"),
        (lambda: Rig().wait(seconds=-1), ValueError, "cannot wait"),
        (lambda: Rig().run_switch(on=False), ValueError, "no run switch"),
        (lambda: Rig().tap("red"), ValueError, "no red button"),
        (lambda: Rig(floor="wet"), ValueError, "choose from as-set, random"),
        (lambda: Rig(seed=None), TypeError, "whole number"),
        (lambda: Rig().invite("cats"), ValueError, "choose from exact"),
        (lambda: Rig().chatter(every=0), ValueError, "cannot chatter"),
        (lambda: Rig().until(lambda: False, within=3), TimeoutError, "in 3 virtual seconds"),
    ],
)
def test_a_mistake_is_explained(mistake, error, cause):
    with pytest.raises(error, match=cause):
        mistake()


def test_each_line_of_the_log_is_made_once_however_often_it_is_read(rig, mocker):
    made = mocker.spy(log, "lines")
    rig.invite()
    for _ in range(100):
        rig.wait(seconds=0.1)
        steps = len(rig.logged("_step"))
    assert made.call_count == steps > 100


def test_what_was_read_of_the_log_is_the_readers_own(rig):
    before = rig.events
    text = json.dumps(before)
    rig.tap()
    assert json.dumps(before) == text
    whole = copy.deepcopy(rig.events)
    rig.events[-1]["event"] = "edited"
    rig.events.clear()
    assert rig.events == whole


def test_a_colour_button_has_its_own_pin_and_edges_have_times():
    rig = Rig("[pins]\nred_button = 7")
    rig.wait(seconds=2)
    rig.hold("red")
    first, (down, _), *_, (up, high) = rig.edges("red_button")
    assert (first, high, rig.history("dice")) == ((0.0, True), True, [True])
    assert (down, up, rig.now) == pytest.approx((2, 3.6, 3.6), abs=0.15)


def test_children_play_game_after_game_on_a_floor_that_the_toy_does_not_know():
    rig = Rig(seed=3, floor="random")
    assert set(rig.fish.values()) != set(Rig().fish.values()) == {6}
    rig.invite("exact")
    winners = [rig.play() for _ in range(3)]
    assert winners == [line["winner"] for line in rig.logged("result")]
    assert len(rig.fish) < 2


def test_a_power_cut_keeps_what_was_saved_and_nothing_else(rig):
    for line in ("set game.mode classic", "save", "set sound.volume 5"):
        rig.console(line)
    rig.power_cut()
    assert rig.console("get mode") == "game.mode: classic\nok"
    assert rig.console("get volume") == "sound.volume: 60\nok"
    assert len(rig.logged("ready")) == 1
