"""The saved game in the state folder. A new game never destroys the one before it."""

from sharktoy.console.grammar import Refused
from sharktoy.files import Folder, replacing
from sharktoy.jaws import BadSave
from sharktoy.jaws.saves import LARGEST
from sharktoy.jaws.sitting import PERSON, Sitting
from sharktoy.storage.folder import JAWS_PREVIOUS, JAWS_SAVE, place_to_keep


def load(folder: Folder) -> Sitting:
    try:
        sitting = Sitting.loads(folder.read(JAWS_SAVE, LARGEST))
    except FileNotFoundError:
        raise Refused("there is no saved game; `jaws start` begins one") from None
    except OSError as error:
        raise Refused(f"{JAWS_SAVE} cannot be read ({error.strerror}), and is kept") from None
    except BadSave as error:
        raise Refused(f"{JAWS_SAVE} is damaged, and is kept: {error}") from None
    if sitting.seats["shark"] == PERSON or sitting.chance == "table":
        raise Refused(f"{JAWS_SAVE} is a game for a person as the shark, or for real cards")
    return sitting


def save(folder: Folder, sitting: Sitting, is_new: bool) -> list[str]:
    """Return what a person should be told. Raises OSError, and then loses nothing."""
    told = []
    with replacing(folder, JAWS_SAVE, sitting.dumps().encode()):
        if is_new and folder.exists(JAWS_SAVE):
            try:
                load(folder)
            except Refused:
                place = place_to_keep(folder, JAWS_SAVE)
                told.append(f"The last save could not be used, and is kept as {place}.")
            else:
                place = JAWS_PREVIOUS
            folder.rename(JAWS_SAVE, place)
            folder.sync()
    return told
