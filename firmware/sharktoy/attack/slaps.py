"""The rules of the button race: which presses are moves, and how long a call stays open."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping
from statistics import median

QUICKEST = 0.15  # No child hears a call and moves in less.
LOCK_SECONDS = 1.2
FORGIVEN_FOR = 1.0  # A slap just too late, or a double's second, is no mashing.
SLAPS_REMEMBERED = 15
FIRST_SECONDS = 2.5
TIME_ALLOWED = 1.3  # Of these children's usual time.
SHORTEST_TIME, LONGEST_TIME = 1.0, 5.0


class Slaps:
    def __init__(self, extra_seconds: Mapping[str, float]) -> None:
        self._extra = extra_seconds
        self._times = deque([FIRST_SECONDS] * 2, maxlen=SLAPS_REMEMBERED)
        self._called_at = 0.0
        self._due: dict[str, float] = {}
        self._forgiven_until: dict[str, float] = {}
        self.owed: Counter[str] = Counter()
        """The spaces that each called fish has yet to claim."""
        self.locked_until: dict[str, float] = {}

    @property
    def deadline(self) -> float:
        """When the next move is lost. Only while one is owed."""
        return min(self._due[fish] for fish in self.owed)

    def call(self, now: float, fish: Iterable[str]) -> None:
        allowed = min(max(TIME_ALLOWED * median(self._times), SHORTEST_TIME), LONGEST_TIME)
        self._called_at = now
        self.owed.update(fish)
        self._due = {each: now + allowed + self._extra.get(each, 0.0) for each in self.owed}

    def slap(self, now: float, fish: str) -> int:
        """Return the spaces that it earns. Out of turn it locks the button, anew each time."""
        seconds = now - self._called_at
        if fish in self.owed and seconds >= QUICKEST and now >= self.locked_until.get(fish, now):
            self._time(fish, seconds)
            if self.owed[fish] > 1:
                self._forgiven_until[fish] = now + FORGIVEN_FOR
            return self.owed.pop(fish)
        if now >= self._forgiven_until.pop(fish, now):
            self.locked_until[fish] = now + LOCK_SECONDS
        return 0

    def expire(self, now: float) -> list[str]:
        """Return the fish whose time has just run out."""
        late = [fish for fish in self.owed if now >= self._due[fish]]
        for fish in late:
            # It counts as slow, or children who are all late would be hurried ever more.
            self._time(fish, now - self._called_at)
            self._forgiven_until[fish] = now + FORGIVEN_FOR
            del self.owed[fish]
        return late

    def _time(self, fish: str, seconds: float) -> None:
        self._times.append(seconds - self._extra.get(fish, 0.0))
