"""Turns a log into a Value Change Dump, which GTKWave and sigrok read."""

from collections.abc import Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count

from sharktoy.log.format import Line
from sharktoy.log.reading import Step, is_time
from sharktoy.settings.layers import Layers
from sharktoy.settings.schema import Pins, SettingsError
from sharktoy.wiring import INPUTS, OUTPUTS

PULSE_MICROSECONDS = 100  # Drawn wider than the real heartbeat pulse, so that it can be seen.
LATE_EDGE_MICROSECONDS = 1_000_000  # An edge may be logged this long after its own time.

_CODES = {pin: chr(ord("a") + index) for index, pin in enumerate((*INPUTS, *OUTPUTS))}


def vcd(header: Line, steps: Iterator[Step]) -> Iterator[str]:
    """The lines of the dump. Time 0 is the log's first moment."""
    pins = _wiring(header)
    levels = dict.fromkeys(pins.outputs(), False) | pins.lamp_levels(()) | _first_inputs(header)
    yield from ("$timescale 1 us $end", "$scope module sharktoy $end")
    yield from (f"$var wire 1 {_CODES[pin]} {pin} $end" for pin in levels)
    yield from ("$upscope $end", "$enddefinitions $end", "#0")
    yield from (f"{high:d}{_CODES[pin]}" for pin, high in levels.items())
    written = 0
    for time, pin, high in _in_order(steps, pins, header["t"] if is_time(header.get("t")) else 0):
        if levels.get(pin, high) != high:
            levels[pin] = high
            if time > written:
                yield f"#{(written := time)}"
            yield f"{high:d}{_CODES[pin]}"
    yield f"#{written + PULSE_MICROSECONDS}"


def _wiring(header: Line) -> Pins:
    with suppress(KeyError, TypeError, SettingsError):
        return Layers.from_json(header["_setup"]["layers"]).settings.pins
    return Pins()


def _first_inputs(header: Line) -> dict[str, bool]:
    match header:
        case {"_setup": {"levels": dict(levels)}}:
            return {pin: bool(levels[pin]) for pin in INPUTS if pin in levels}
    return {}


def _in_order(steps: Iterator[Step], pins: Pins, origin: float) -> Iterator[tuple[int, str, bool]]:
    pending: list[tuple[int, int, str, bool]] = []
    order = count()
    for step in steps:
        for seconds, pin, high in _changes(step.lines[0], pins):
            heappush(pending, (round((seconds - origin) * 1e6), next(order), pin, high))
        settled = (step.lines[0]["t"] - origin) * 1e6 - LATE_EDGE_MICROSECONDS
        while pending and pending[0][0] < settled:
            time, _, pin, high = heappop(pending)
            yield time, pin, high
    yield from ((time, pin, high) for time, _, pin, high in sorted(pending))


def _changes(step: Line, pins: Pins) -> Iterator[tuple[float, str, bool]]:
    now = step["t"]
    for event in (*step.get("in", ()), *step.get("out", ())):
        match event:
            case ["Level", str(pin), bool(high), at] if is_time(at):
                yield at, pin, high
            case ["Drive", bool(on)]:
                yield from ((now, "motor", on), (now, "enable", on))
            case ["Beat"]:
                yield now, "heartbeat", True
                yield now + PULSE_MICROSECONDS / 1e6, "heartbeat", False
            case ["Light", list(lit)]:
                yield from ((now, *level) for level in pins.lamp_levels(lit).items())
