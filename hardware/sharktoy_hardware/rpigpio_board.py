"""A board on RPi.GPIO: the original, or rpi-lgpio, which Raspberry Pi OS ships in its place."""

import os
import time
from contextlib import suppress
from typing import Any

from sharktoy_hardware import header
from sharktoy_hardware.library_board import (
    INSTALL_THE_SHIM,
    PULSES_A_SECOND,
    PulsingBoard,
    cannot_start,
)


class RpiGpioBoard(PulsingBoard):
    """The original writes to the chip's registers, so it cannot tell that a pin is taken."""

    description = "RPi.GPIO"

    def _load_library(self) -> None:
        self._pulses: dict[int, Any] = {}
        self._chip = header.header_chip()
        if self._chip:
            os.environ.setdefault("RPI_LGPIO_CHIP", str(header.number_of(self._chip)))
        try:
            from RPi import GPIO

            # It would warn about each pin that config.txt has already made a low output.
            GPIO.setwarnings(False)
            GPIO.setmode(GPIO.BCM)
        except Exception as error:
            cure = "use `--board gpiozero`"
            if isinstance(error, ImportError):
                cure = f"{INSTALL_THE_SHIM}, or {cure}"
            raise cannot_start("RPi.GPIO", error, cure) from error
        self._gpio = GPIO

    def _claim_input(self, number: int) -> None:
        self._gpio.setup(number, self._gpio.IN, pull_up_down=self._gpio.PUD_UP)
        self._claims.callback(self._gpio.cleanup, number)

    def _claim_output(self, number: int) -> None:
        self._gpio.setup(number, self._gpio.OUT, initial=self._gpio.LOW)
        if self._chip:  # The library has no pull for an output, nor for a pin that it let go.
            self._claims.callback(header.leave_low, self._chip, number)
        self._claims.callback(self._gpio.cleanup, number)

    def _watch(self, number: int) -> None:
        self._gpio.add_event_detect(number, self._gpio.BOTH, callback=self._changed)

    def _unwatch(self, number: int) -> None:
        self._gpio.remove_event_detect(number)

    def _changed(self, number: int) -> None:
        """The library tells neither the time nor the level, so take both at once."""
        when = time.monotonic()
        with suppress(Exception):  # The pin may have been let go since the edge.
            self._report_edge(number, self._get_level(number), when)

    def _get_level(self, number: int) -> bool:
        return bool(self._gpio.input(number))

    def _set_level(self, number: int, high: bool) -> None:
        self._gpio.output(number, high)

    def _start_pulses(self, number: int) -> None:
        # A new one each time: the original forgets its frequency when it is stopped.
        self._pulses[number] = self._gpio.PWM(number, PULSES_A_SECOND)
        self._pulses[number].start(0)

    def _set_duty(self, number: int, duty: float) -> None:
        self._pulses[number].ChangeDutyCycle(100 * duty)

    def _stop_pulses(self, number: int) -> None:
        self._pulses[number].stop()
        del self._pulses[number]
