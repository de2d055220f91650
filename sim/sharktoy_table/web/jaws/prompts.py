"""The line that tells a player what to do now."""

from sharktoy.jaws.data import cards, island, orca
from sharktoy.jaws.words import count, count_dice, listed, name
from sharktoy_table.web.jaws.board import View, place_name

_PROMPTS = {
    "start": "Tap a space to hide there. The crew will not be told.",
    "event": "Turn the top event card. Which is it?",
    "mayor": "Tap a beach for the Mayor to empty and close.",
    "michael": "Tap the beach where Michael swims.",
    "dock": "Tap the dock where Brody and Hooper meet.",
    "hoax": "Tap the beach that the whole crew rush to.",
    "helicopter": "Tap where Brody flies to, or let him stay.",
    "share": "Tap a card to give it to {who}, or choose someone else above.",
    "board": "Tap the deck where {who} stands. The middle ones are the strongest.",
    "surface": "Choose where to come up. The crew must guess.",
    "prepare": "{who} has nothing to aim.",
    "chum": "Chum! Show the crew a fin that you did not choose.",
    "bite": "Tap a lit deck to bite it, or bite someone in the water.",
    "second-helping": "Second Helping: tap a lit deck to bite again.",
    "domino": f"Domino Effect: tap a lit deck to deal it {cards.DOMINO_HITS} hits.",
    "bonus": "Whom do you snap at first?",
}


def prompt(view: View, who: str) -> str:
    """`who` is the chosen member, or empty."""
    step = view["step"]
    if step in _PROMPTS:
        return _PROMPTS[step].format(who=name(who))
    if step == "shark":
        free = f" and {count(view['burst_left'], 'free move')}" * bool(view["burst_left"])
        swim = " Tap a lit space to swim." * bool(view["actions_left"] or free)
        return f"You have {count(view['actions_left'], 'action')}{free}.{swim}"
    if step == "crew":
        return _on_the_island(view, who)
    if step == "resurface":
        # On a phone the list hides the board, and with it the numbers.
        return (
            f"Turn a resurface card for {orca.OPTIONS[len(view['options'])]}. "
            "Waters 1 to 4, and 5 to 8, run from stern to bow."
        )
    if step == "strike":
        gear = cards.GEAR[view["crew"][who]["weapon"]]
        evade = "no evade" if gear is cards.GEAR["hammer"] else f"evade {view['evade']}"
        odds = f"{count_dice(gear.dice)}{f' +{gear.bonus}' * bool(gear.bonus)} against {evade}."
        return f"{name(who)} aimed well! {gear.name}: {odds if gear.dice else gear.description}"
    return _about_the_dice(view, who)


def _on_the_island(view: View, who: str) -> str:
    member = view["crew"][who]
    actions = count(member["actions_left"], "action")
    actions += " and the event's extra one" * view["spare_action"]
    if member["overboard"]:
        return f"Climbing back aboard cost {name(who)} {island.REBOARD_ACTIONS}. He has {actions}."
    if not (member["actions_left"] or view["spare_action"]):
        return f"{name(who)} has no action left."
    return f"{name(who)} has {actions}. Tap a lit space to {'walk' if who == 'brody' else 'sail'}."


def _about_the_dice(view: View, who: str) -> str:
    attacker, victim = view["attack"]["attacker"], view["attack"]["victim"]
    victim = place_name(victim) if victim in orca.ZONE else name(victim)
    if view["step"] == "cage":
        return f"The shark is about to bite {victim}. Does {name(who)} use the Shark Cage?"
    if view["step"] == "maul":
        return f"You rolled {listed(view['dice'])} at {victim}. Roll any dice again?"
    purpose = {"shark": f"the shark's bite at {victim}", "flare": "the Flare"}.get(attacker)
    dice = count_dice(view["chance"]["dice"])
    return f"Roll {dice} for {purpose or name(attacker)}, and tap the hits that show."
