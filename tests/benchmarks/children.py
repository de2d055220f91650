"""How games end for ordinary children on random floors, and how fair the button race is."""

from functools import partial

from sharktoy_sim import batch
from sharktoy_sim.play.games import Game, Plan, play
from sharktoy_sim.play.summary import Summary

GAMES = 1000
RACES = 400
SLOWER_BY = 0.3


def ending(colour_buttons, warm_up):
    plan = Plan({}, floor="random", colour_buttons=colour_buttons, warm_up=warm_up)
    summary = Summary(plan)
    for outcome in batch.run(partial(play, plan), range(GAMES), jobs=None):
        summary.add(outcome)
    figures = summary.as_dict()
    return {
        **{name: figures[name] for name in ("lag", "overrun", "chase", "wins")},
        "wrong_percent": 100 - 100 * figures["results_right"] / GAMES,
        "ties_percent": 100 * figures["ties"] / GAMES,
        "needless_stops": figures["needless_stops"] / GAMES,
        "warnings": figures["warnings"] / GAMES,
        "warnings_wasted_percent": 100 * figures["warnings_wasted"] / figures["warnings"],
        "taps_refused_percent": 100 - 100 * figures["rolls"] / figures["taps"],
    }


def race(settings, slower, masher, seed):
    values = {"game.mode": "race", "game.fish": ["red", "green"], **settings}
    game = Game(Plan(values, floor="random"), seed, logged=False)
    game.children.slower, game.children.masher = {"red": slower}, masher
    game.play()
    return game.world.track.winner


def reds_percent(settings=(), slower=0.0, masher=None):
    """Of the races against Green that had a winner."""
    winners = [*batch.run(partial(race, dict(settings), slower, masher), range(RACES), jobs=None)]
    return 100 * winners.count("red") / (RACES - winners.count(None))


def races():
    return {
        "level": reds_percent(),
        "slower": reds_percent(slower=SLOWER_BY),
        "helped": reds_percent({"game.extra_seconds": {"red": SLOWER_BY}}, slower=SLOWER_BY),
        "mashing": reds_percent(masher="red"),
    }


def measure():
    return {
        **{
            f"{build} {game}": ending(colour_buttons, warm_up)
            for build, colour_buttons in (("one button", False), ("colours", True))
            for game, warm_up in (("first", 0), ("sixth", 5))
        },
        "red wins percent": races(),
    }
