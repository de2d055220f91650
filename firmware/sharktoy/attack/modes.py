"""The ways to play. The code asks a mode's row, and never compares its name."""

from enum import Enum, auto
from typing import NamedTuple


class Steps(Enum):
    """What makes the shark take a step."""

    BY_CLOCK = auto()
    AFTER_ROLL = auto()
    UNWIRED = auto()  # Its own switch: the toy neither drives it nor hears it.


class Mode(NamedTuple):
    title: str
    steps: Steps
    trusts_count: bool = False
    """The count names each meal and the winner, and nobody is asked."""
    warns: bool = False
    """A fish that the next chomp would cover is told to look out."""

    @property
    def wired(self) -> bool:
        return self.steps is not Steps.UNWIRED


MODES = {
    "classic": Mode("Classic", Steps.BY_CLOCK, trusts_count=True),
    "referee": Mode("With a referee", Steps.BY_CLOCK, warns=True),
    "little-ones": Mode("For little ones", Steps.AFTER_ROLL, warns=True),
    "dice-only": Mode("Just the dice", Steps.UNWIRED),
}
"""The names are stored in settings. The menu offers each with the clip `mode-NAME`."""
