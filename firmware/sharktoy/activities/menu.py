"""The menu: players, game, speed and volume, set with one button and a voice."""

from collections.abc import Mapping
from itertools import cycle

from sharktoy.activities import patterns, prompts
from sharktoy.attack import COLOURS
from sharktoy.attack.modes import MODES
from sharktoy.core.stage import Script, Stage
from sharktoy.core.status import Activity, Phase

QUIETEST = 20  # A child takes a muted toy for a broken one.
FASTEST, SLOWEST = 0.5, 10.0


def menu(stage: Stage) -> Script[None]:
    stage.activity = Activity.MENU
    stage.enter(Phase.MENU, ())
    yield from prompts.until_hold(_questions(stage))


def _questions(stage: Stage) -> Script[None]:
    yield from _choose_players(stage)

    modes = {f"mode-{mode}": mode for mode in MODES}
    yield from _choose(stage, "change-game", ("red", "yellow"), "game.mode", modes)

    # Speed and volume are relative to the settings file, so the parent sets their limits.
    parents = stage.layers.parents
    usual = parents.shark.chomp_seconds
    speeds = {
        "speed-slow": min(round(usual * 1.25, 2), SLOWEST),
        "speed-normal": usual,
        "speed-fast": max(round(usual * 0.7, 2), FASTEST),
    }
    yield from _choose(stage, "change-speed", ("yellow", "green"), "shark.chomp_seconds", speeds)

    if (ceiling := parents.sound.volume) > QUIETEST:
        volumes = {
            "volume-quiet": QUIETEST,
            "volume-middle": (QUIETEST + ceiling) // 2,
            "volume-loud": ceiling,
        }
        yield from _choose(stage, "change-volume", ("green", "white"), "sound.volume", volumes)


def _choose_players(stage: Stage) -> Script[None]:
    seating = dict.fromkeys((*stage.layers.parents.game.fish, *COLOURS))
    playing = []
    for fish in seating:
        if (yield from prompts.ask(stage, f"is-{fish}-playing", patterns.steady(fish))):
            playing.append(fish)
            if len(playing) >= 2:  # At once, since a hold may end the menu at any moment.
                stage.remember({"game.fish": playing})
    if len(playing) == 1:  # Silence throughout means that the players stay as they are.
        stage.say("need-two-fish")


def _choose(
    stage: Stage, topic: str, lamps: tuple[str, str], key: str, options: Mapping[str, object]
) -> Script[None]:
    if not (yield from prompts.ask(stage, topic, patterns.steady(*lamps))):
        return
    for lamp, (clip, value) in zip(cycle(COLOURS), options.items()):
        if (yield from prompts.ask(stage, clip, patterns.blinking(lamp))):
            stage.remember({key: value})
            return
