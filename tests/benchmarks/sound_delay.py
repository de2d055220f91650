"""From a press of the dice button to the first sample that the sound card plays.

    sudo modprobe snd-aloop && python tests/benchmarks/sound_delay.py [PRESSES]

The real `sharktoy run` plays into the loopback card, and arecord listens at its far end.
Exits 1 if the target is missed.
"""

import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from array import array
from pathlib import Path

TARGET_SECONDS = 0.05
QUIET_SECONDS = 0.5
PLAYBACK = Path("/proc/asound/Loopback/pcm0p/sub0")
SETTINGS = """
[game]
mode = "dice-only"
roll_seconds = 0.2
[sound]
device = "Loopback"
"""


class Finger:
    """A board that presses the button for each line on stdin, and prints when it did."""

    description, polled = "a scripted finger", False

    def __init__(self, inputs, outputs, on_edge):
        self._levels = dict.fromkeys(inputs, True)
        threading.Thread(target=self._press, args=[on_edge], daemon=True).start()

    def _press(self, on_edge):
        while os.read(0, 1):
            pressed_at = time.monotonic()
            for high in (False, True):
                self._levels["dice"] = high
                on_edge("dice", high, time.monotonic())
                time.sleep(0.15)
            os.write(1, f"pressed {pressed_at}\n".encode())

    def read(self, name):
        return self._levels[name]

    def write(self, name, high):
        pass

    def close(self):
        pass


class Ear:
    def __init__(self, rate):
        self._rate = rate
        self._blocks = []  # When each arrived, the frames so far, and its first sounding frame.
        self.sounded_at = time.monotonic()
        options = f"-q -D plughw:Loopback,1 -f S16_LE -c 2 -r {rate} -t raw -F 5000 -B 500000"
        self.process = subprocess.Popen(["arecord", *options.split()], stdout=subprocess.PIPE)
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        frames = 0
        while data := os.read(self.process.stdout.fileno(), 65536):
            now, first = time.monotonic(), None
            if data.strip(b"\0"):
                self.sounded_at = now
                first = frames + next(n for n, v in enumerate(array("h", data)) if v) // 2
            frames += len(data) // 4
            self._blocks.append((now, frames, first))

    def first_sound_after(self, moment):
        """The promptest block shows when frames were played, whatever held up the others."""
        blocks = [block for block in self._blocks if moment <= block[0] < moment + 1]
        began_at = min(arrived - frames / self._rate for arrived, frames, _ in blocks)
        return began_at + next(first for *_, first in blocks if first) / self._rate


def fact(file, name):
    found = re.search(rf"^{name} *: (\S+)", (PLAYBACK / file).read_text(), re.MULTILINE)
    return found and found[1]


def measure(toy, presses):
    while fact("status", "state") != "RUNNING":
        if toy.poll() is not None:
            sys.exit("the toy did not start")
        time.sleep(0.1)
    rate, buffer = (int(fact("hw_params", name)) for name in ("rate", "buffer_size"))
    print(f"The card runs at {rate} Hz, with {1000 * buffer / rate:.0f} ms of buffer.")
    ear, dice, delays, starts = Ear(rate), random.Random(1), [], set()
    try:
        for number in range(presses + 1):
            # The first press starts the game, whose countdown has long silences.
            time.sleep(6 if number < 2 else 1)
            while time.monotonic() < ear.sounded_at + QUIET_SECONDS:
                time.sleep(0.1)
            time.sleep(dice.random() / 10)
            toy.stdin.write(b"\n")
            pressed_at = float(next(line for line in toy.stdout if b"pressed " in line).split()[-1])
            time.sleep(1)
            if number:
                delays.append(ear.first_sound_after(pressed_at) - pressed_at)
                starts.add(fact("status", "trigger_time"))
    finally:
        ear.process.kill()
    print(f"The stream ran dry between {len(starts) - 1} pairs of presses.")
    return delays


def main():
    if not PLAYBACK.exists():
        sys.exit("there is no loopback card: sudo modprobe snd-aloop")
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "settings.toml")
        settings.write_text(SETTINGS)
        command = [sys.executable, "-m", "sharktoy", "run", "--board", "sound_delay:Finger"]
        with subprocess.Popen(
            [*command, "--config", settings, "--state", folder],
            cwd=Path(__file__).parent,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        ) as toy:
            try:
                delays = measure(toy, int(sys.argv[1]) if sys.argv[1:] else 30)
            finally:
                toy.terminate()
    least, median, most = (1000 * pick(delays) for pick in (min, statistics.median, max))
    print(f"Press to first sample: least {least:.0f} ms, median {median:.0f}, most {most:.0f}.")
    return int(max(delays) > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
