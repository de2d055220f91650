"""A simulated folder that keeps only the promises that a real disk keeps."""

import errno
import os
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random


class PowerCut(BaseException):
    """The power failed. It is no Exception, since no handler would get to run."""


@dataclass
class _File:
    data: bytes = b""
    synced: bool = False


class MemoryFolder:
    """A `Folder` in memory, with a power cord.

    Set `cut_after = N` and the Nth operation from now raises PowerCut instead of happening, as
    does each later one until `cut_power` has settled what survives. Creating a file, filling it,
    syncing it, renaming and syncing the folder are one operation each, so a `write` is three.
    """

    def __init__(self, files: Mapping[str, bytes] | None = None) -> None:
        self.cut_after: int | None = None
        self.full = False
        self.read_only = False
        self.operations = 0
        self._settle(files or {})

    def __str__(self) -> str:
        return "the simulated disk"

    @property
    def files(self) -> dict[str, bytes]:
        """What a running program would see."""
        return {name: file.data for name, file in self._names.items()}

    def exists(self, name: str) -> bool:
        return name in self._names

    def read(self, name: str, limit: int) -> bytes:
        data = self._file(name).data
        if len(data) > limit:
            raise _error(errno.EFBIG)
        return data

    def write(self, name: str, data: bytes) -> None:
        file = _File()
        self._operate()
        if name in self._names:
            self._change({name: None})
        self._change({name: file})
        self._operate()
        if self.full:
            raise _error(errno.ENOSPC)
        file.data = data
        self._operate()
        file.synced = True

    def rename(self, old: str, new: str) -> None:
        self._operate()
        self._change({old: None, new: self._file(old)})

    def remove(self, name: str) -> None:
        self._operate()
        self._change({name: None})

    def sync(self) -> None:
        self._operate()
        self._synced_names = dict(self._names)
        self._unsynced.clear()

    def cut_power(self, rng: Random) -> None:
        """Lose some of what was not synced, and come back on.

        Each change of names survives whole or not at all, whatever became of those before it.
        """
        names = dict(self._synced_names)
        for change in self._unsynced:
            if rng.random() < 0.5:
                _apply(change, names)
        self._settle({name: _remains(file, rng) for name, file in names.items()})
        self.cut_after = None

    def _settle(self, files: Mapping[str, bytes]) -> None:
        self._names = {name: _File(data, synced=True) for name, data in files.items()}
        self._synced_names = dict(self._names)
        self._unsynced: list[dict[str, _File | None]] = []

    def _file(self, name: str) -> _File:
        if name not in self._names:
            raise _error(errno.ENOENT)
        return self._names[name]

    def _operate(self) -> None:
        if self.cut_after is not None:
            self.cut_after -= 1
            if self.cut_after <= 0:
                raise PowerCut
        if self.read_only:
            raise _error(errno.EROFS)
        self.operations += 1

    def _change(self, change: dict[str, _File | None]) -> None:
        _apply(change, self._names)
        self._unsynced.append(change)


def _apply(change: Mapping[str, _File | None], names: dict[str, _File]) -> None:
    for name, file in change.items():
        if file is None:
            names.pop(name, None)
        else:
            names[name] = file


def _remains(file: _File, rng: Random) -> bytes:
    """Unsynced bytes may come back whole, cut short, as zeros, or not at all."""
    if file.synced:
        return file.data
    size = len(file.data)
    start = file.data[: rng.randint(0, size)]
    return rng.choice([file.data, start, start.ljust(size, b"\0"), bytes(size), b""])


def _error(number: int) -> OSError:
    return OSError(number, os.strerror(number))
