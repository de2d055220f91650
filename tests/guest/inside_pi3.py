"""Runs in the emulated Pi 3: installs as a builder would, and watches the chip's own registers."""

import json
import mmap
import os
import re
import shutil
import signal
import sys
import time
from pathlib import Path

from bench import (
    BOOT_FILES,
    DICE,
    DROP_INS,
    ENABLE,
    HEARTBEAT,
    LOG,
    MOTOR,
    MOUTH,
    SCENARIOS,
    SETTINGS,
    STATE,
    TRACING,
    attempt,
    get_moving,
    kernel_argument,
    now,
    play,
    scenario,
    service,
    sh,
    start,
    wait_for,
    wait_until,
)

CLONE = Path("/home/parent/sharktoy")
MOTOR_PINS = (MOTOR, HEARTBEAT, ENABLE)
BOARDS = {"gpiozero": "GpiozeroBoard", "gpiod": "GpiodBoard", "rpigpio": "RpiGpioBoard"}

# QEMU's chip raises no interrupt for an edge, so each board is told that it must be polled.
POLLED = """
def __getattr__(name):
    from importlib import import_module

    class Board(getattr(import_module(f"sharktoy_hardware.{name}_board"), %r[name])):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            self.polled = True

    return Board
"""


def pretend():
    """Add what Raspberry Pi OS has and Debian lacks."""
    sh("mount -o remount,size=90% / && modprobe snd-aloop && groupadd -r gpio")
    sh("udevadm settle && chgrp gpio /dev/gpiochip* && chmod 660 /dev/gpiochip*")
    Path("/dev/serial0").symlink_to("ttyS1")
    DROP_INS.mkdir(parents=True)
    for path, text in BOOT_FILES.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)


class Chip:
    """The BCM2837's registers. In QEMU, to set or clear an input there is to drive it."""

    SET, CLEAR, LEVELS = 0x1C // 4, 0x28 // 4, 0x34 // 4

    def __init__(self):
        memory = os.open("/dev/mem", os.O_RDWR | os.O_SYNC)
        self._registers = memoryview(mmap.mmap(memory, 4096, offset=0x3F200000)).cast("I")
        self.last_heartbeat = 0.0  # Too short to see here; gpio-sim's trace shows it.
        for pin in (DICE, MOUTH):
            self.set_input(pin, True)

    def set_input(self, pin, high):
        self._registers[self.SET if high else self.CLEAR] = 1 << pin

    def high(self, pins=MOTOR_PINS):
        return [pin for pin in pins if self._registers[self.LEVELS] >> pin & 1]

    def driving(self):
        return self.high((MOTOR, ENABLE)) == [MOTOR, ENABLE]


class Pulls:
    """QEMU models no pulls, so listen to what the driver is told."""

    NAMES = {1: "off", 3: "down", 5: "up"}  # noqa: RUF012

    def __init__(self):
        probe = "p:pull bcm2835_pinconf_set pin=$arg2:u32 setting=+0($arg3):u8"
        (TRACING / "kprobe_events").write_text(probe)
        (TRACING / "events/kprobes/pull/enable").write_text("1")

    def of_the_motor(self):
        told = re.findall(r"pin=(\d+) setting=([135])$", (TRACING / "trace").read_text(), re.M)
        last = {int(pin): self.NAMES[int(setting)] for pin, setting in told}
        return {last.get(pin) for pin in MOTOR_PINS}


def one_command(clone=CLONE, exit_code=0):
    return sh(f"cd {clone} && sudo ./install.sh", exit_code)


def install():
    assert not [tool for tool in ("cc", "gcc", "make") if shutil.which(tool)]
    said = one_command()
    assert service("ActiveState") == "active" and "WRONG" not in said, said
    process = service("MainPID")
    assert sh(f"stat -c %U /proc/{process}") == "sharktoy"
    time.sleep(10)
    assert service("MainPID") == process
    assert sh("systemd-analyze verify --recursive-errors=no sharktoy.service") == ""
    next(Path("/opt/sharktoy/lib").glob("*/site-packages")).joinpath("polled.py").write_text(
        POLLED % BOARDS
    )
    machine = sh("uname -mr; python3 -V; systemctl --version | head -1").replace("\n", ", ")
    return f"on {machine}:\n{said[said.index('== Building') :]}"


