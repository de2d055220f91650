"""The simulated board in real time, for `sharktoy run --board sim`."""

import threading
import time
from collections.abc import Mapping

from sharktoy.settings.schema import Settings, Shark
from sharktoy_hardware.board import OnEdge
from sharktoy_sim.world import World
from sharktoy_sim.world.board import SimBoard

# A board is not told the settings, so this shark's 0.8 s suits the defaults and a stall of 1 s.
_QUICK_SHARK = Settings(shark=Shark(chomp_seconds=1.0))


class LiveBoard:
    """The shark answers the motor's pins. The console's `press` is the only button."""

    description = "the simulated board, in real time"
    polled = False

    def __init__(
        self, inputs: Mapping[str, int], outputs: Mapping[str, int], on_edge: OnEdge
    ) -> None:
        self._pins = SimBoard(inputs, outputs, on_edge)
        self._timeline = World(_QUICK_SHARK, seed=0, board=self._pins).timeline
        self._origin = time.monotonic()
        self._changed = threading.Condition()
        self._closed = False
        threading.Thread(target=self._keep_time, name="shark", daemon=True).start()

    def read(self, name: str) -> bool:
        return self._pins.read(name)

    def write(self, name: str, high: bool) -> None:
        with self._changed:
            self._catch_up()
            self._pins.write(name, high)
            self._changed.notify()

    def set_duty(self, name: str, duty: float) -> None:
        self.write(name, duty > 0)  # This shark keeps its speed, so no setting can stall it.

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._pins.close()
            self._changed.notify()

    def _catch_up(self) -> None:
        self._timeline.run(time.monotonic() - self._origin)

    def _keep_time(self) -> None:
        with self._changed:
            while not self._closed:
                self._catch_up()
                next_at = self._timeline.next_at
                self._changed.wait(None if next_at is None else next_at - self._timeline.now)
