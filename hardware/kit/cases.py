"""What can go wrong at the Pi's pins, and what the circuit does about it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .circuit import FOREVER, HIGH, LOW, Parts, Span, Stimulus, high_during, motor_spans
from .heartbeat import Drive

LIMIT = 0.3

_START = 0.01
_WRITE = 2e-6  # From one write of a pin to the next, and so the width of a beat.
_WATCH = 1.0
_BEFORE_THE_FAULT = 0.5
_STRONGEST_BOOT_PULL_UP = 33_000  # A Pi 4's.
_HUM_FARADS = 10e-12  # To 230 V mains.


class Fault(NamedTuple):
    at: float
    stimulus: Stimulus
    was_driving: bool = True

    def motor_seconds(self, parts: Parts) -> float:
        """From the fault until the motor is off for good."""
        spans = motor_spans(parts, self.stimulus)
        if self.was_driving and not any(start < self.at <= end for start, end in spans):
            return FOREVER  # A circuit that never drives must not pass for a safe one.
        return max([0.0, *(end - self.at for _, end in spans)])


def faults(drive: Drive) -> dict[str, Fault]:
    """Each strikes at a beat of this drive: the worst moment, with the whole timeout to come."""
    beats = _pulses(beat for beat in drive.beats if beat <= _BEFORE_THE_FAULT)
    last_rise, at = beats[-1]
    at += 10 * _WRITE
    on = high_during((_START, FOREVER))
    frozen = Stimulus(at + _WATCH, high_during(*beats), on, on)
    stuck_high = high_during(*beats[:-1], (last_rise, FOREVER))
    loose = high_during((0, at))
    adrift = frozen._replace(pi_beat=stuck_high, beat_wired=loose, hum_farads=_HUM_FARADS)
    power_up = Stimulus(_WATCH, supply=[(0, 0), (_START, 0), (_START + 0.005, 1)])
    return {
        "heartbeat stuck low": Fault(at, frozen),
        "heartbeat stuck high": Fault(at, frozen._replace(pi_beat=stuck_high)),
        "heartbeat floating, with hum": Fault(at, adrift),
        "all three pins floating": Fault(at, adrift._replace(rest_wired=loose)),
        "the Pi's power fades in 50 ms": Fault(
            at, frozen._replace(supply=[(0, 1), (at, 1), (at + 0.05, 0)])
        ),
        "power-up, pins floating": Fault(
            _START, power_up._replace(beat_wired=LOW, rest_wired=LOW), was_driving=False
        ),
        "power-up, pins pulled up": Fault(
            _START,
            power_up._replace(beat_wired=LOW, rest_wired=LOW, stray_ohms=_STRONGEST_BOOT_PULL_UP),
            was_driving=False,
        ),
        "power-up, all pins driven high": Fault(
            _START,
            power_up._replace(pi_beat=HIGH, pi_motor=HIGH, pi_enable=HIGH),
            was_driving=False,
        ),
    }


def runs_through(parts: Parts, drive: Drive) -> bool:
    """Whether the motor has power from the drive's start to its end, without a break."""
    end = _START + drive.seconds
    on = high_during((_START, end))
    stimulus = Stimulus(end + _START, high_during(*_pulses(drive.beats)), on, on)
    spans = motor_spans(parts, stimulus)
    return len(spans) == 1 and _near(spans[0], (_START, end))


def _pulses(beats: Iterable[float]) -> list[Span]:
    return [(_START + beat + _WRITE, _START + beat + 2 * _WRITE) for beat in beats]


def _near(times: Sequence[float], wanted: Sequence[float]) -> bool:
    return all(abs(time - other) < 0.001 for time, other in zip(times, wanted, strict=True))
