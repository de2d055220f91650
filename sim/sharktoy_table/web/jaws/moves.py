"""What a tap can do: each action with the words on its button, and its cost."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from sharktoy.jaws import Action
from sharktoy.jaws.data import cards, island, orca
from sharktoy.jaws.words import count, count_dice, listed, name
from sharktoy_table.briefing import card_note
from sharktoy_table.web.jaws.board import View, option_in_force, place_name

Words = dict[str, str]


@dataclass(frozen=True)
class Move:
    text: str  # What the page sends back. Empty for a move that is shown but cannot be made.
    verb: str
    label: str
    note: str = ""  # Under the label: what it costs, or what it is for.
    icon: str = ""
    who: str = ""  # The member who must be chosen first.
    tool: str = ""  # The button that must be pressed first.
    hint: str = ""  # Said once the tool is pressed, or to explain a move that cannot be made.
    place: str = ""
    target: str = ""
    card: str = ""
    dice: tuple[int, ...] = ()
    steps: tuple[Action, ...] = ()  # All that it plays.

    def as_message(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "steps"}


def move_for(action: Action, view: View) -> Move:
    fields = {key: getattr(action, key) for key in ("who", "place", "target", "card", "dice")}
    move = Move(str(action), action.verb, "", steps=(action,), **fields)
    words: dict[str, Any] = _WORDS[action.verb](action, view)
    return replace(move, **words)


def worth_offering(action: Action, view: View) -> bool:
    """To take one barrel is a move of its own only where there are more."""
    if action.verb != "pickup" or not action.target:
        return True
    crew, barrels = view["crew"], view["barrels"]
    here = crew[action.who]["at"]
    hoopers = crew["hooper"]["barrels"] * (action.who == "quint" and crew["hooper"]["at"] == here)
    return bool(barrels["floating"].get(here, 0) + barrels["docks"].get(here, 0) + hoopers > 1)


# Each member's own actions, which are once a round: who, and when he can.
_SPECIALS = {
    "binoculars": (
        "brody",
        "at a beach",
        "At a beach, Brody can see if the shark is in its water.",
    ),
    "close": ("brody", "from 6 or 7", "From 6 or 7, Brody can close a beach that has no swimmers."),
    "launch": ("quint", "needs a barrel", "Quint throws a barrel into his own water or the next."),
    "finder": ("hooper", "needs an action", "It tells if the shark is with Hooper, or next door."),
}


def out_of_reach(view: View, offered: list[Move]) -> Iterator[Move]:
    """The moves to show as spent, or as not possible here, so that a player learns of them."""
    verbs, members = {move.verb for move in offered}, {move.who for move in offered}
    if "power" in verbs:
        for card in (card for card in cards.POWERS if card not in view["powers"]):
            hint = "Each power works once a game."
            yield Move("", "power", name(card), "used", tool="power", hint=hint)
    for verb, (who, needs, hint) in _SPECIALS.items():
        if view["step"] == "crew" and who in members and verb not in verbs:
            spent = not (view["crew"][who]["actions_left"] or view["spare_action"])
            note = (
                "used this round" if verb in view["used"] else "no action left" if spent else needs
            )
            yield Move("", verb, _PLAIN[verb][0], note, who=who, hint=f"{hint} Once a round.")


# Verb -> its label, note and icon.
_PLAIN = {
    "start": ("Hide", "", "fin"),
    "burst": ("Burst", f"{island.BURST_SPACES} spaces, 1 action", "fin"),
    "frenzy": ("Eat everyone", "1 action", "swimmer"),
    "close": ("Close beach", "once a round", "closed"),
    "michael": ("Place Michael", "", "michael"),
    "gather": ("Meet", "", ""),
    "fly": ("Fly", "", ""),
    "launch": ("Launch", "uses a barrel", "barrel"),
    "drop": ("Drop barrel", "for a boat", "barrel"),
    "give": ("Give to Quint", "all his barrels", "barrel"),
    "binoculars": ("Binoculars", "is it here?", "target"),
    "finder": ("Fish finder", "is it near?", "target"),
    "board": ("Go aboard", "", ""),
    "ram": ("Ram", f"{cards.RAMMING_HITS} more hits", "fin"),
    "cage": ("Use the cage", "uses it up", ""),
    "keep": ("Keep the dice", "", ""),
    "domino": ("Domino", "", "hit"),
}
_TOOL_HINTS = {
    "burst": "Tap the first space. The next two are free, unless you eat first.",
    "launch": "Tap the water to throw into. A miss floats, and senses the shark.",
    "close": "Tap an empty beach. It will turn away the swimmers of two cards.",
    "ram": "Tap the water to charge to. Then bite.",
}


def _plain(action: Action, view: View) -> Words:
    words = dict(zip(("label", "note", "icon"), _PLAIN[action.verb], strict=True))
    if action.verb in _TOOL_HINTS and view["step"] != "mayor":
        words |= {"tool": action.verb, "hint": _TOOL_HINTS[action.verb]}
    return words


def _move(action: Action, view: View) -> Words:
    if action.place not in orca.WATER.values():
        return {"label": "Move"}
    swimming = orca.is_water(view["crew"][action.who]["at"])
    return {
        "label": "Swim" if swimming else "Jump in",
        "note": "risks a bite",
        "icon": "swimmer",
        "tool": "swim",
        "hint": "Tap the water to go to. The shark snaps at anyone who swims near it.",
    }


def _swimmer(action: Action, view: View) -> Words:
    label = f"{action.verb.capitalize()} {name(action.target)}".strip()
    return {"label": label, "note": "1 action", "icon": action.target or "swimmer"}


def _end(action: Action, view: View) -> Words:
    left = (view["crew"][action.who] if action.who else view)["actions_left"]
    return {"label": "End turn", "note": f"gives up {count(left, 'action')}" if left else ""}


def _pickup(action: Action, view: View) -> Words:
    if action.target:
        pile = "Hooper" if action.target == "hooper" else f"the {action.target}"
        return {"label": "Take one", "note": f"from {pile}"}
    note = "one barrel" if action.who == "brody" else "all barrels"
    return {"label": "Pick up", "note": note, "icon": "barrel"}


def _card(action: Action, view: View) -> Words:
    copies = view.get("unshared", []).count(action.card) if action.verb == "take" else 1
    label = name(action.card) + f", {copies} left" * (copies > 1)
    return {"label": label, "note": card_note(action.card), "tool": "power" * (view["act"] == 1)}


def _draw(action: Action, view: View) -> Words:
    if event := cards.EVENTS.get(action.card):
        return {"label": event.name, "note": " ".join(event.swimmers)}
    if card := cards.RESURFACE.get(action.card):
        return {"label": f"Water {card.zone}", "note": f"evade {card.evade}"}
    return {"label": name(action.card)}


def _surface(action: Action, view: View) -> Words:
    option = option_in_force(view, action.target, action.card)
    note = f"evade {option['evade']}, {count_dice(option['dice'])}"
    return {"label": f"Come up at {action.target}", "note": note}


def _target(action: Action, view: View) -> Words:
    gear, member = cards.GEAR[action.card], view["crew"][action.who]
    note = count_dice(gear.dice) + f" +{gear.bonus}" * bool(gear.bonus) if gear.dice else "attaches"
    if gear.needs_ammo and "ammo" in member["gear"]:
        note += ", 1 Ammo"
    elif gear.needs_ammo or gear.one_use:
        note += ", one use"
    first = "to climb aboard" if orca.is_water(member["at"]) else "to move"
    or_move = f", or first a deck {first}" * (not member["moved"])
    hint = f"{name(action.who)}: tap water to aim the {gear.name}{or_move}."
    return {"label": gear.name, "note": note, "tool": action.card, "hint": hint}


def _attack(action: Action, view: View) -> Words:
    if action.side == "shark":
        victim = name(action.target) if action.target else place_name(action.place)
        return {"label": f"Bite {victim}", "icon": action.target}
    member = view["crew"][action.who]
    gear = cards.GEAR[member["weapon"]]
    if gear.kind == "attachable":
        return {"label": f"Attach the {gear.name}", "note": "it stays on the shark"}
    label, note = "Shoot" if gear.kind == "firearm" else "Attack", ""
    if action.target:
        label, note = "Shoot, keep the Ammo", f"loses the {gear.name}"
    elif gear.needs_ammo and "ammo" in member["gear"]:
        note = "uses 1 Ammo"
    elif gear.needs_ammo or gear.one_use:
        note = f"loses the {gear.name}"
    elif member["weapon"] == "hook":
        note = f"{cards.HOOK_LOST_AT} hits lose the Hook"
    return {"label": label, "note": note, "icon": "hit"}


def _pass(action: Action, view: View) -> Words:
    labels = {"helicopter": "Stay", "prepare": "No aim", "strike": "Hold back", "cage": "Keep it"}
    return {"label": labels.get(view["step"], "Pass")}


def _chum(action: Action, view: View) -> Words:
    label = f"{name(action.who)}'s Chum"
    return {"label": label, "note": "rules out a fin, once", "who": ""}


_WORDS: dict[str, Callable[[Action, View], Words]] = {
    **dict.fromkeys(_PLAIN, _plain),
    "move": _move,
    "eat": _swimmer,
    "rescue": _swimmer,
    "end": _end,
    "pickup": _pickup,
    "power": _card,
    "take": _card,
    "draw": _draw,
    "surface": _surface,
    "target": _target,
    "attack": _attack,
    "pass": _pass,
    "chum": _chum,
    "knock": lambda action, view: {"label": f"Tip {name(action.target)}", "note": "no action"},
    "show": lambda action, view: {"label": f"Not {action.target}"},
    "roll": lambda action, view: {"label": listed(action.dice)},
    "reroll": lambda action, view: {"label": f"Roll again: {listed(action.dice)}"},
}
