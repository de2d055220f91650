"""What the toy remembers, stored so that no power cut or damaged file loses it.

Each save writes the same bytes twice, so the spare is as fresh as the file that it backs up.
A checksum tells which of the two has changed since. Files without one are version 1 all the same.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from zlib import crc32

from sharktoy.files import Folder, replace, replacing
from sharktoy.storage.folder import Unusable, kept_names, read_stored, set_aside

FORMAT = "sharktoy-state"
VERSION = 1
STATE = "state.json"
SPARE = "state-spare.json"
BEFORE = "state-before.json"

_LARGEST = 100_000
_ALTERED = "is damaged (its checksum is wrong; after an edit by hand, delete that line)"


class _Copy(NamedTuple):
    values: dict[str, Any]
    intact: bool | None
    """None if it has no checksum."""


class _Found(NamedTuple):
    good: dict[str, dict[str, Any]]
    """The values in each good file, by its name."""
    problems: dict[str, str]
    disputed: bool
    """The two differ, and nothing shows that `STATE` is the right one."""

    @property
    def values(self) -> dict[str, Any]:
        return self.good.get(STATE, self.good.get(SPARE, {}))


def load(folder: Folder) -> tuple[dict[str, Any], list[str]]:
    """The remembered values, and what a person should be told. Never raises or writes."""
    found = _read_both(folder)
    if found.disputed:
        return found.values, [f"{SPARE} differs from {STATE}, so it will be kept as {SPARE}.kept-*"]
    if STATE in found.good:
        outcome = f"using {STATE}"
    elif SPARE in found.good:
        outcome = f"using the last good copy, {SPARE}"
    elif found.problems == {STATE: "is missing"} and not folder.exists(kept_names(STATE)[0]):
        return {}, []  # A new toy.
    else:
        outcome = "there is no good copy, so nothing is remembered until the next save"
    warnings = [f"{name} {problem}; {outcome}" for name, problem in found.problems.items()]
    return found.values, warnings


def second_opinion(folder: Folder) -> dict[str, Any]:
    """The spare's values, if they may be better than those that `load` gave."""
    found = _read_both(folder)
    return found.good[SPARE] if found.disputed else {}


def save(folder: Folder, remembered: Mapping[str, Any]) -> None:
    """Once this returns the values outlast a power cut. Raises OSError, and then loses nothing."""
    data = _encode(remembered)
    # All that needs space comes first, so a full disk stops the save before it changes anything.
    with replacing(folder, SPARE, data), replacing(folder, STATE, data):
        found = _read_both(folder)
        for name in filter(folder.exists, [SPARE] if found.disputed else found.problems):
            set_aside(folder, name)


def tidy(folder: Folder, in_use: Mapping[str, Any]) -> bool:
    """Make both files good and alike, with only these entries. Raises OSError.

    Return whether others were taken out, which `BEFORE` then holds. With no good file it does
    nothing, since the next start would take what it wrote for a new toy's defaults.
    """
    found = _read_both(folder)
    takes_out = bool(found.values.keys() - in_use.keys())
    if takes_out or (found.disputed and found.values != in_use):
        earlier = {}
        with suppress(FileNotFoundError, Unusable):
            earlier = _read(folder, BEFORE).values
        replace(folder, BEFORE, _encode(earlier | found.values))
    if takes_out or found.good.get(STATE) != found.good.get(SPARE):
        save(folder, in_use)
    return takes_out


def _encode(remembered: Mapping[str, Any]) -> bytes:
    values = dict(remembered)
    stored = {"format": FORMAT, "version": VERSION, "checksum": _sum(values), "remembered": values}
    return f"{json.dumps(stored, indent=2)}\n".encode()


def _sum(values: dict[str, Any]) -> str:
    """Of the values and not the bytes, so that an editor may change the layout or the encoding."""
    return f"{crc32(json.dumps(values, sort_keys=True).encode()):08x}"


def _read_both(folder: Folder) -> _Found:
    copies, problems = {}, {}
    for name in (STATE, SPARE):
        try:
            copies[name] = _read(folder, name)
        except FileNotFoundError:
            if name == STATE:
                problems[name] = "is missing"
        except Unusable as error:
            problems[name] = str(error)
    if copies.get(STATE) != copies.get(SPARE):  # The same change in both was meant.
        problems |= {name: _ALTERED for name, copy in copies.items() if copy.intact is False}
    good = {name: copy.values for name, copy in copies.items() if name not in problems}
    disputed = len(good) == 2 and good[STATE] != good[SPARE] and not copies[STATE].intact
    return _Found(good, problems, disputed)


def _read(folder: Folder, name: str) -> _Copy:
    match read_stored(folder, name, FORMAT, VERSION, _LARGEST):
        case {"remembered": dict(values), "checksum": checksum}:
            with suppress(RecursionError):
                return _Copy(values, checksum == _sum(values))
        case {"remembered": dict(values)}:
            return _Copy(values, None)
    raise Unusable(f"is damaged (it is not a {FORMAT} file)")
