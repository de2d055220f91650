"""A Pi 5's GPIO devices, with the header at 15, for `sharktoy_hardware.header` to ask."""

import errno
import os
import struct
from pathlib import Path

from sharktoy_hardware import header

CHIPS = {0: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}


class Kernel:
    """Answers GPIO requests by the offsets in linux/gpio.h. A chip's file holds its label."""

    def __init__(self, devices, mocker):
        self.devices = devices
        self.lowered = []
        self.busy = set()
        devices.mkdir(exist_ok=True)
        for number, label in CHIPS.items():
            (devices / f"gpiochip{number}").write_text(label)
            (devices / f"gpiochip{number}").chmod(0o666)
        mocker.patch.object(header, "DEVICES", devices)
        mocker.patch.object(header, "fcntl", self, create=True)

    def ioctl(self, device, request, argument):
        assert len(argument) == request >> 16 & 0x3FFF
        label = Path(device.name).read_bytes()
        if request & 0xFFFF == 0xB401:
            return bytes(32) + label.ljust(36, b"\0")
        (pin,) = struct.unpack_from("I", argument, 0)
        flags, attributes = struct.unpack_from("QI", argument, 288)
        (count,) = struct.unpack_from("I", argument, 560)
        assert (request & 0xFFFF, label) == (0xB407, b"pinctrl-rp1")
        assert (flags, attributes, count) == (0x208, 0, 1)  # One output, pulled down, and low.
        if pin in self.busy:
            raise OSError(errno.EBUSY, "busy")
        self.lowered.append(pin)
        return argument[:588] + struct.pack("i", os.dup(device.fileno()))
