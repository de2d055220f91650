"""What a child makes of the toy's voice and lamps, and of nothing else."""

from typing import Protocol

from sharktoy.attack import COLOURS
from sharktoy_sim.world import World

QUESTION_INTRO = 0.9  # All four lamps for this long, and then fewer: a question.
SECOND_BLINK_WITHIN = 0.65
_HUSHING = ("stop-", "shark-is-", "toy-", "switch-", "is-", "change-", "mode-", "speed-", "volume-")


class Listener(Protocol):
    def on_countdown(self) -> None: ...

    def on_call(self, colours: list[str]) -> None: ...

    def on_hush(self) -> None:
        """The toy has something to say, so hands off."""

    def on_question(self, last_fish: str | None) -> None:
        """Was this fish the last? Or, given none: are two fish still swimming?"""


class Senses:
    """Goes by the voice where there is one, and otherwise by the lamps."""

    def __init__(self, world: World, listener: Listener) -> None:
        self._world = world
        self._listener = listener
        self._lit: list[str] = []
        self._lit_at = 0.0
        self._racing = False
        self._blinked: tuple[list[str], float] = ([], 0.0)
        world.listeners.append(self._hear)
        world.onlookers.append(self._see)

    def _hear(self, clip: str) -> None:
        match clip.split("-"):
            case [first, second] if first in COLOURS and second in COLOURS:
                self._listener.on_call([first, second])
            case ["get", "ready"]:
                self._listener.on_countdown()
            case ["two", "fish", "swimming"]:
                self._listener.on_question(None)
            case ["was", fish, "last"]:
                self._listener.on_question(fish)
            case _ if clip.startswith(_HUSHING):
                self._listener.on_hush()

    def _see(self) -> None:
        world, now = self._world, self._world.timeline.now
        lit = world.lit
        after_all, seconds = len(self._lit) == len(COLOURS), now - self._lit_at
        self._lit, self._lit_at = lit, now
        asking = after_all and seconds > QUESTION_INTRO and 1 <= len(lit) <= 2
        self._racing = not asking and (self._racing or (after_all and not lit))
        if world.speaker_works and world.settings.sound.volume:
            return
        if asking:
            self._listener.on_question(lit[0] if len(lit) == 1 else None)
        elif len(lit) == len(COLOURS):
            self._listener.on_hush()
        elif after_all and not lit:
            self._listener.on_countdown()
        elif self._racing and len(lit) == 2:
            self._listener.on_call(lit)
        elif self._racing and len(lit) == 1:
            self._see_blink(lit, now)

    def _see_blink(self, lit: list[str], now: float) -> None:
        """One lamp alone is a double. Its second blink says nothing new."""
        earlier, at = self._blinked
        if lit == earlier and now - at < SECOND_BLINK_WITHIN:
            self._blinked = ([], now)
        else:
            self._blinked = (lit, now)
            self._listener.on_call(lit * 2)
