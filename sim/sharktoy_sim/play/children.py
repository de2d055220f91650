"""Children who move their fish, roll, and answer truthfully. They go by what they hear and see."""

from functools import partial
from random import Random
from typing import NamedTuple

from sharktoy.attack import COLOURS
from sharktoy_sim.play.senses import Senses
from sharktoy_sim.world import World
from sharktoy_sim.world.timeline import Alarm

HOLD_SECONDS = 1.7
PATIENCE = 12.0  # Longer than any question, so that an impatient tap is never taken for a yes.


class Kind(NamedTuple):
    missed: float
    """The share of moves that are not made."""
    extra: float
    """The share of calls on which some fish sneaks a space."""
    late: float
    """A move takes up to this many seconds."""
    mashes: bool = False
    presses_nose: bool = False


KINDS = {
    "exact": Kind(missed=0.0, extra=0.0, late=0.0),
    "ordinary": Kind(missed=0.05, extra=0.02, late=1.5),
    "sloppy": Kind(missed=0.15, extra=0.05, late=2.0),
    "masher": Kind(missed=0.05, extra=0.02, late=1.5, mashes=True),
    "nose-presser": Kind(missed=0.05, extra=0.02, late=1.5, presses_nose=True),
}


class Children:
    """With `rolls` off they only move the fish, and somebody else has the button."""

    def __init__(self, world: World, kind: Kind, seed: int, rolls: bool = True) -> None:
        self._world = world
        self._kind = kind
        self._random = Random(f"children/{seed}")
        self._game = world.settings.game
        self._next_tap = Alarm(world.timeline)
        self._switch_on = Alarm(world.timeline)
        self._taps_left = 0
        self.rolls = rolls
        self.questions = 0
        Senses(world, self)
        if not self._game.rules.wired:
            world.shark.on_step.append(self._watch_unopened_shark)

    def begin(self) -> None:
        """Put everyone back, and start a game."""
        self._world.track.reset()
        self._plan_taps(self._random.uniform(0.5, 1.5), taps=1)

    def leave(self) -> None:
        self._next_tap.cancel()

    def on_countdown(self) -> None:
        self._plan_roll(self._game.countdown)
        if not self._game.rules.wired and not self._world.track.decided:
            self._switch_on.set(self._game.countdown, partial(self._world.shark.power, True))

    def on_call(self, colours: list[str]) -> None:
        kind, chance = self._kind, self._random.random
        moves = [colour for colour in colours if chance() >= kind.missed]
        if chance() < kind.extra:
            moves.append(self._random.choice(COLOURS))
        for colour in moves:
            if kind.late:
                swim = partial(self._world.track.swim, colour)
                self._world.timeline.after(chance() * kind.late, swim)
            else:
                self._world.track.swim(colour)
        self._plan_roll(max(self._game.roll_seconds, kind.late))

    def on_hush(self) -> None:
        if self._kind.mashes:  # Stopping takes a moment, which is what the quiet second is for.
            self._taps_left = min(self._taps_left, self._random.randrange(10))
        else:
            self._plan_taps(PATIENCE, taps=1)

    def on_question(self, last_fish: str | None) -> None:
        self.questions += 1
        track = self._world.track
        yes = track.winner == last_fish if last_fish else not track.decided
        self._plan_taps(self._random.uniform(1.0, 3.0) if yes else PATIENCE, taps=1)

    def _plan_roll(self, seconds: float) -> None:
        if not self._game.rules.wired and self._world.track.decided:
            self._plan_taps(0.3, taps=1)
        elif self._kind.mashes:
            self._plan_taps(0.15, taps=int(6 * (seconds + 4)))
        elif self._game.roller == "auto":
            self._plan_taps(seconds + PATIENCE, taps=1)
        else:
            self._plan_taps(seconds + self._random.random(), taps=4)

    def _plan_taps(self, seconds: float, taps: int) -> None:
        self._taps_left = taps
        if self.rolls:
            self._next_tap.set(seconds, self._tap)

    def _tap(self) -> None:
        """Tap again if nothing comes of it; after a few tries, wait and listen."""
        world, uniform = self._world, self._random.uniform
        self._taps_left -= 1
        if self._taps_left <= 0:
            self._plan_taps(PATIENCE, taps=1)
        else:
            self._next_tap.set(
                uniform(0.12, 0.22) if self._kind.mashes else uniform(0.8, 1.4), self._tap
            )
        if not self._game.rules.wired and world.track.decided:
            world.hand.press(HOLD_SECONDS)  # It asks for the check, and it also answers yes.
        else:
            world.hand.press(uniform(0.03, 0.07) if self._kind.mashes else uniform(0.06, 0.2))

    def _watch_unopened_shark(self) -> None:
        if self._world.track.decided:
            self._world.shark.power(False)
