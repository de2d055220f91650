"""A pytest plug-in for the guest: it gives the boards' contract suite gpio-sim's lines."""

import time
from pathlib import Path

import pytest
from bench import HEADER_CHIP

from sharktoy.cli import BOARDS, load


class KernelBench:
    def __init__(self, board_class):
        self.inputs = {"dice": 5, "mouth": 6}
        self.outputs = {"motor": 12, "enable": 24, "heartbeat": 23, "red": 17}
        self.board_class, self.boards, self.edges = board_class, [], []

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
        line = f"gpio-sim.*/gpiochip{HEADER_CHIP}/sim_gpio{(self.inputs | self.outputs)[name]}"
        return next(Path("/sys/devices/platform").glob(line)) / kind


@pytest.fixture(params=["gpiozero", "gpiod", "rpigpio"])
def any_bench(request):
    bench = KernelBench(load(BOARDS[request.param]))
    yield bench
    for board in bench.boards:
        board.close()
