"""What passes from the worker that plays Jaws to the loop."""

from collections.abc import Iterable
from typing import NamedTuple


class News(NamedTuple):
    """What a job brings back: only what the crew may know."""

    lines: Iterable[str] = ()
    moves: tuple[str, ...] | None = None
    """What the crew can type now. None if the game has not changed."""
    chomps: int = 0
    roll: bool = False
    problem: str | None = None
