"""The folder of stored games: one file for each, named by its number."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sharktoy.files import RealFolder, replace
from sharktoy_table.web import limits
from sharktoy_table.web.record import Record

_NAME = re.compile(r"game-([1-9][0-9]{0,17})\.json")


class GameFiles:
    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path = path
        self._warn = warn
        self._folder = RealFolder(path)
        self._writer = ThreadPoolExecutor(1, "files")  # Only one, so that writes keep their order.
        self._last_number = 0
        self._failing = False

    def load(self) -> dict[int, Record]:
        """Every game, oldest first. A damaged one is reported, and its file is left alone."""
        names = (_NAME.fullmatch(file.name) for file in self.path.glob("game-*.json"))
        records = {}
        for number in sorted(int(name[1]) for name in names if name):
            self._last_number = number
            try:
                data = self._folder.read(_name(number), limits.STORED_BYTES)
                records[number] = Record.loads(data)
            except (OSError, ValueError) as error:
                cause = error.strerror if isinstance(error, OSError) else error
                self._warn(f"{self.path / _name(number)} is kept but not opened: {cause}")
        return records

    def new_number(self) -> int:
        self._last_number += 1
        return self._last_number

    async def save(self, number: int, record: Record) -> bool:
        """Store a game as it is now, and say whether that worked."""
        data = record.dumps()
        return await self._in_turn(lambda: replace(self._folder, _name(number), data))

    async def remove(self, number: int) -> bool:
        return await self._in_turn(lambda: (self.path / _name(number)).unlink(missing_ok=True))

    def close(self) -> None:
        """Wait for the writes that are under way."""
        self._writer.shutdown()

    async def _in_turn(self, work: Callable[[], None]) -> bool:
        def attempt() -> bool:
            try:
                self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                work()
            except OSError as error:
                if not self._failing:
                    self._warn(f"cannot write in {self.path}: {error.strerror}")
                self._failing = True
            else:
                self._failing = False
            return not self._failing

        # A screen that leaves in mid-move must not take the write with it.
        return await asyncio.shield(asyncio.wrap_future(self._writer.submit(attempt)))


def _name(number: int) -> str:
    return f"game-{number}.json"
