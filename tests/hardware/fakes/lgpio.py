"""The part of lgpio 0.2 that gpiozero's pins use, so that its real lgpio back end can be tested.

Like the real one, it moves to LG_WD when imported and leaves a pipe there. The names in the second
group, and `drive`, are for tests.
"""

import os
import time
from types import SimpleNamespace

SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
_IS_OUTPUT = 2

modes = {}  # The lines that this process holds.
levels = {}
history = []  # Each write, as (line, level).
pulls = {}  # As a Pi does, a line keeps its pull until it is given another.
duties = {}  # Of the lines that are being pulsed.
chips = []  # Each that was opened.
debounce = {}
callbacks = {}
busy = set()  # Lines that another process holds.
without_edges = set()

os.chdir(os.environ.get("LG_WD", "."))
os.mkfifo(".lgd-nfy0")


class error(Exception):  # noqa: N801
    def __init__(self, value):
        self.value = value

    def __str__(self):
        return repr(self.value)


def _claim(gpio, mode):
    if gpio in busy:
        raise error("GPIO busy")
    modes[gpio] = mode
    if pull := mode & (SET_PULL_UP | SET_PULL_DOWN | SET_PULL_NONE):
        pulls[gpio] = pull
    if mode & SET_PULL_UP:
        levels.setdefault(gpio, True)


def gpiochip_open(gpiochip):
    chips.append(gpiochip)
    return 0


def gpiochip_close(handle):
    modes.clear()


def gpio_free(handle, gpio):
    modes.pop(gpio, None)


def gpio_get_mode(handle, gpio):
    return modes.get(gpio, 0)


def gpio_claim_input(handle, gpio, flags=0):
    if modes.get(gpio, _IS_OUTPUT) & _IS_OUTPUT:  # An input that is held keeps its flags.
        _claim(gpio, flags)


def gpio_claim_output(handle, gpio, level=0):
    _claim(gpio, _IS_OUTPUT)
    gpio_write(handle, gpio, level)


def gpio_claim_alert(handle, gpio, edges, flags=0):
    gpio_free(handle, gpio)
    if gpio in without_edges:
        raise error("bad event request")
    _claim(gpio, flags)


def gpio_set_debounce_micros(handle, gpio, micros):
    debounce[gpio] = micros


def gpio_read(handle, gpio):
    return int(levels.get(gpio, False))


def gpio_write(handle, gpio, level):
    levels[gpio] = bool(level)
    history.append((gpio, bool(level)))


def tx_pwm(handle, gpio, frequency, percent):
    """Stopped, it leaves the line where it was, which may be high."""
    if frequency:
        duties[gpio], levels[gpio] = percent / 100, percent > 0
    else:
        del duties[gpio]


def callback(handle, gpio, edge=RISING_EDGE, func=None):
    callbacks[gpio] = edge, func
    return SimpleNamespace(cancel=lambda: callbacks.pop(gpio))


def drive(gpio, high, when=None):
    """Move an input, and report it with the kernel's stamp of `when`."""
    changed = levels.get(gpio) != high
    levels[gpio] = high
    edge, func = callbacks.get(gpio, (0, None))
    if changed and edge & (RISING_EDGE if high else FALLING_EDGE):
        func(0, gpio, int(high), time.monotonic_ns() if when is None else int(when * 1e9))
