import math
import re

import pytest
from hardware.kit import simulate
from hardware.kit.cases import faults
from hardware.kit.circuit import OPEN, Parts
from hardware.kit.heartbeat import Drive, drives

from sharktoy.log import format as log
from sharktoy_sim import Rig

STEADY = Drive(0.2, (0.0, 0.05, 0.1, 0.15))
STUCK_LOW = "heartbeat stuck low"


def step(t, *out):
    return {"t": t, "event": "_step", "out": list(out)}


def log_of_one_chomp(path):
    rig = Rig()
    rig.tap()
    rig.wait(seconds=6)
    path.write_text(log.text(rig.events))
    return str(path)


def milliseconds(table):
    rows = (row.split("|")[1:3] for row in table.splitlines() if "nominal," in row)
    return {case.strip(): [int(n) for n in re.findall(r"\d+", times)] for case, times in rows}


def test_a_log_gives_each_run_of_the_motor_even_if_it_is_cut_short():
    lines = [
        step(1.0, ["Drive", True], ["Beat"]),
        {"t": 1.0, "event": "motor", "on": True},
        step(1.0625, ["Beat"]),
        step(1.125, ["Drive", False]),
        step(5.0, ["Drive", True], ["Beat"]),
        step(5.25, ["Beat"]),
    ]
    assert drives(lines) == [Drive(0.125, (0, 0.0625)), Drive(0.25, (0, 0.25))]
    assert [drive.healthy for drive in drives(lines)] == [True, False]


def test_the_firmwares_heartbeat_is_healthy_for_a_whole_game():
    logged = simulate.drives_of_a_game()
    assert len(logged) >= 6
    assert max(drive.longest_gap for drive in logged) == pytest.approx(0.05, abs=0.001)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "cannot be read"),
        ("[game]\n", "line 1"),
        ('{"format": "sharktoy-log", "version": 1}\n', "no run of the motor"),
    ],
)
def test_a_file_with_no_heartbeat_is_refused(tmp_path, capsys, text, cause):
    if text:
        (tmp_path / "log").write_text(text)
    assert simulate.main([str(tmp_path / "log")]) == 2
    assert cause in capsys.readouterr().err


def test_without_ngspice_it_says_how_to_get_it(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert simulate.main([log_of_one_chomp(tmp_path / "log")]) == 2
    assert "apt install ngspice" in capsys.readouterr().err


@pytest.mark.slow
def test_every_fault_stops_the_motor_in_time_as_the_manual_says(repository, capsys):
    assert simulate.main([]) == 0
    printed = milliseconds(capsys.readouterr().out)
    stated = milliseconds((repository / "docs/fail-safe.md").read_text("utf-8"))
    assert len(printed) == 8
    assert stated == {case: pytest.approx(times, abs=3) for case, times in printed.items()}


@pytest.mark.slow
def test_it_takes_a_log_file_and_exits_1_for_a_bad_build(tmp_path, capsys, mocker):
    mocker.patch.object(Parts, "corners", return_value=[Parts(timing_ohms=470e3)])
    assert simulate.main([log_of_one_chomp(tmp_path / "log")]) == 1
    assert "cut in 0 of 1 runs" in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize("parts", [Parts(), Parts().corners()[0], Parts().corners()[-2]])
def test_the_model_agrees_with_the_charging_curve(parts):
    aim = parts.volts + parts.leak_amps * parts.timing_ohms
    threshold = parts.volts * (1 - math.exp(-parts.k))
    charging = parts.timing_ohms * parts.timing_farads * math.log(aim / (aim - threshold))
    simulated = faults(STEADY)[STUCK_LOW].motor_seconds(parts)
    assert simulated == pytest.approx(0.001 + charging, abs=0.001)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("parts", "case"),
    [
        (Parts(timing_ohms=330e3), STUCK_LOW),
        (Parts(leak_amps=-2.5e-6), STUCK_LOW),
        (Parts(sleep_pull_up_ohms=1), "heartbeat stuck high"),
        (Parts(pull_down_ohms=OPEN), "heartbeat floating, with hum"),
        (Parts(leak_amps=20e-6), "a beat every 100 ms"),
        (Parts(timing_farads=100e-9), "the log's 4 beats"),
    ],
)
def test_a_wrongly_built_circuit_fails(parts, case):
    assert case in [found.case for found in simulate.check([parts], [STEADY]) if not found.good]
