"""The chip behind the 40-pin header, asked through the kernel so that no pin library is needed."""

import os
import struct
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

DEVICES = Path("/dev")

# From linux/gpio.h. The layouts are the same on 32 and 64 bits.
_GET_CHIP_INFO = 0x8044B401
_CHIP_INFO = struct.Struct("=32x 32s 4x")  # label
_GET_LINE = 0xC250B407
_LINE_REQUEST = struct.Struct("=I252x 32s Q264x I24x i")  # line, consumer, flags, count, descriptor
_OUTPUT, _PULL_DOWN = 1 << 3, 1 << 9

_LABELS = (b"pinctrl-bcm2835", b"pinctrl-bcm2711", b"pinctrl-rp1")


def chips() -> list[Path]:
    return sorted({chip.resolve() for chip in DEVICES.glob("gpiochip*")})


def header_chip() -> Path | None:
    """Found by its label, since its number differs between models and kernels.

    None if there is no such chip, or if this user may not open it.
    """
    for chip in chips():
        with suppress(OSError):
            (label,) = _CHIP_INFO.unpack(_ask(chip, _GET_CHIP_INFO, bytes(_CHIP_INFO.size)))
            if label.rstrip(b"\0") in _LABELS:
                return chip
    return None


def number_of(chip: Path) -> int:
    return int(chip.name.removeprefix("gpiochip"))


def leave_low(chip: Path, pin: int) -> None:
    """Drive a free pin low and let it go, with a pull-down that stays. Raises OSError."""
    request = _LINE_REQUEST.pack(pin, b"sharktoy", _OUTPUT | _PULL_DOWN, 1, 0)
    *_, line = _LINE_REQUEST.unpack(_ask(chip, _GET_LINE, request))
    os.close(line)


def _ask(chip: Path, request: int, argument: bytes) -> bytes:
    with chip.open("rb", buffering=0) as device:
        return fcntl.ioctl(device, request, argument)
