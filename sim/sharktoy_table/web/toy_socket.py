"""One browser's own simulated toy, kept in step with the clock."""

import asyncio
import time

from aiohttp import web

from sharktoy.attack import COLOURS
from sharktoy.attack.modes import MODES
from sharktoy_table.toy import ToyOnScreen
from sharktoy_table.trial import Trial
from sharktoy_table.web.messages import Message, choice, converse, field

_FRAME_SECONDS = 0.05
_LONGEST_STEP = 0.5  # After the computer has slept, the shark must not leap.


class ToySocket:
    def __init__(
        self,
        socket: web.WebSocketResponse,
        greeting: Message,
        seed: int,
        speed: float,
        trial: Trial,
    ) -> None:
        self._socket, self._speed = socket, speed
        # A page that has just opened names no mode, and gets that of the settings.
        mode = None if greeting.get("mode") == "" else choice(greeting, "mode", tuple(MODES))
        self._toy = ToyOnScreen(mode, seed, trial=trial)
        self._advanced_at = time.monotonic()

    async def talk(self) -> None:
        await converse(self._socket, self._obey, self._show())

    async def _show(self) -> None:
        shown = None
        while True:
            self._catch_up()
            screen = self._toy.snapshot()
            del screen["time"], screen["pins"]  # They change when nothing else has.
            screen["modes"] = {name: mode.title for name, mode in MODES.items()}
            clips = [clip._asdict() for clip in self._toy.take_clips()]
            if clips or screen != shown:
                await self._socket.send_json({"type": "toy", **screen, "clips": clips})
                shown = screen
            await asyncio.sleep(_FRAME_SECONDS)

    async def _obey(self, message: Message) -> None:
        toy = self._toy
        presses = {"down": toy.button_down, "up": toy.button_up, "tap": toy.tap, "hold": toy.hold}
        kind = choice(message, "type", (*presses, "swim", "own"))
        self._catch_up()
        if kind in presses:
            presses[kind]()
        elif kind == "swim":
            toy.swim(choice(message, "colour", COLOURS))
        elif field(message, "owned", bool):
            toy.owned = set(COLOURS)
        else:
            toy.owned = set()
            for colour in COLOURS:  # Left to themselves, the fish make up their missed moves.
                while toy.swim(colour):
                    pass

    def _catch_up(self) -> None:
        now = time.monotonic()
        self._toy.advance(min(now - self._advanced_at, _LONGEST_STEP) * self._speed)
        self._advanced_at = now
