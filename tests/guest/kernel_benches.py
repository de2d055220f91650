"""A pytest plug-in for the guest: gpio-sim's lines for the boards' contract, and for PWM."""

import time
from pathlib import Path
from random import Random
from statistics import mean

import pytest
from bench import HEADER_CHIP

from sharktoy.cli import BOARDS, load
from sharktoy_hardware.board import PwmBoard


class KernelBench:
    def __init__(self, board_class):
        self.inputs = {"dice": 5, "mouth": 6}
        self.outputs = {"motor": 12, "enable": 24, "heartbeat": 23, "red": 17}
        self.board_class, self.boards, self.edges = board_class, [], []
        self._chip = next(Path("/sys/devices/platform").glob(f"gpio-sim.*/gpiochip{HEADER_CHIP}"))

    def open(self):
        def on_edge(*edge):
            self.edges.append(edge)

        self.boards.append(self.board_class(self.inputs, self.outputs, on_edge))
        time.sleep(0.05)
        return self.boards[-1]

    def drive(self, name, high):
        self._file(name, "pull").write_text("pull-up" if high else "pull-down")
        time.sleep(0.05)  # The edge comes on another thread.

    def level(self, name):
        return self._file(name, "value").read_text().strip() == "1"

    def _file(self, name, kind):
        return self._chip / f"sim_gpio{(self.inputs | self.outputs)[name]}" / kind


@pytest.fixture(params=["gpiozero", "gpiod", "rpigpio"])
def any_bench(request):
    bench = KernelBench(load(BOARDS[request.param]))
    yield bench
    for board in bench.boards:
        board.close()


@pytest.mark.parametrize("ending", ["write", "close"])
def test_pulses_have_their_duty_and_end_low_at_once(any_bench, ending):
    board, dice = any_bench.open(), Random(1)
    if not isinstance(board, PwmBoard):
        pytest.skip("it has no PWM")

    def share_high():
        """Sampled at odd moments, which cannot fall into step with the pulses."""
        pauses = [dice.uniform(0, 0.004) for _ in range(500)]
        return mean(time.sleep(pause) or any_bench.level("motor") for pause in pauses)

    board.set_duty("motor", 0.4)
    time.sleep(0.05)
    assert 0.3 < share_high() < 0.5
    while not any_bench.level("motor"):
        time.sleep(0.001)
    board.close() if ending == "close" else board.write("motor", False)
    assert not any_bench.level("motor") and share_high() == 0
