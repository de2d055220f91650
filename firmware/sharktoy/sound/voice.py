"""A voice: the built-in clips, with a family's own recordings in front of them."""

import json
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

from sharktoy.attack import COLOURS

if TYPE_CHECKING:
    from array import array

    from sharktoy.sound.recordings import Recordings

BUILT_IN = Path(__file__).with_name("built_in")
INDEX = BUILT_IN / "index.json"

COUNTS = (*"23456789", "many")
"""The numbers of wins that the tally can say."""


class Voice:
    """Every clip by name. With no folder, nothing that decodes is loaded until `samples`."""

    def __init__(self, folder: Path | None = None) -> None:
        index = json.loads(INDEX.read_bytes())
        self.lengths: dict[str, float] = {name: clip["seconds"] for name, clip in index.items()}
        self.warnings: list[str] = []
        self.recordings: Recordings | None = None
        self.parts: dict[str, tuple[str, ...]] = {}
        """The recordings that make each clip that is not built in."""
        if folder is not None:
            self._use(folder)

    def _use(self, folder: Path) -> None:
        from sharktoy.sound.recordings import Recordings

        self.recordings = Recordings(folder, recordable())
        self.warnings = self.recordings.warnings
        recorded, recipes = self.recordings.lengths, _recipes()
        for name in self.lengths:
            for parts in ((name,), *recipes.get(name, ())):
                if all(part in recorded for part in parts):
                    self.parts[name] = parts
                    self.lengths[name] = round(sum(recorded[part] for part in parts), 3)
                    break

    def samples(self, name: str) -> "array[int]":
        """A clip as 16-bit mono at the speaker's rate, decoded now and not kept."""
        from sharktoy.sound.decoding import BadClip, decode

        if self.recordings and name in self.parts:
            with suppress(BadClip):
                first, *others = map(self.recordings.samples, self.parts[name])
                return sum(others, start=first)
        return decode(self.file(name).read_bytes())

    def file(self, name: str) -> Path:
        """A built-in clip's MP3 file. Any other name raises KeyError, so a URL may supply it."""
        if name not in self.lengths:
            raise KeyError(name)
        return BUILT_IN / f"{name}.mp3"


def recordable() -> set[str]:
    """The names that a file in a voice folder may have."""
    pieces = {piece for ways in _recipes().values() for way in ways for piece in way}
    return {*Voice().lengths, *pieces}


def _recipes() -> dict[str, list[tuple[str, ...]]]:
    """The ways to put a clip together from shorter recordings, best first."""
    return {
        **{f"{first}-{second}": [(first, second)] for first, second in product(COLOURS, COLOURS)},
        **{
            f"tally-{count}-{colour}": [(f"tally-{count}", f"for-{colour}"), (f"tally-{count}",)]
            for count, colour in product(COUNTS, COLOURS)
        },
    }