@scenario
def games():
    report = "in the level register:"
    for board in BOARDS:
        start(board=f"polled:{board}")
        report += f"\n{board}: {play(chip)}"
        assert service("NRestarts") == "0" and not chip.high()
    return report


@scenario
def kill():
    """With no restart, which would lower the pins too."""
    (DROP_INS / "once.conf").write_text("[Service]\nRestart=no\n")
    sh("systemctl daemon-reload")
    pulls, report = Pulls(), "the level register after SIGKILL:"
    try:
        for board in BOARDS:
            start(board=f"polled:{board}")
            sh("systemctl stop sharktoy")
            assert pulls.of_the_motor() == {"down"}, (board, pulls.of_the_motor())

            process = start(board=f"polled:{board}")
            get_moving(chip)
            os.kill(process, signal.SIGKILL)
            killed = now()
            wait_for("its end", lambda: not Path(f"/proc/{process}").exists())  # noqa: B023
            assert chip.driving()
            between = pulls.of_the_motor()
            wait_for("motor-off", lambda: not chip.high())
            report += f"\n{board}: high, with pulls {between}; low in {now() - killed:.1f} s"
            wait_until("failed")
            assert pulls.of_the_motor() == {"down"} and not chip.high()
    finally:
        (DROP_INS / "once.conf").unlink()
        sh("systemctl daemon-reload")
    return report + "\neach is pulled down after a stop and after motor-off"


def in_force():
    """The settings of the toy that runs, with what it remembers laid over them."""
    command = sh("grep ^ExecStart= /etc/systemd/system/sharktoy.service")
    (DROP_INS / "log.conf").write_text(
        f"[Service]\nExecStart=\n{command} --log {LOG}\nReadWritePaths={LOG.parent}\n"
    )
    sh(f"rm -rf {LOG.parent} && install -d -o sharktoy {LOG.parent}")
    sh("systemctl daemon-reload && systemctl restart sharktoy")
    wait_for("the log", lambda: "\n" in LOG.read_text())
    settings = json.loads(LOG.read_text().partition("\n")[0])["settings"]
    del settings["version"]
    return {(name, key): value for name in settings for key, value in settings[name].items()}


def upgrade():
    samples, state = CLONE / "tests/samples", STATE / "state.json"
    sh(f"install -Dm644 {samples}/settings-v1.toml {SETTINGS}")
    sh("sharktoy install")
    sh(f"install -d -o sharktoy {STATE} && install -o sharktoy {samples}/state-v1.json {state}")
    before, files = in_force(), (SETTINGS.read_bytes(), state.read_bytes())
    assert before["sound", "volume"] == 30
    is_new = "/opt/sharktoy/bin/python -c 'import sharktoy_hardware.gpiod_board'"

    # A program that installs well and cannot start.
    sh(f"cp -r {CLONE} /tmp/broken && echo '1 / 0' >> /tmp/broken/firmware/sharktoy/cli/run.py")
    assert "This step failed: Starting" in one_command("/tmp/broken", exit_code=1)
    sh(is_new, exit_code=1)
    assert service("ActiveState") == "active"

    said = one_command()
    sh(f"{is_new} && /opt/sharktoy/bin/pip --version")
    assert service("ActiveState") == "active" and not list(Path("/opt").glob("sharktoy.*"))
    assert before.items() <= in_force().items()
    assert (SETTINGS.read_bytes(), state.read_bytes()) == files

    sh("sharktoy uninstall")
    assert {path: path.read_text() for path in BOOT_FILES} == BOOT_FILES
    return (
        f"a broken upgrade left the old toy running; a good one kept all {len(before)} values "
        f"and both files' bytes; uninstall gave back the boot files\n{said}"
    )


def main():
    names = kernel_argument("run")
    if names == "upgrade":
        passed = attempt(upgrade)
    else:
        chosen = [SCENARIOS[name] for name in names.split(",") if name] or SCENARIOS.values()
        passed = attempt(install) and not [function for function in chosen if not attempt(function)]
    print("all passed" if passed else "some failed")


if __name__ == "__main__":
    if sys.argv[1:] == ["pretend"]:
        pretend()
    else:
        chip = Chip()
        main()
