import os
import sys

import pytest

from sharktoy_hardware.board import BoardError


@pytest.fixture
def bench(make_bench):
    return make_bench("RPi.GPIO")


@pytest.mark.parametrize(
    ("machine", "message"),
    [
        ("no-access", r"No access to /dev/mem.*join the gpio group"),
        ("pi5", r"does not work on a Pi 5, so install rpi-lgpio"),
        ("not-a-pi", r"can only be run on a Raspberry Pi.*use `--board gpiozero`"),
    ],
)
def test_each_refusal_gets_its_cure(bench, monkeypatch, machine, message):
    monkeypatch.setenv("FAKE_RPI_GPIO", machine)
    with pytest.raises(BoardError, match=message):
        bench.open()


def test_a_missing_library_gets_its_install_command(bench):
    sys.modules["RPi"] = None
    with pytest.raises(BoardError, match=r"`sudo apt install python3-rpi-lgpio`"):
        bench.open()


def test_a_kernel_that_gives_no_edges_is_polled(bench, monkeypatch):
    monkeypatch.setenv("FAKE_RPI_GPIO", "no-edges")
    board = bench.open()
    bench.drive("dice", False)
    assert board.polled
    assert (board.read("dice"), board.read("mouth")) == (False, True)
    assert bench.edges == []


def test_a_motor_left_on_by_a_killed_process_is_lowered_first(bench):
    from RPi import GPIO

    GPIO.levels[12] = True
    bench.open()
    assert GPIO.history[0] == (12, False)


def test_a_button_held_at_the_start_reads_as_pressed_with_no_edge(bench):
    from RPi import GPIO

    GPIO.drive(5, False)
    assert bench.open().read("dice") is False
    assert bench.edges == []


def test_closing_frees_our_pins_and_no_others(bench):
    board = bench.open()
    bench.library.setup(16, bench.library.OUT)
    board.close()
    assert list(bench.library.directions) == [16]


def test_the_shim_is_told_the_headers_chip(bench):
    bench.open()
    assert os.environ["RPI_LGPIO_CHIP"] == "15"


def test_outputs_are_left_pulled_down(bench, kernel):
    bench.open().close()
    assert sorted(kernel.lowered) == sorted(bench.outputs.values())


def test_a_read_that_fails_in_the_callback_stays_there(bench, mocker, capsys):
    bench.open()
    mocker.patch("RPi.GPIO.input", side_effect=RuntimeError)
    bench.drive("dice", False)
    assert bench.edges == []
    assert capsys.readouterr().err == ""
