"""The state folder's names, and where a file goes that cannot be used."""

from sharktoy.files import Folder

KEPT_COPIES = 3
# Here, so that `run` can know of them without loading Jaws.
JAWS_SAVE = "jaws.txt"
JAWS_PREVIOUS = "jaws-previous.txt"


def kept_names(name: str) -> list[str]:
    return [f"{name}.kept-{number}" for number in range(1, KEPT_COPIES + 1)]


def place_to_keep(folder: Folder, name: str) -> str:
    """Where an unusable file goes. The first ones stay for good; the last place has the latest."""
    places = kept_names(name)
    return next((place for place in places if not folder.exists(place)), places[-1])
