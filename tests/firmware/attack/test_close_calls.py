"""The race at its edges: the tail, the mouth, and a roll that comes with a bite."""

import pytest

from sharktoy.attack import pace
from sharktoy.attack.dice import Dice
from sharktoy.attack.race import Race
from sharktoy.settings.reader import parse
from sharktoy.settings.schema import SettingsError, build
from sharktoy_sim import Rig

MOUTH_SETTLES_IN = 0.02


def race(settings):
    settings = build(parse(settings))
    return Race(
        settings.game.fish,
        settings.value(settings.lead_key),
        settings.track.lap,
        settings.game.head_start,
    )


@pytest.mark.parametrize("start", ["dotted", "solid"])
def test_a_lead_may_be_a_whole_lap_and_no_more(start):
    chase = race(f"start = {start}\nlap = 9\n{start}_lead = 9\nhead_start.red = 2")
    chase.move(["green"])
    assert set(chase.leads.values()) == {9}
    with pytest.raises(SettingsError, match="more than a whole"):
        race(f"start = {start}\nlap = 9\n{start}_lead = 10")


def rolls_just_before_the_first_chomp(lead):
    """For each tap made as the mouth settles: how long its call waited, and which came first."""

    def chase():
        rig = Rig(f"mode = classic\ndotted_lead = {lead}\nhead_start = yellow 3, green 3")
        rig.tap()
        return rig

    def last(rig, event):
        return [line["t"] for line in rig.events if line["event"] == event][-1]

    def tap_after(seconds):
        rig = chase()
        rig.wait(seconds=seconds)
        rig.tap()
        rig.wait(seconds=5.5 - seconds)
        return [last(rig, event) for event in ("press", "call", "chomp")]

    pressed, _, closed = tap_after(3)
    for early in (0.005, 0.010, 0.015):
        press, call, chomp = tap_after(3 + closed - pressed - early)
        if 0 < chomp - press < MOUTH_SETTLES_IN:
            yield round(call - press, 3), "chomp" if chomp < call else "call"


def test_a_roll_cannot_save_a_fish_from_a_mouth_that_is_already_down():
    assert set(rolls_just_before_the_first_chomp(lead=1)) == {(0.04, "chomp")}


def test_a_roll_does_not_wait_for_a_chomp_that_can_eat_nobody():
    assert set(rolls_just_before_the_first_chomp(lead=2)) == {(0, "call")}


def test_the_ranking_has_the_swimmers_by_lead_and_then_the_latest_eaten():
    chase = race("dotted_lead = 1\nhead_start = yellow 1, green 5, white 3")
    assert [chase.chomp(), chase.chomp()] == [["red"], ["yellow"]]
    assert chase.ranking() == ["green", "white", "yellow", "red"]


def test_a_second_chance_takes_no_lead_from_the_fish_that_was_winning():
    chase = race("fish = red, green\ndotted_lead = 1\nhead_start.green = 5")
    chase.chomp()
    chase.give_second_chance()
    assert (chase.leads, chase.eaten) == ({"green": 5, "red": 2}, [])


def test_the_pressure_on_the_shortest_track_and_with_no_fish_left():
    chase = race("lap = 3\ndotted_lead = 1")
    chase.move(["red"])
    assert pace.pressure(chase, 0) == 2
    chase.chomp()
    chase.chomp()
    assert (chase.leads, pace.pressure(chase, 0)) == ({}, 0)


def test_a_seed_and_a_games_number_fix_the_rolls_since_stored_logs_replay_them():
    def rolls(seed, game):
        dice = Dice(["abcdef", "abcdef"], seed, game)
        return ["".join(dice.roll()) for _ in range(4)]

    assert rolls(7, 2) == ["dc", "cf", "ce", "ff"]
    assert rolls(7, 3) != rolls(7, 2) != rolls(8, 2)
