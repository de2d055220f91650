import json

import pytest

from sharktoy.attack.modes import MODES
from sharktoy_table.toy import KEPT_CLIPS, ToyOnScreen


def wait_for(toy, wanted):
    for _ in range(3000):
        if wanted(now := toy.snapshot()):
            return now
        toy.advance(0.2)
    pytest.fail(f"it never came; the table shows {now}")


def phase(name):
    return lambda now: now["phase"] == name


def chasing(mode="classic"):
    toy = ToyOnScreen(mode, seed=1)
    toy.tap()
    wait_for(toy, phase("chase"))
    return toy


@pytest.mark.parametrize("mode", MODES)
def test_a_demo_plays_game_after_game_and_names_the_fish_that_is_left(mode):
    toy = ToyOnScreen(mode, seed=1, demo=True)
    for _ in range(2):
        ready = wait_for(toy, phase("ready"))
        assert (ready["shark"]["place"], set(ready["fish"].values())) == (0, {6})
        assert (ready["eaten"], ready["call"], ready["result"]) == ([], None, None)
        assert ready["words"] == "Red, yellow, green and white are playing."
        end = wait_for(toy, phase("result"))
        assert end["result"] == {"winner": next(iter(end["fish"]), None)}
        assert json.loads(json.dumps(end)) == end


def test_called_fish_swim_by_themselves():
    toy = chasing()
    toy.tap()
    now = wait_for(toy, lambda now: now["call"])
    assert now["fish"] == {colour: 6 + now["call"].count(colour) for colour in now["players"]}
    assert "-".join(now["call"]) in [clip.name for clip in toy.take_clips()]
    assert toy.take_clips() == []


def test_an_owned_fish_waits_for_its_owner_and_swims_only_as_often_as_it_was_called():
    toy = chasing()
    toy.owned = {"red", "yellow", "green", "white"}
    toy.tap()
    call = wait_for(toy, lambda now: now["call"])["call"]
    assert set(toy.snapshot()["fish"].values()) == {6}
    moves = [toy.swim(call[0]) for _ in range(3)]
    assert moves.count(True) == call.count(call[0])
    assert toy.snapshot()["fish"][call[0]] == 6 + call.count(call[0])
    assert not toy.swim("purple")


def test_the_table_follows_the_menu():
    toy = ToyOnScreen(seed=1)
    toy.hold()
    for question in ("Is Red playing", "Is Green playing", "different game", "Just the dice"):
        wait_for(toy, lambda now, question=question: question in now["words"])
        toy.tap()
    ready = wait_for(toy, phase("ready"))
    assert (ready["fish"], ready["mode"]) == ({"red": 6, "green": 6}, "dice-only")
    toy.tap()
    assert wait_for(toy, lambda now: now["shark"]["place"] == 2)["pins"]["motor"] is False


def test_an_unopened_shark_is_switched_off_for_the_check():
    toy = chasing("dice-only")
    toy.hold()
    wait_for(toy, phase("check"))
    toy.advance(0.5)
    place = toy.snapshot()["shark"]["place"]
    toy.advance(5)
    assert toy.snapshot()["shark"]["place"] == place


@pytest.mark.parametrize(("seconds", "expected"), [(0, "countdown"), (1.6, "menu")])
def test_a_button_with_a_release_taps_and_holds(seconds, expected):
    toy = ToyOnScreen()
    toy.button_down()
    toy.advance(seconds)
    toy.button_up()
    toy.advance(0.3)
    assert toy.snapshot()["phase"] == expected


def test_a_jam_ends_in_a_fault_with_the_motor_off():
    toy = chasing()
    toy.jam()
    now = wait_for(toy, phase("fault"))
    assert "stuck" in now["words"]
    assert not now["pins"]["motor"]
    trace = toy.trace("motor", seconds=8, cells=8)
    assert sum(edges for _, edges in trace) == 2
    assert [level for level, _ in trace] == [False] * 4 + [True] * 3 + [False]


def test_clips_that_nobody_takes_do_not_pile_up():
    toy = ToyOnScreen(demo=True)
    toy.advance(100)
    assert len(toy.take_clips()) == KEPT_CLIPS


@pytest.mark.parametrize("seconds", [-1, float("nan"), float("inf")])
def test_time_only_goes_forward(seconds):
    with pytest.raises(ValueError, match="cannot advance"):
        ToyOnScreen().advance(seconds)
