"""Switches that bounce, the wires behind them, and the hands on the buttons."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from sharktoy_sim.world.board import SimBoard
from sharktoy_sim.world.timeline import Timeline

Shape = Sequence[float]
"""When each edge of one press or release comes, in seconds after the first. Their number is odd."""

FASTEST_FINGER = 0.03


def bounce(random: Random, seconds: float) -> Shape:
    return [0.0, *sorted(random.random() * seconds for _ in range(2 * random.randrange(4)))]


def button_shapes(random: Random) -> Iterator[tuple[Shape, Shape]]:
    """Presses and releases like those recorded from real switches."""
    while True:
        release = bounce(random, 0.005)
        if random.random() < 0.02:  # The contact closes once more, long after it opened.
            closes = random.uniform(0.06, 0.09)
            release = [*release, closes, closes + random.uniform(0.003, 0.017)]
        yield bounce(random, 0.0015), release


class Contact:
    """A switch that joins an input pin to ground when it closes or, if inverted, opens."""

    def __init__(
        self, timeline: Timeline, board: SimBoard, pin: str, closed: bool, inverted: bool
    ) -> None:
        self._inverted = inverted
        self._timeline = timeline
        self._board = board
        self._pin = pin
        self._touching = self.meant_closed = closed
        self._forced: bool | None = None
        self._spikes = 0
        self.closed = closed
        """As the wire should carry it, without bounce or noise."""
        self.watchers: list[Callable[[bool], None]] = []
        board.levels[pin] = closed == inverted

    def move(self, closed: bool, shape: Shape = (0.0,)) -> None:
        self.meant_closed = closed
        self._touch(closed)
        for index, seconds in enumerate(shape[1:], start=1):
            self._timeline.after(seconds, partial(self._bounce, closed, closed == (index % 2 == 0)))
        self._announce()

    def force(self, closed: bool | None) -> None:
        """Make the wire read closed (True) or open (False) whatever happens, or mend it (None)."""
        self._forced = closed
        self._touch(self._touching)
        self._announce()

    def spike(self, seconds: float) -> None:
        """Let noise turn the level over for a moment."""
        self._disturb(+1)
        self._timeline.after(seconds, partial(self._disturb, -1))

    def _bounce(self, meant_closed: bool, touching: bool) -> None:
        if meant_closed == self.meant_closed:
            self._touch(touching)

    def _disturb(self, change: int) -> None:
        self._spikes += change
        self._touch(self._touching)

    def _touch(self, touching: bool) -> None:
        self._touching = touching
        closed = touching if self._forced is None else self._forced
        self._board.drive(self._pin, (closed == self._inverted) != bool(self._spikes))

    def _announce(self) -> None:
        closed = self.meant_closed if self._forced is None else self._forced
        if closed != self.closed:
            self.closed = closed
            for watcher in self.watchers:
                watcher(closed)


class Hand:
    """Works a button, one press at a time."""

    def __init__(
        self, timeline: Timeline, button: Contact, shapes: Iterator[tuple[Shape, Shape]]
    ) -> None:
        self._timeline = timeline
        self._button = button
        self.shapes = shapes
        self.presses = 0
        self.free_at = 0.0

    def press(self, seconds: float) -> bool:
        """Press for this long. Return False, and do nothing, if the last press is not over."""
        now = self._timeline.now
        if now < self.free_at:
            return False
        down, up = next(self.shapes)
        lets_go_at = now + down[-1] + seconds
        self._button.move(True, down)
        self._timeline.at(lets_go_at, partial(self._button.move, False, up))
        self.free_at = lets_go_at + up[-1] + FASTEST_FINGER
        self.presses += 1
        return True
