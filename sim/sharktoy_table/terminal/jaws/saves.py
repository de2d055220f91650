"""Keeps games on disk. Each new game gets a file of its own, so none is written over."""

import os
import re
from contextlib import suppress
from pathlib import Path

from sharktoy.cli import CommandError, printable
from sharktoy.files import RealFolder, read_small_file, replace
from sharktoy.jaws import BadSave, Game
from sharktoy.jaws.saves import LARGEST, SITTING_FORMAT, format_of
from sharktoy.jaws.sitting import Sitting
from sharktoy.storage.paths import default_state


class SaveFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem: str | None = None
        """Why the latest game is not on the disk."""
        self._on_disk: bytes | None = None
        self._saved_game = ""
        """As we would write it. Until that changes, a person's comments stay in the file."""

    def __str__(self) -> str:
        return printable(str(self.path))

    @property
    def in_use(self) -> bool:
        """Whether this game was read from the file, or has been written to it."""
        return self._on_disk is not None

    @classmethod
    def kept(cls) -> list["SaveFile"]:
        """The games in the state folder, the one last played first."""
        numbers = sorted(_numbers(), key=lambda number: (_played_at(number), number), reverse=True)
        return [cls(_path(number)) for number in numbers]

    @classmethod
    def unused(cls) -> "SaveFile":
        return cls(_path(max(_numbers(), default=0) + 1))

    def load(self) -> Sitting:
        try:
            sitting = Sitting.loads(self._read())
        except BadSave as error:
            raise CommandError(f"cannot open {self}: {error}") from None
        self._saved_game = sitting.dumps()
        return sitting

    def load_game(self) -> Game:
        """From a sitting's save, or from the engine's own."""
        data = self._read()
        try:
            has_seats = format_of(data) == SITTING_FORMAT
            return Sitting.loads(data).game if has_seats else Game.loads(data)
        except BadSave as error:
            raise CommandError(f"cannot open {self}: {error}") from None

    def keep(self, sitting: Sitting) -> str | None:
        """Save in one step. Return what a person should be told, if anything."""
        game, news = sitting.dumps(), None
        try:
            if self._changed_behind_our_back():
                theirs, self.path, self._on_disk = str(self), self.unused().path, None
                news = f"Something else has changed {theirs}, so this game is now saved in {self}"
            if game != self._saved_game or not self.path.exists():
                self._replace(game)
        except OSError as error:
            self.problem = f"cannot save to {self}: {error.strerror}"
            return f"Not saved: {self.problem}"
        self.problem = None
        return news

    def _read(self) -> bytes:
        try:
            self._on_disk = read_small_file(self.path, LARGEST)
        except OSError as error:
            raise CommandError(f"cannot open {self}: {error.strerror}") from None
        return self._on_disk

    def _changed_behind_our_back(self) -> bool:
        try:
            return read_small_file(self.path, LARGEST) != self._on_disk
        except FileNotFoundError:
            return False

    def _replace(self, game: str) -> None:
        target, data = Path(os.path.realpath(self.path)), game.encode()
        draft = f".{target.name}.{os.getpid()}"  # Another terminal may have the same game open.
        replace(RealFolder(target.parent), target.name, data, draft)
        self._on_disk, self._saved_game = data, game


def _path(number: int) -> Path:
    return default_state() / "jaws-games" / f"game-{number}.txt"


def _played_at(number: int) -> int:
    with suppress(OSError):
        return _path(number).stat().st_mtime_ns
    return 0


def _numbers() -> list[int]:
    with suppress(OSError):
        names = (path.name for path in _path(0).parent.iterdir())
        return [int(m[1]) for name in names if (m := re.fullmatch(r"game-([1-9]\d*)\.txt", name))]
    return []
