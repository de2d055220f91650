import sys
import threading
import types
from pathlib import Path

import pytest

from sharktoy_hardware.board import BoardError, BusyPin, PwmBoard


@pytest.fixture
def bench(make_bench):
    return make_bench("gpiod")


def test_the_header_is_found_by_its_label(bench):
    bench.open()
    assert [Path(chip).name for chip in bench.library.chips] == ["gpiochip15"]


def test_no_other_chip_is_taken_for_the_header(bench, kernel):
    (kernel.devices / "gpiochip15").unlink()
    with pytest.raises(BoardError, match=r"no chip .* is the header.*gpio group"):
        bench.open()


@pytest.mark.parametrize("module", [None, types.ModuleType("gpiod")], ids=["absent", "version 1"])
def test_an_unfit_library_gets_its_install_command(bench, module):
    sys.modules["gpiod"] = module
    with pytest.raises(BoardError, match="`pip install -U gpiod`"):
        bench.open()


def test_outputs_are_pulled_down_from_the_start(bench):
    bench.open()
    pulls = {bench.library.requests[number].settings.bias.name for number in bench.outputs.values()}
    assert pulls == {"PULL_DOWN"}


def test_a_busy_pin_is_named(bench):
    bench.open()
    with pytest.raises(BusyPin, match=r"GPIO12 \(motor\)") as caught:
        bench.open()
    assert caught.value.number == 12


def test_closing_frees_every_line_and_ends_the_thread(bench):
    bench.open().close()
    assert bench.library.requests == {}
    assert "edges" not in [thread.name for thread in threading.enumerate()]


def test_when_one_input_has_no_edges_all_are_polled(bench):
    import gpiod

    gpiod.without_edges.add(6)
    board = bench.open()
    bench.drive("dice", False)
    assert (board.polled, board.read("dice"), bench.edges) == (True, False, [])


def test_it_does_not_claim_to_pulse(bench):
    assert not isinstance(bench.open(), PwmBoard)
