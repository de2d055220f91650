# ruff: noqa: N999
"""The part of RPi.GPIO 0.7.1 that the toy uses, with the same errors in the same places.

Put tests/hardware/fakes on the path to use it. FAKE_RPI_GPIO picks a machine with a problem:

    not-a-pi     the import raises
    no-access    `setup` raises, as for a user outside the gpio group
    pi5          `setup` raises, as on a Pi 5
    no-edges     `add_event_detect` raises, as on kernel 6.6 and later

`drive`, `levels`, `directions`, `pulls`, `duties` and `history` are for tests only.
"""

import os
import traceback
import warnings

VERSION = "0.7.1"
LOW, HIGH = 0, 1
OUT, IN = 0, 1
BOARD, BCM = 10, 11
PUD_OFF, PUD_DOWN, PUD_UP = 20, 21, 22
RISING, FALLING, BOTH = 31, 32, 33

levels = {}
directions = {}
pulls = {}
duties = {}
history = []  # Each write, as (channel, level).

_driven = {}
_watchers = {}
_mode = None
_warn = True


def _machine_is(kind):
    return os.environ.get("FAKE_RPI_GPIO") == kind


if _machine_is("not-a-pi"):
    raise RuntimeError("This module can only be run on a Raspberry Pi!")


def _check(channel):
    if _mode is None:
        raise RuntimeError(
            "Please set pin numbering mode using GPIO.setmode(GPIO.BOARD) or GPIO.setmode(GPIO.BCM)"
        )
    if not 0 <= channel <= 53:
        raise ValueError("The channel sent is invalid on a Raspberry Pi")


def setwarnings(state):
    global _warn
    _warn = bool(state)


def setmode(mode):
    global _mode
    if _mode not in (None, mode):
        raise ValueError("A different mode has already been set!")
    if mode not in (BOARD, BCM):
        raise ValueError("An invalid mode was passed to setmode()")
    _mode = mode


def setup(channel, direction, pull_up_down=PUD_OFF, initial=-1):
    if _machine_is("no-access"):
        raise RuntimeError("No access to /dev/mem.  Try running as root!")
    if _machine_is("pi5"):
        raise RuntimeError("Cannot determine SOC peripheral base address")
    if direction not in (IN, OUT):
        raise ValueError("An invalid direction was passed to setup()")
    if direction == OUT and pull_up_down != PUD_OFF:
        raise ValueError("pull_up_down parameter is not valid for outputs")
    if direction == IN and initial != -1:
        raise ValueError("initial parameter is not valid for inputs")
    _check(channel)
    directions[channel], pulls[channel] = direction, pull_up_down
    if direction == IN:
        levels[channel] = _driven.get(channel, pull_up_down == PUD_UP)
    elif initial in (LOW, HIGH):  # Otherwise the pin keeps the level that it was left with.
        output(channel, initial)


def output(channel, value):
    _check(channel)
    if directions.get(channel) != OUT:
        raise RuntimeError("The GPIO channel has not been set up as an OUTPUT")
    levels[channel] = bool(value)
    history.append((channel, bool(value)))


def input(channel):
    _check(channel)
    if channel not in directions:
        raise RuntimeError("You must setup() the GPIO channel first")
    return int(levels.get(channel, LOW))


def add_event_detect(gpio, edge, callback=None, bouncetime=None):
    if callback is not None and not callable(callback):
        raise TypeError("Parameter must be callable")
    _check(gpio)
    if directions.get(gpio) != IN:
        raise RuntimeError("You must setup() the GPIO channel as an input first")
    if edge not in (RISING, FALLING, BOTH):
        raise ValueError("The edge must be set to RISING, FALLING or BOTH")
    if bouncetime is not None:
        raise NotImplementedError("the toy debounces for itself, so the fake does not")
    if gpio in _watchers:
        raise RuntimeError("Conflicting edge detection already enabled for this GPIO channel")
    if _machine_is("no-edges"):
        raise RuntimeError("Failed to add edge detection")
    _watchers[gpio] = edge, callback


def remove_event_detect(channel):
    _check(channel)
    _watchers.pop(channel, None)


class PWM:
    def __init__(self, channel, frequency):
        if channel in duties:
            raise RuntimeError("A PWM object already exists for this GPIO channel")
        self._channel = channel

    def start(self, percent):
        duties[self._channel], levels[self._channel] = percent / 100, percent > 0

    ChangeDutyCycle = start

    def stop(self):
        """The pin stays where it was until the library's thread has slept out its pulse."""
        del duties[self._channel]


def cleanup(channel):
    """Leaves the level as it was, as the chip's output register does."""
    _check(channel)
    _watchers.pop(channel, None)
    pulls[channel] = PUD_OFF
    if directions.pop(channel, None) is None and _warn:
        warnings.warn("No channels have been set up yet", RuntimeWarning, stacklevel=2)


def drive(channel, high):
    """Move an input, as its switch would. The callback runs at once, in the caller's thread."""
    changed = levels.get(channel) != high
    levels[channel] = _driven[channel] = high
    edge, callback = _watchers.get(channel, (None, None))
    if changed and callback and edge in (BOTH, RISING if high else FALLING):
        try:
            callback(channel)
        except Exception:
            traceback.print_exc()
