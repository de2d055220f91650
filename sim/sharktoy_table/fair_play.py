"""Which moves of Jaws are a person's to make, and to take back when another person could lose."""

from collections.abc import Collection

from sharktoy.jaws import Action
from sharktoy.jaws.sitting import Sitting

SECRET_VERBS = {"move", "burst", "eat", "frenzy", "power", "knock"}  # The shark's, in Act 1.
SECRET_STEPS = {"start", "shark", "surface", "chum"}  # In these the crew must not watch the shark.

# These teach their player nothing, so taking one back cannot be a way to cheat.
_HARMLESS = {
    "shark": SECRET_VERBS,
    "crew": {"move", "rescue", "pickup", "drop", "give", "close", "end", "take", "board"},
}
_AIMS = {"target", "pass"}  # Harmless until the last of them makes the shark surface.


def belongs_to(roles: Collection[str], action: Action) -> bool:
    """Sharing out the gear, and a choice that names no member, are open to the whole side."""
    return not action.who or action.who in roles or action.verb == "take"


def may_take_back(sitting: Sitting, side: str, roles: Collection[str]) -> bool:
    """Whether the game's latest action is this person's, and has shown them nothing new."""
    if not sitting.legal_actions(side) or not sitting.game.history:
        return False
    last = sitting.game.history[-1]
    still_aiming = last.verb in _AIMS and sitting.view(side)["step"] == "prepare"
    harmless = last.verb in _HARMLESS[side] or still_aiming
    return last.side == side and harmless and belongs_to(roles, last)
