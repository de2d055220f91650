"""The wires between the parts, drawn with WireViz."""

from string import ascii_lowercase
from typing import Any

from wireviz import wireviz  # type: ignore[import-untyped]

from sharktoy.settings.schema import Pins
from sharktoy.wiring import AMPLIFIER

from .parts import Terminal, power, signals

_PI = "Raspberry Pi header"
_AMPLIFIER = "MAX98357A amplifier"
_PANEL = "Panel board"
_BOARD = "Motor board"
_RING = "Slip ring"
_TO_THE_SHARK = {"motor +": "RD", "motor -": "BU", "mouth": "GN", "mouth GND": "BK"}
_STRAIGHT = [(label, colour, label) for label, colour in _TO_THE_SHARK.items()]
_LAMP_WIRES = {"red": "PK", "yellow": "YE", "green": "GN", "white": "WH"}


class Harness:
    """Parts gain their terminals as wires reach them. A wire is (from, colour, to)."""

    def __init__(self, notes: dict[str, str]) -> None:
        self._notes = notes
        self._terminals: dict[str, dict[int | str, str]] = {}
        self._cables: dict[str, dict[str, Any]] = {}
        self._connections: list[list[dict[str, list[int | str]]]] = []

    def cable(
        self, left: str, right: str, *wires: tuple[Terminal | str, str, str], note: str = ""
    ) -> None:
        starts, colours, ends = zip(*wires, strict=True)
        name = f"W{len(self._cables)}"
        self._cables[name] = {
            "colors": list(colours),
            "type": note or None,
            "category": "bundle",
            "show_name": False,
            "show_wirecount": False,
        }
        self._connections.append(
            [
                {left: [self._terminal(left, start) for start in starts]},
                {name: list(range(1, len(wires) + 1))},
                {right: [self._terminal(right, end) for end in ends]},
            ]
        )

    def svg(self) -> str:
        connectors = {
            part: {
                "type": f"<b>{part}</b>",
                "pins": list(terminals),
                "pinlabels": list(terminals.values()),
                "notes": self._notes.get(part),
                "show_name": False,  # Or each wire would repeat the names of both its ends.
                "show_pincount": False,
            }
            for part, terminals in self._terminals.items()
        }
        source = {
            # The usual separator, a full stop, would split a name such as "1.5 V cell".
            "options": {"color_mode": "full", "bgcolor": "WH", "template_separator": "@"},
            "tweak": {"append": "graph [pad=0.2 ranksep=1.2]"},
            "connectors": connectors,
            "cables": self._cables,
            "connections": self._connections,
        }
        return str(wireviz.parse(source, return_types="svg"))

    def _terminal(self, part: str, terminal: Terminal | str) -> int | str:
        """Only the header has numbers. On other parts, a number would pass for a real pin's."""
        terminals = self._terminals.setdefault(part, {})
        if not isinstance(terminal, str):
            terminals[terminal[0]] = terminal[1]
            return terminal[0]
        if terminal not in terminals.values():
            terminals[ascii_lowercase[len(terminals)]] = terminal
        return next(letter for letter, label in terminals.items() if label == terminal)


def caller(pins: Pins) -> str:
    gpio = signals(pins)
    harness = Harness(
        {
            _AMPLIFIER: "Add 100 kΩ\nfrom GAIN to Vin.",
            _PANEL: "See its schematic.",
        }
    )
    harness.cable(
        _PI,
        _AMPLIFIER,
        (power(2), "RD", "Vin"),
        (power(6), "BK", "GND"),
        *zip(
            [gpio[label] for label in AMPLIFIER], ("GY", "BU", "VT", "BN"), AMPLIFIER, strict=True
        ),
    )
    harness.cable(_AMPLIFIER, "Speaker, 8 Ω", ("speaker +", "RD", "+"), ("speaker -", "BU", "-"))
    harness.cable(
        _PI,
        _PANEL,
        (power(4), "RD", "5V"),
        (power(1), "OG", "3.3V"),
        (power(14), "BK", "GND"),
        (gpio["dice"], "BU", "dice to Pi"),
    )
    harness.cable(_PANEL, "Dice button", ("button", "BU", "NO"), ("button GND", "BK", "COM"))
    return harness.svg()


def buttons(pins: Pins) -> str:
    gpio = signals(pins)
    harness = Harness(
        {_PANEL: "The same board.", "Red lit button": "A plain LED's\nlong leg is +."}
    )
    for colour, wire in _LAMP_WIRES.items():
        harness.cable(
            _PI,
            _PANEL,
            (gpio[colour], wire, f"{colour} in"),
            (gpio[f"{colour}_button"], "BU", f"{colour} to Pi"),
        )
        harness.cable(
            _PANEL,
            f"{colour.title()} lit button",
            (f"{colour} +", wire, "LED +"),
            (f"{colour} -", "GY", "LED -"),
            (f"{colour} button", "BU", "NO"),
            (f"{colour} button GND", "BK", "COM"),
        )
    return harness.svg()


def bench(pins: Pins) -> str:
    harness = _motor_board(pins, fail_safe=False, notes={"Small motor": "100 nF across\nits tags."})
    harness.cable(_BOARD, "Small motor", ("motor +", "RD", "+"), ("motor -", "BU", "-"))
    harness.cable(_BOARD, "Mouth switch", ("mouth", "GN", "NO"), ("mouth GND", "BK", "COM"))
    return harness.svg()


def full(pins: Pins) -> str:
    harness = _motor_board(pins, fail_safe=True, notes={_RING: "Its fixed side."})
    harness.cable(_BOARD, _RING, *_STRAIGHT)
    return harness.svg()


def shark() -> str:
    plug = "Keyed plug"
    harness = Harness(
        {_RING: "Its turning side.", "Shark": "No cell inside.\n100 nF across\nthe motor."}
    )
    inside = ("cell contact +", "cell contact -", "mouth switch, NO", "mouth switch, COM")
    harness.cable(_RING, plug, *_STRAIGHT, note="along the arm")
    harness.cable(plug, "Shark", *zip(_TO_THE_SHARK, _TO_THE_SHARK.values(), inside, strict=True))
    return harness.svg()


def _motor_board(pins: Pins, fail_safe: bool, notes: dict[str, str]) -> Harness:
    """What the bench rig and the full toy share."""
    gpio = signals(pins)
    switch, cell = "Run switch", "One 1.5 V cell"
    harness = Harness(
        {
            _PI: "Level 1's wires stay.",
            _BOARD: "See its schematic.",
            switch: "Two poles. Both\nclose to run.",
            cell: "Put a 1.6 A\nslow fuse in\nits + wire.",
            **notes,
        }
    )
    harness.cable(
        _PI,
        _BOARD,
        (power(17), "OG", "3.3V"),
        (power(20), "BK", "GND"),
        (gpio["motor"], "BN", "motor in"),
        (gpio["enable"], "YE", "enable in"),
        *([(gpio["heartbeat"], "VT", "heartbeat in")] if fail_safe else []),
        (gpio["mouth"], "GN", "mouth to Pi"),
        (gpio["run_switch"], "WH", "run to Pi"),
    )
    harness.cable(
        _BOARD,
        switch,
        ("run", "WH", "pole 2, NO"),
        ("run GND", "BK", "pole 2, COM"),
        ("VM", "RD", "pole 1, NO"),
    )
    harness.cable(switch, cell, ("pole 1, COM", "RD", "+"))
    harness.cable(_BOARD, cell, ("cell -", "BK", "-"))
    return harness
