"""Runs fail_safe.cir in ngspice, and says when the motor had power."""

import subprocess
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from .parts import PULL_DOWN_OHMS, TIMING_FARADS, TIMING_OHMS

Span = tuple[float, float]
Wave = Sequence[tuple[float, float]]
"""Times, and a level from 0 to 1 at each. It is straight between them."""

FOREVER = float("inf")
OPEN = 1e12
LOW: Wave = [(0, 0)]
HIGH: Wave = [(0, 1)]

_EDGE = 1e-7
_LONGEST_STEP = 0.0005
_NETLIST = Path(__file__).with_name("fail_safe.cir")


class SpiceError(Exception):
    """ngspice is missing, or did not finish."""


class Parts(NamedTuple):
    """One build of the circuit. The names are the netlist's parameters."""

    timing_ohms: float = TIMING_OHMS
    timing_farads: float = TIMING_FARADS
    k: float = 1.0
    """The chip's pulse, over R times C."""
    leak_amps: float = 0.0
    volts: float = 3.3
    pull_down_ohms: float = PULL_DOWN_OHMS
    sleep_pull_up_ohms: float = OPEN

    def corners(self) -> list["Parts"]:
        """Every mix of the ends of the tolerances. [n] is a source in docs/build.md.

        R1 and C1 are as in the parts list. The supply's and the chip's ranges are our allowance:
        its data sheet gives k = 1 [6], and one real board measured 0.91 [9]. The leak is 0.25 uA
        either way for the chip's AHCT sibling at 25 C [7], and 2 uA for D1 (unconfirmed).
        """
        return [
            self._replace(
                timing_ohms=self.timing_ohms * resistor,
                timing_farads=self.timing_farads * capacitor,
                k=self.k * chip,
                leak_amps=self.leak_amps + leak,
                volts=self.volts * supply,
                pull_down_ohms=self.pull_down_ohms * 1.05,
            )
            for resistor, capacitor, chip, leak, supply in product(
                (0.99, 1.01), (0.9, 1.1), (0.9, 1.1), (2.25e-6, -0.25e-6), (0.95, 1.05)
            )
        ]


class Stimulus(NamedTuple):
    """What the Pi does to the circuit."""

    seconds: float
    pi_beat: Wave = LOW
    pi_motor: Wave = LOW
    pi_enable: Wave = LOW
    beat_wired: Wave = HIGH
    rest_wired: Wave = HIGH
    supply: Wave = HIGH
    stray_ohms: float = OPEN
    hum_farads: float = 0.0


def high_during(*spans: Span) -> Wave:
    wave = [] if spans and spans[0][0] == 0 else [(0.0, 0.0)]
    for start, end in spans:
        wave += [(start, 0), (start + _EDGE, 1)] if start else [(0, 1)]
        if end != FOREVER:
            wave += [(end, 1), (end + _EDGE, 0)]
    return wave


def motor_spans(parts: Parts, stimulus: Stimulus) -> list[Span]:
    """When the driver was on. A span that outlasts the simulation ends at FOREVER."""
    changes: list[float] = []
    for time, level in _simulate(parts, stimulus):
        if (level > 0.5) != len(changes) % 2:
            changes.append(time)
    return list(zip(changes[::2], [*changes[1::2], FOREVER], strict=False))


def _simulate(parts: Parts, stimulus: Stimulus) -> list[tuple[float, float]]:
    waves = stimulus._asdict()
    seconds = waves.pop("seconds")
    values = parts._asdict() | {name: waves.pop(name) for name in ("stray_ohms", "hum_farads")}
    waves["vcc"] = [(time, level * parts.volts) for time, level in waves.pop("supply")]
    deck = [
        _NETLIST.read_text(),
        *(f".param {name} = {value}" for name, value in values.items()),
        *(_source(name, wave) for name, wave in waves.items()),
        ".control",
        "set numdgt=10",
        "save motor",
        f"tran {_LONGEST_STEP} {seconds} 0 {_LONGEST_STEP}",
        "wrdata motor.txt v(motor)",
        "quit",
        ".endc",
        ".end",
    ]
    with TemporaryDirectory() as folder:
        Path(folder, "deck.cir").write_text("\n".join(deck))
        try:
            ran = subprocess.run(
                ["ngspice", "-n", "-b", "deck.cir"], cwd=folder, capture_output=True, text=True
            )
        except FileNotFoundError:
            raise SpiceError("ngspice is not installed; try: sudo apt install ngspice") from None
        output = Path(folder, "motor.txt")
        numbers = [float(word) for word in output.read_text().split()] if output.exists() else []
    # ngspice can give up halfway and still exit 0.
    if not numbers or numbers[-2] < seconds - _LONGEST_STEP:
        raise SpiceError(f"ngspice did not finish:\n{ran.stderr.strip()}")
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _source(name: str, wave: Wave) -> str:
    points = "".join(f"\n+ {time:.9f} {level}" for time, level in wave)
    return f"V{name} {name} 0 PWL({points})"
