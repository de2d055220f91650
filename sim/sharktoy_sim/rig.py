"""`Rig`: the simulated toy, for anyone's tests."""

import math
import re
from typing import Any

from sharktoy.settings import reader
from sharktoy.settings.layers import Layers
from sharktoy_sim.machine import Machine
from sharktoy_sim.world import World
from sharktoy_sim.world.port import INPUT_LIMIT

TAP_SECONDS = 0.08
HOLD_SECONDS = 1.6
REPLY_SECONDS = 5.0

_REPLY = re.compile(r"shark> .*\n((?:.*\n)*?(?:ok|error:.*))\r\n")


class Rig:
    """The real loop on virtual time. It starts at Ready, with nobody playing."""

    def __init__(self, settings: str = "", seed: int = 0) -> None:
        file_values = reader.parse(settings)
        self._world = World(Layers(file_values).settings, seed)
        self._machine = Machine(self._world, file_values, seed)
        self.shark = self._world.shark
        self.heard: list[str] = []
        """The name of every clip that was played, in order."""
        self._world.listeners.append(self.heard.append)
        board = self._world.board
        self._histories = {pin: [high] for pin, high in board.levels.items()}
        for pin, history in self._histories.items():
            board.watchers[pin].append(history.append)
        self.wait(seconds=0.001)

    @property
    def events(self) -> list[dict[str, Any]]:
        """The log's lines."""
        return self._machine.journals[-1].lines()

    def tap(self) -> None:
        self._press(TAP_SECONDS)

    def hold(self) -> None:
        self._press(HOLD_SECONDS)

    def wait(self, seconds: float) -> None:
        if not 0 <= seconds < math.inf:
            raise ValueError(f"cannot wait for {seconds} seconds")
        self._machine.run(until=self._world.timeline.now + seconds)

    def run_switch(self, on: bool) -> None:
        if self._world.run_switch is None:
            raise ValueError("no run switch is fitted; name its pin as run_switch under [pins]")
        self._world.run_switch.move(on)

    def history(self, pin: str) -> list[bool]:
        """Every level of a pin, by its name in [pins], from the start."""
        if pin not in self._histories:
            raise ValueError(f"{pin!r} is not a pin; choose from {', '.join(self._histories)}")
        return list(self._histories[pin])

    def console(self, line: str) -> str:
        """Type one line. The reply's last line is `ok` or starts with `error:`."""
        line = line.rstrip("\r\n")
        if not line.strip() or "\r" in line or "\n" in line:
            raise ValueError(f"give the console one command at a time, not {line!r}")
        port, timeline = self._machine.port, self._world.timeline
        keys, heard = f"{line}\r".encode(errors="replace"), ""
        give_up_at = timeline.now + REPLY_SECONDS
        port.take()
        while not (reply := _REPLY.search(heard)):
            if timeline.now >= give_up_at:
                raise TimeoutError(f"the console did not answer {line!r}")
            if keys and not port.waiting:
                port.send(keys[:INPUT_LIMIT])
                keys = keys[INPUT_LIMIT:]
            self.wait(seconds=0.002)
            heard += port.take().decode()
        return reply[1].replace("\r\n", "\n")

    def _press(self, seconds: float) -> None:
        hand = self._world.hand
        self._machine.run(until=hand.free_at)
        hand.press(seconds)
        self._machine.run(until=hand.free_at)
