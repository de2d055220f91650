import os
import select
import struct
import subprocess
import sys
import time

import pyte
import pytest

PATIENCE = 180  # Seconds. A whole game in real time can take more than a minute.
# A frame may arrive in pieces. Here it always does, so a test that reads a half-drawn screen
# fails on every machine, and not just now and then on a busy one.
BYTES_PER_READ = 64


class Terminal:
    """`sharktoy` in a real pseudo-terminal, and the screen as a person would see it."""

    def __init__(self, arguments, environment, size, program):
        self._termios = pytest.importorskip("termios")
        self._ours, self._theirs = os.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self._set_size(*size)
        self._modes = self._termios.tcgetattr(self._theirs)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self._theirs)
        command = [sys.executable, *program, *arguments]
        self.process = subprocess.Popen(command, env=environment, **streams)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    @property
    def restored(self):
        """Whether it echoes, edits lines and shows the cursor and the shell's screen again."""
        return (
            self._termios.tcgetattr(self._theirs) == self._modes
            and not self.screen.cursor.hidden
            and self.raw.rfind(b"\x1b[?1049l") >= self.raw.rfind(b"\x1b[?1049h")
        )

    def type(self, keys):
        os.write(self._ours, keys.encode())

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)

    def wait_for(self, wanted):
        """Wait for a text to be on the screen, or for a function to be true."""
        give_up_at = time.monotonic() + PATIENCE
        while not (wanted() if callable(wanted) else wanted in self.text):
            assert time.monotonic() < give_up_at, f"never saw {wanted!r} in\n{self.text}"
            self._read(0.05)

    def exit_code(self):
        self.wait_for(lambda: self.process.poll() is not None)
        while self._read(0):
            pass
        return self.process.returncode

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)
        os.close(self._theirs)

    def _read(self, seconds):
        if ready := select.select([self._ours], [], [], seconds)[0]:
            data = os.read(self._ours, BYTES_PER_READ)
            self.raw += data
            self._stream.feed(data)
        return ready

    def _set_size(self, columns, rows):
        fcntl = pytest.importorskip("fcntl")
        fcntl.ioctl(self._ours, self._termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))


@pytest.fixture(autouse=True)
def state_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    return tmp_path / "sharktoy"


@pytest.fixture
def terminal(state_folder):
    opened = []

    def start(command, size=(80, 24), program=("-m", "sharktoy"), **variables):
        usual = {"TERM": "xterm-256color", "LANG": "C.UTF-8"}
        environment = usual | {"XDG_STATE_HOME": str(state_folder.parent)} | variables
        opened.append(Terminal(command.split(), environment, size, program))
        return opened[-1]

    yield start
    for one in opened:
        one.close()
