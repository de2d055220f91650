"""A child who plays with the shark's nose whenever there is no race to watch."""

from collections.abc import Callable
from random import Random

from sharktoy_sim.world import World
from sharktoy_sim.world.timeline import Alarm


class NosePresser:
    def __init__(self, world: World, seed: int, on_press: Callable[[float], None]) -> None:
        self._on_press = on_press
        self._nose = world.nose
        self._random = Random(f"nose/{seed}")
        self._next_press = Alarm(world.timeline)
        self._beat = self._random.uniform(0.25, 2.0)
        world.board.watchers["motor"].append(self._take_hand_away)

    def begin(self) -> None:
        """Reach over, and press in a child's uneven time until the shark moves."""
        self._next_press.set(self._random.uniform(0.6, 4.0), self._press)

    def _take_hand_away(self, _driven: bool) -> None:
        self._next_press.cancel()

    def _press(self) -> None:
        gap = self._beat * self._random.uniform(0.5, 1.5)
        seconds = min(self._random.uniform(0.05, 0.5), 0.7 * gap)
        self._on_press(seconds)
        self._nose.flick(seconds)
        self._next_press.set(gap, self._press)
