"""The pins and values that the pictures and the simulation share."""

from sharktoy.settings.schema import Pins
from sharktoy.wiring import AMPLIFIER, HEADER, INPUTS, USES

TIMING_OHMS = 220_000
TIMING_FARADS = 1e-6
PULL_DOWN_OHMS = 10_000

Terminal = tuple[int, str]
"""A place on the Pi's header, and its label."""

_PLACES = {name: place for place, name in HEADER.items()}


def signals(pins: Pins) -> dict[str, Terminal]:
    """Every GPIO that the full toy wires, by its setting or its label on the amplifier."""
    planned = {name: pin.gpio for name, pin in INPUTS.items()}  # Some are unset until fitted.
    return {
        name: (_PLACES[f"GPIO{number}"], f"GPIO{number} {USES.get(name, name)}")
        for name, number in (planned | pins.outputs() | pins.inputs() | AMPLIFIER).items()
    }


def power(place: int) -> Terminal:
    return place, HEADER[place]


def kilohms(ohms: float) -> str:
    return f"{ohms / 1000:g} kΩ"


def microfarads(farads: float) -> str:
    return f"{farads * 1e6:g} µF"
