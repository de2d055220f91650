"""The few things that the toy asks of a disk, so that a simulated one can stand in."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Protocol


class Folder(Protocol):
    """One folder of small files. A disk that fails raises OSError."""

    def exists(self, name: str) -> bool:
        """Whether anything has this name. Never raises."""

    def read(self, name: str, limit: int) -> bytes:
        """The whole file. Raises FileNotFoundError, or OSError for more than `limit` bytes."""

    def write(self, name: str, data: bytes) -> None:
        """Make the file anew and sync its bytes. A power cut may leave any part of them."""

    def rename(self, old: str, new: str) -> None:
        """Replace `new` in one step."""

    def remove(self, name: str) -> None: ...

    def sync(self) -> None:
        """Make the names last: until then, a power cut may undo a `write` or a `rename`."""


class RealFolder:
    """A folder on disk. It is made by the first write, so that reading leaves no trace."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)

    def __str__(self) -> str:
        return str(self.path)

    def exists(self, name: str) -> bool:
        return os.path.lexists(self.path / name)

    def read(self, name: str, limit: int) -> bytes:
        return read_small_file(self.path / name, limit)

    def write(self, name: str, data: bytes) -> None:
        _make_folder(self.path)
        # What is there may be a link, or belong to root after a run under sudo.
        (self.path / name).unlink(missing_ok=True)
        with (self.path / name).open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())

    def rename(self, old: str, new: str) -> None:
        (self.path / old).replace(self.path / new)

    def remove(self, name: str) -> None:
        (self.path / name).unlink()

    def sync(self) -> None:
        _sync_folder(self.path)


@contextmanager
def replacing(folder: Folder, name: str, data: bytes, draft: str = "") -> Iterator[None]:
    """Give a file new bytes, so that a power cut leaves it wholly old or wholly new.

    The body runs once the bytes are on the disk, and may move the old file aside.
    """
    draft = draft or f"{name}.new"
    try:
        folder.write(draft, data)
        yield
        folder.rename(draft, name)
    except OSError:
        with suppress(OSError):
            folder.remove(draft)
        raise
    folder.sync()


def replace(folder: Folder, name: str, data: bytes, draft: str = "") -> None:
    with replacing(folder, name, data, draft):
        pass


def read_small_file(path: Path, limit: int) -> bytes:
    """Read an ordinary file. A pipe or a device is not opened, since that could block or act."""
    mode = path.stat().st_mode
    if stat.S_ISDIR(mode):
        raise IsADirectoryError(errno.EISDIR, "it is a folder")
    if not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, "it is a pipe or a device, not a file")
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise OSError(errno.EFBIG, f"it is over {limit:,} bytes")
    return data


def _make_folder(path: Path) -> None:
    missing = [folder for folder in (path, *path.parents) if not folder.exists()]
    for folder in reversed(missing):
        folder.mkdir(exist_ok=True)
        _sync_folder(folder.parent)


def _sync_folder(path: Path) -> None:
    if os.name == "nt":  # Windows cannot open a folder.
        return
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno != errno.EINVAL:  # Some network file systems have no such thing.
            raise
    finally:
        os.close(descriptor)
