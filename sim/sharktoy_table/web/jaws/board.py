"""A side's view with the figures in force worked out, so that the page needs no rules."""

import re
from typing import Any

from sharktoy.jaws.data import cards, island
from sharktoy_table.briefing import hits_needed

View = dict[str, Any]


def board(view: View) -> View:
    options = {
        letter: option_in_force(view, letter, view["ability"] if letter == view["option"] else None)
        for letter in view.get("options", ())
    }
    needed = {boat: hits_needed(view, boat) for boat in view.get("tiles", ())}
    return {"view": view, "options": options, "hits_needed": needed}


def option_in_force(view: View, letter: str, ability: str | None) -> View:
    """An option's evade and dice if the shark takes it with this ability card."""
    option: View = view["options"][letter]
    if letter == view["option"] and view["evade"] is not None:
        return option | {"evade": view["evade"], "dice": view["bite_dice"]}
    evade = cards.HARD_TARGET_EVADE if ability == "hard-target" else option["evade"]
    netted = "fishing-net" in view["attached"] and not option["shake_off"]
    return option | {"evade": max(0, evade - cards.NET_EVADE * netted)}


def place_name(place: str) -> str:
    """Such as "the west dock (5)" or "deck 3"."""
    if place not in island.NAMES:
        return without_ids(place)
    labelled = place not in (*island.BEACHES, island.SHOP)
    return f"the {island.NAMES[place]}" + f" ({place})" * labelled


def without_ids(text: str) -> str:
    return re.sub(r"\b(deck|water)-(?=\d)", r"\1 ", text.replace("boat-", "deck-"))
