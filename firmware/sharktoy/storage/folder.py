"""The state folder's names, how its JSON files are read, and where an unusable one goes."""

import json
from contextlib import suppress
from typing import Any

from sharktoy.files import Folder
from sharktoy.settings.kinds import BadValue, Whole

KEPT_COPIES = 3
# Here, so that `run` can know of them without loading Jaws.
JAWS_SAVE = "jaws.txt"
JAWS_PREVIOUS = "jaws-previous.txt"


class Unusable(Exception):
    """A file is there, but cannot be used. The message follows its name."""


def read_stored(folder: Folder, name: str, kind: str, version: int, limit: int) -> dict[str, Any]:
    """A JSON object of this format, and no newer. Raises FileNotFoundError or `Unusable`."""
    try:
        data = folder.read(name, limit)
    except FileNotFoundError:
        raise
    except OSError as error:
        raise Unusable(f"cannot be read ({error.strerror or error})") from None
    if not data.strip():
        raise Unusable("is empty")
    if not data.strip(b"\0"):
        raise Unusable("is damaged (it holds only zeros)")
    try:
        stored = json.loads(data)  # Given bytes, this copes with a BOM and with UTF-16.
    except json.JSONDecodeError as error:
        raise Unusable(f"is damaged (it stops being JSON in line {error.lineno})") from None
    except (ValueError, RecursionError):
        raise Unusable("is damaged (it is not JSON)") from None

    if isinstance(stored, dict) and stored.get("format") == kind:
        with suppress(BadValue):
            if Whole(1, 10**9).clean(stored.get("version")) > version:
                raise Unusable("comes from a newer sharktoy")
            return stored
    raise Unusable(f"is damaged (it is not a {kind} file)")


def kept_names(name: str) -> list[str]:
    return [f"{name}.kept-{number}" for number in range(1, KEPT_COPIES + 1)]


def place_to_keep(folder: Folder, name: str) -> str:
    """Where an unusable file goes. The first ones stay for good; the last place has the latest."""
    places = kept_names(name)
    return next((place for place in places if not folder.exists(place)), places[-1])


def set_aside(folder: Folder, name: str) -> None:
    folder.rename(name, place_to_keep(folder, name))
    folder.sync()
