"""The simulator's speed, and whether ten times the work costs more than ten times as much."""

import io
import time

from sharktoy.log import format as log
from sharktoy.log import reading
from sharktoy.log.replay import replay
from sharktoy_sim import Rig
from sharktoy_sim.play.games import Game, Plan


def cpu(work, *arguments):
    """Return the CPU seconds that it took, and its result."""
    began = time.process_time()
    result = work(*arguments)
    return time.process_time() - began, result


def games(count):
    """Return the virtual seconds that passed."""
    seconds = 0.0
    for seed in range(count):
        game = Game(Plan({}), seed, logged=False)
        game.play()
        seconds += game.world.timeline.now
    return seconds


def log_of(games):
    game = Game(Plan({}, warm_up=games - 1), seed=1)
    game.play()
    return log.text(game.machine.journals[-1].lines()).encode()


def commands(count):
    rig = Rig()
    for _ in range(count):
        assert rig.console("status").endswith("ok")


def measure():
    figures = {}
    for times in (1, 10):
        seconds, played = cpu(games, 100 * times)
        figures[f"sim_{100 * times}_games_times_real_time"] = played / seconds
        data = log_of(5 * times)
        seconds, result = cpu(replay, *reading.read(io.BytesIO(data)))
        assert result.difference is None
        figures[f"replay_{5 * times}_games_ms_per_game"] = seconds * 1000 / (5 * times)
        figures[f"log_{5 * times}_games_kb_per_game"] = len(data) / 1000 / (5 * times)
        seconds, _ = cpu(commands, 200 * times)
        figures[f"console_{200 * times}_commands_ms_each"] = seconds * 1000 / (200 * times)
    return figures
