"""The rulings that players may set differently."""

from dataclasses import dataclass, fields
from numbers import Integral
from typing import Any

from .data import CREW, island
from .words import quoted

_BARRELS = island.SHOP_BARRELS + sum(island.START_BARRELS.values())
_MOST = {
    "launches_per_round": _BARRELS,
    "barrels_to_win": _BARRELS,
    "swimmers_to_win": 99,
    "island_rounds": 1000,
    "orca_rounds": 1000,
}
_MAY_BE_UNLIMITED = ("launches_per_round", "island_rounds", "orca_rounds")


def plain(value: Any) -> Any:
    """A numpy number or an enum as the int or str that it stands for, which a save can hold."""
    if isinstance(value, str):
        return str.__str__(value)
    return value if isinstance(value, bool) or not isinstance(value, Integral) else int(value)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The settings of one game; docs/jaws-rules.md explains each. `None` means no limit."""

    sensor_fires_at_start: bool = False
    powers_boost_every_action: bool = False
    launches_per_round: int | None = 1
    sign_steps_per_swimmer: bool = False
    barrels_to_win: int = 2
    swimmers_to_win: int = 9
    island_rounds: int | None = 1000  # Aimless play can need over 100.
    orca_rounds: int | None = 100
    fall_when_damaged: bool = False
    cage_blocks_big_mouth: bool = False
    shared_character: str = "hooper"

    def __post_init__(self) -> None:
        for field in fields(self):
            name, value = field.name, plain(getattr(self, field.name))
            object.__setattr__(self, name, value)
            if name in _MOST:
                if value is None and name in _MAY_BE_UNLIMITED:
                    continue
                good = type(value) is int and 1 <= value <= _MOST[name]
                wanted = f"a whole number from 1 to {_MOST[name]}"
            elif name == "shared_character":
                good, wanted = value in CREW, "brody, quint or hooper"
            else:
                good, wanted = type(value) is bool, "true or false"
            if not good:
                raise ValueError(f"{name} must be {wanted}, not {quoted(value)}")

    @staticmethod
    def named(name: str) -> "Rules":
        """The "standard" rules, or those printed for the "box"."""
        if name == "standard":
            return _STANDARD
        if name == "box":
            return _BOX
        raise ValueError(f"rules must be 'standard', 'box' or a Rules, not {quoted(name)}")


_STANDARD = Rules()
_BOX = Rules(fall_when_damaged=True, cage_blocks_big_mouth=True)
