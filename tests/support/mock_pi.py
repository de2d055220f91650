"""`sharktoy run` as a real process on gpiozero's mock pins, with a shark on the other end.

`MockPi` starts this file as the child. The child reports every output edge on a pipe, and drives
inputs as its stdin tells it.
"""

import functools
import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

PINS = {"motor": 12, "heartbeat": 23, "enable": 24, "dice": 5, "mouth": 6, "run_switch": 26}
LAMPS = {"red": 17, "yellow": 27, "green": 22, "white": 25}
NAMES = {number: name for name, number in (PINS | LAMPS).items()}
CHOMP_SECONDS = 0.3
LOG = "run.jsonl"


def again_if_held_up(test):
    """A busy machine may hold the loop up, and then the toy rightly stops the shark.

    Such a run says nothing about the test's subject. Any other failure counts at once.
    """

    @functools.wraps(test)
    def try_ten_times(tmp_path):
        for attempt in range(9):
            (folder := tmp_path / str(attempt)).mkdir()
            try:
                return test(folder)
            except Exception:
                if '"loop-gap"' not in (folder / LOG).read_text():
                    raise
        return test(tmp_path)

    return try_ten_times


class MockPi:
    def __init__(self, folder, settings, *arguments, low_at_start=(), shark=True):
        self.folder = Path(folder)
        self.log = self.folder / LOG
        self.edges = []
        """(monotonic time, pin name, level), for inputs and outputs."""
        (self.folder / "settings.toml").write_text(settings)
        self.log.unlink(missing_ok=True)
        reports, child_end = os.pipe()
        setup = {"pipe": child_end, "low": [PINS[pin] for pin in low_at_start], "shark": shark}
        files = ["--config", "settings.toml", "--state", "state", "--log", self.log.name]
        self.process = subprocess.Popen(
            [sys.executable, __file__, json.dumps(setup), "run", *files, *arguments],
            cwd=folder,
            pass_fds=[child_end],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        os.close(child_end)
        self._listener = threading.Thread(target=self._listen, args=[reports], daemon=True)
        self._listener.start()

    def __enter__(self):
        self.until(lambda: self.logged("ready"))
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.process.kill()
            self.finish()

    def tell(self, *order):
        self.process.stdin.write(json.dumps(order) + "\n")
        self.process.stdin.flush()

    def drive(self, pin, *steps):
        """Each step is (seconds to wait first, level)."""
        self.tell("drive", PINS[pin], steps)

    def tap(self):
        self.drive("dice", (0, False), (0.06, True))
        time.sleep(0.1)

    def logged(self, event):
        text = self.log.read_text() if self.log.exists() else ""
        lines = map(json.loads, text.split("\n")[:-1])
        return [line for line in lines if line["event"] == event]

    def level(self, pin):
        return next((high for _, name, high in reversed(self.edges) if name == pin), False)

    def times(self, pin, level):
        return [at for at, name, high in self.edges if (name, high) == (pin, level)]

    def until(self, happened, within=30):
        deadline = time.monotonic() + within
        while not happened():
            assert time.monotonic() < deadline, "it never happened"
            assert self.process.poll() is None or happened(), self.process.stderr.read()
            time.sleep(0.01)

    def start_motor(self):
        self.tap_until(lambda: self.level("motor"))

    def tap_until(self, happened):
        """On a busy machine the loop may lose time, and then drop a press or pause."""
        for _ in range(60):
            self.tap()
            deadline = time.monotonic() + 3.5
            while time.monotonic() < deadline:
                if happened():
                    return
                time.sleep(0.005)
        raise AssertionError("no tap made it happen")

    def finish(self):
        """Wait for the process to end, and return its exit code and stderr."""
        errors = self.process.communicate(timeout=20)[1]
        self._listener.join()
        return self.process.returncode, errors

    def _listen(self, reports):
        with os.fdopen(reports) as lines:
            for line in lines:
                at, number, high = line.split()
                self.edges.append((float(at), NAMES[int(number)], high == "1"))


def _child(setup, arguments):
    from gpiozero import Device
    from gpiozero.pins.mock import MockFactory, MockPin

    from sharktoy.cli import main

    motor_on = threading.Event()
    broken = set()

    class ReportingPin(MockPin):
        def _change_state(self, value):
            number = int(self.info.name.removeprefix("GPIO"))
            if number in broken and value:
                raise OSError("this output is broken")
            changed = super()._change_state(value)
            if changed:
                self.clear_states()  # The mock's own history would look like a leak.
                os.write(setup["pipe"], f"{time.monotonic()} {number} {value:d}\n".encode())
                if number == PINS["motor"]:
                    motor_on.set() if value else motor_on.clear()
            return changed

        def _get_state(self):
            if "hang" in broken and threading.current_thread() is threading.main_thread():
                Path("hung").touch()
                threading.Event().wait()
            return super()._get_state()

        def _set_pull(self, value):
            super()._set_pull(value)
            if int(self.info.name.removeprefix("GPIO")) in setup["low"]:
                self.drive_low()

    def drive(number, steps):
        pin = Device.pin_factory.pin(number)
        for seconds, high in steps:
            if seconds > 0.0002:  # A shorter sleep would last far longer than was asked.
                time.sleep(seconds)
            pin.drive_high() if high else pin.drive_low()

    def obey():
        with open(0, "rb", buffering=0, closefd=False) as orders:
            for line in orders:
                order, *details = json.loads(line)
                drive(*details) if order == "drive" else broken.update(details or [order])

    def chomp():
        while motor_on.wait():
            drive(PINS["mouth"], [(0, True), (CHOMP_SECONDS, False)])
            time.sleep(0.06)

    Device.pin_factory = MockFactory(pin_class=ReportingPin)
    threading.Thread(target=obey, daemon=True).start()
    if setup["shark"]:
        threading.Thread(target=chomp, daemon=True).start()
    return main(arguments)


if __name__ == "__main__":
    sys.exit(_child(json.loads(sys.argv[1]), sys.argv[2:]))
