"""Virtual time: things that will happen, in order."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count

Action = Callable[[], object]


class Timeline:
    def __init__(self) -> None:
        self.now = 0.0
        self.pause_at = 0.0
        """Where `run` stops. An action may bring it forward."""
        self._coming: list[tuple[float, int, Action]] = []
        self._order = count()

    @property
    def next_at(self) -> float | None:
        return self._coming[0][0] if self._coming else None

    def at(self, time: float, action: Action) -> None:
        heappush(self._coming, (time, next(self._order), action))

    def after(self, seconds: float, action: Action) -> None:
        self.at(self.now + seconds, action)

    def run(self, until: float) -> None:
        self.pause_at = until
        coming = self._coming
        while coming and coming[0][0] <= self.pause_at:
            time, _, action = heappop(coming)
            if time > self.now:
                self.now = time
            action()
        if self.pause_at > self.now:
            self.now = self.pause_at


class Alarm:
    """One pending action, which each `set` replaces."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._generation = 0

    def set(self, seconds: float, action: Action) -> None:
        self._generation = generation = self._generation + 1
        self._timeline.after(seconds, lambda: generation == self._generation and action())

    def cancel(self) -> None:
        self._generation += 1
