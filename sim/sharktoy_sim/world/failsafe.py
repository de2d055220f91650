"""The fail-safe circuit and the motor driver: power flows only while heartbeats keep coming."""

from collections.abc import Callable

from sharktoy_sim.world.board import SimBoard
from sharktoy_sim.world.timeline import Timeline

TIMEOUT = 0.22


class FailSafe:
    def __init__(self, timeline: Timeline, board: SimBoard) -> None:
        self._timeline = timeline
        self._levels = board.levels
        self._pulse_ends_at = 0.0
        self._timing = False
        self.powered = False
        self.watchers: list[Callable[[bool], None]] = []
        board.watchers["heartbeat"].append(self._heartbeat)
        board.watchers["enable"].append(self._enable)
        board.watchers["motor"].append(lambda _: self._update())

    def _heartbeat(self, high: bool) -> None:
        if high and self._levels["enable"]:
            self._pulse_ends_at = self._timeline.now + TIMEOUT
            if not self._timing:
                self._time_out()
            elif not self.powered:
                self._update()

    def _enable(self, high: bool) -> None:
        if high:  # As on the real chip, this fires a pulse if the heartbeat is high.
            self._heartbeat(self._levels["heartbeat"])
        else:
            self._pulse_ends_at = 0.0
            self._update()

    def _time_out(self) -> None:
        self._timing = self._timeline.now < self._pulse_ends_at
        if self._timing:
            self._timeline.at(self._pulse_ends_at, self._time_out)
        self._update()

    def _update(self) -> None:
        powered = self._levels["motor"] and self._timeline.now < self._pulse_ends_at
        if powered != self.powered:
            self.powered = powered
            for watcher in self.watchers:
                watcher(powered)
