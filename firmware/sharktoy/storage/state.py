"""What the toy remembers, stored so that no power cut or damaged file loses it.

Each save writes the same bytes twice, so the spare is as fresh as the file that it backs up.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from sharktoy.files import Folder, replace, replacing
from sharktoy.settings.kinds import BadValue, Whole
from sharktoy.storage.folder import kept_names, place_to_keep

FORMAT = "sharktoy-state"
VERSION = 1
STATE = "state.json"
SPARE = "state-spare.json"
BEFORE = "state-before.json"

_LARGEST = 100_000


class _Unusable(Exception):
    """A file is there, but cannot be used. The message follows its name."""


def load(folder: Folder) -> tuple[dict[str, Any], list[str]]:
    """The remembered values, and what a person should be told. Never raises or writes."""
    good, problems = _read_both(folder)
    if STATE in good:
        outcome = f"using {STATE}"
    elif SPARE in good:
        outcome = f"using the last good copy, {SPARE}"
    elif problems == {STATE: "is missing"} and not folder.exists(kept_names(STATE)[0]):
        return {}, []  # A new toy.
    else:
        outcome = "there is no good copy, so nothing is remembered until the next save"
    warnings = [f"{name} {problem}; {outcome}" for name, problem in problems.items()]
    return good.get(STATE, good.get(SPARE, {})), warnings


def save(folder: Folder, remembered: Mapping[str, Any]) -> None:
    """Once this returns the values outlast a power cut. Raises OSError, and then loses nothing."""
    data = _encode(remembered)
    # All that needs space comes first, so a full disk stops the save before it changes anything.
    with replacing(folder, SPARE, data), replacing(folder, STATE, data):
        for name in (STATE, SPARE):
            _set_aside_if_unusable(folder, name)


def tidy(folder: Folder, in_use: Mapping[str, Any]) -> bool:
    """Make both files good and alike, with only these entries. Raises OSError.

    Return whether others were taken out, which `BEFORE` then holds. With no good file it does
    nothing, since the next start would take what it wrote for a new toy's defaults.
    """
    good, _ = _read_both(folder)
    found = good.get(STATE, good.get(SPARE, {}))
    if takes_out := bool(found.keys() - in_use.keys()):
        earlier = {}
        with suppress(FileNotFoundError, _Unusable):
            earlier = _read(folder, BEFORE)
        replace(folder, BEFORE, _encode(earlier | found))
    if takes_out or good.get(STATE) != good.get(SPARE):
        save(folder, in_use)
    return takes_out


def _encode(remembered: Mapping[str, Any]) -> bytes:
    stored = {"format": FORMAT, "version": VERSION, "remembered": dict(remembered)}
    return f"{json.dumps(stored, indent=2)}\n".encode()


def _read_both(folder: Folder) -> tuple[dict[str, dict[str, Any]], dict[str, str]]:
    """By name: the values in each good file, and what is wrong with each other."""
    good, problems = {}, {}
    for name in (STATE, SPARE):
        try:
            good[name] = _read(folder, name)
        except FileNotFoundError:
            if name == STATE:
                problems[name] = "is missing"
        except _Unusable as error:
            problems[name] = str(error)
    return good, problems


def _read(folder: Folder, name: str) -> dict[str, Any]:
    try:
        data = folder.read(name, _LARGEST)
    except FileNotFoundError:
        raise
    except OSError as error:
        raise _Unusable(f"cannot be read ({error.strerror or error})") from None
    if not data.strip():
        raise _Unusable("is empty")
    if not data.strip(b"\0"):
        raise _Unusable("is damaged (it holds only zeros)")
    try:
        stored = json.loads(data)  # Given bytes, this copes with a BOM and with UTF-16.
    except json.JSONDecodeError as error:
        raise _Unusable(f"is damaged (it stops being JSON in line {error.lineno})") from None
    except (ValueError, RecursionError):
        raise _Unusable("is damaged (it is not JSON)") from None

    if isinstance(stored, dict) and stored.get("format") == FORMAT:
        with suppress(BadValue):
            if Whole(1, 10**9).clean(stored.get("version")) > VERSION:
                raise _Unusable("comes from a newer sharktoy")
            if isinstance(remembered := stored.get("remembered"), dict):
                return remembered
    raise _Unusable("is damaged (it is not a sharktoy state file)")


def _set_aside_if_unusable(folder: Folder, name: str) -> None:
    try:
        _read(folder, name)
    except FileNotFoundError:
        pass
    except _Unusable:
        folder.rename(name, place_to_keep(folder, name))
        folder.sync()
