"""The engine's events in words for a family: what happened, and why."""

from collections.abc import Callable
from types import SimpleNamespace as Fields
from typing import Any, NamedTuple

from sharktoy.jaws.data import cards, island, orca
from sharktoy.jaws.words import count, count_dice, listed, name
from sharktoy_table.web.jaws.board import View, place_name, without_ids

ROUTINE, NOTABLE, GRAVE, FATAL = range(4)


class Caption(NamedTuple):
    text: str
    gist: str = ""  # For a small screen. Without one, it is news only while it is the latest.
    weight: int = ROUTINE  # The lightest news is the first to make room.
    icon: str = ""  # A figure in art.svg.
    places: tuple[str, ...] = ()  # To mark on the board.
    goes_on: bool = False  # It continues the caption before it.
    dice: tuple[int, ...] = ()
    title: str = ""  # Of a moment that waits for a tap.


def caption(event: dict[str, Any], view: View) -> Caption | None:
    """`view` is the side's just after the event. None for an event that is not worth telling."""
    return _CAPTIONS[event["kind"]](Fields(**event), view)


def _said(icon: str, weight: int = ROUTINE) -> Callable[[Fields, View], Caption]:
    """The engine's own sentence, with its place named. With no icon, it shows who acted."""

    def make(e: Fields, view: View) -> Caption:
        place = getattr(e, "place", None) or getattr(e, "beach", None)
        text = e.text.replace(f" {place}.", f" {place_name(place)}.") if place else e.text
        gist = without_ids(e.text) if weight else ""
        return Caption(text, gist, weight, icon or e.who, (place,) if place else ())

    return make


def _untold(e: Fields, view: View) -> None:
    return None


def _event_card(e: Fields, view: View) -> Caption:
    card = cards.EVENTS[e.card]
    title = card.name.rstrip("!")
    placed = listed(f"{number} at {beach}" for beach, number in e.placed.items()) or "none"
    rule = "" if card.extra_swimmers else f" {card.description}"  # An alert's are in `placed`.
    gist = f"{title}:{rule}" if rule else f"New swimmers: {placed}."
    return Caption(f"{title}!{rule} New swimmers: {placed}.", gist, NOTABLE, "beach", (*e.placed,))


def _shark_report(e: Fields, view: View) -> Caption:
    meals = [(count(number, "swimmer"), beach) for beach, number in e.ate.items()]
    meals += [("Michael", e.michael)] * bool(e.michael)
    ate = listed(f"{whom} at {place_name(beach)}" for whom, beach in meals) or "nobody"
    text = [f"The shark ate {ate}."]
    gist = [f"The shark ate {listed(f'{whom} at {beach}' for whom, beach in meals) or 'nobody'}."]
    if e.sensors:
        text.append(f"It swam past the barrel at {listed(e.sensors)}.")
        gist.append(f"It passed {listed(e.sensors)}.")
    elif e.floating:
        text.append("No floating barrel sensed it.")
        gist.append("No barrel sensed it.")
    if e.power:
        text.append("It played a secret power: Help lists all four.")
        gist.append("It played a power.")
    if e.knocked:
        tipped = listed(f"{name(who)} overboard at {place}" for who, place in e.knocked.items())
        text.append(f"It tipped {tipped}. Climbing back costs {island.REBOARD_ACTIONS} actions.")
        gist.append(f"It tipped {tipped}.")
    places = (*(beach for _, beach in meals), *e.sensors, *e.knocked.values())
    return Caption(" ".join(text), " ".join(gist), FATAL, "fin", places)


def _sign(e: Fields, view: View) -> Caption:
    why = {
        "closed": "is closed: a card's swimmers are turned away.",
        "opening-soon": "turned swimmers away, and is opening soon.",
        "open": "is open again.",
    }[e.state]
    icon = "beach" if e.state == "open" else e.state
    return Caption(f"The {island.NAMES[e.beach]} {why}", e.text, NOTABLE, icon, (e.beach,))


def _launch(e: Fields, view: View) -> Caption:
    thrown = f"Quint launches a barrel into {place_name(e.place)}."
    if e.hit:
        score = f"{view['barrels_attached']} of {view['rules']['barrels_to_win']}"
        gist = f"A barrel hit the shark at {e.place}!"
        return Caption(f"{thrown} A hit! That is {score}.", gist, FATAL, "hit", (e.place,))
    text = f"{thrown} A miss. It floats there, and will tell if the shark swims past."
    return Caption(text, f"A barrel missed at {e.place}.", GRAVE, "sensor", (e.place,))


def _binoculars(e: Fields, view: View) -> Caption:
    answer = "the shark is there!" if e.seen else "no shark in sight."
    text = f"Brody looks out from {place_name(e.place)}: {answer}"
    icon = "shark" if e.seen else "brody-target"
    return Caption(text, f"Binoculars at {e.place}: {answer}", GRAVE, icon, (e.place,))


def _finder(e: Fields, view: View) -> Caption:
    near = island.WATER[e.place]
    answer, places = {
        "here": ("the shark is right there!", (e.place,)),
        "nearby": (f"the shark is nearby, at {listed(near, 'or')}.", near),
        "not nearby": ("nothing there or nearby.", (e.place,)),
    }[e.answer]
    text = f"Hooper tries the fish finder at {place_name(e.place)}: {answer}"
    icon = {"here": "shark", "nearby": "fin"}.get(e.answer, "hooper-target")
    return Caption(text, f"Fish finder at {e.place}: {answer}", GRAVE, icon, places)


def _why_it_ended(reason: str, view: View) -> str:
    return {
        "barrels": f"Quint hit the shark with {count(view['barrels_attached'], 'barrel')}.",
        "swimmers": f"The shark has eaten {count(view['eaten'], 'swimmer')}.",
        "shark-killed": f"The shark has taken {orca.SHARK_WOUNDS} wounds.",
        "crew-killed": "Brody, Quint and Hooper are all out.",
        "orca-sunk": f"All {len(orca.ZONES)} decks of the Orca have sunk.",
        "round-limit": "The last round is over.",
    }[reason]


def _island_over(e: Fields, view: View) -> Caption:
    why = _why_it_ended(e.reason, view)
    return Caption(why, f"Act 1 is over. {why}", FATAL, "trophy", title="Act 1 is over!")


def _orca_begins(e: Fields, view: View) -> Caption:
    abilities, gear = count(e.abilities, "ability card"), count(e.gear, "gear card")
    text = f"With {e.eaten} eaten, the shark earns {abilities} for Act 2, and the crew {gear}."
    gist = f"The shark earns {abilities}, the crew {gear}."
    return Caption(text, gist, GRAVE, "shark", goes_on=view["acts"] == "both")


def _game_over(e: Fields, view: View) -> Caption:
    why = _why_it_ended(e.reason, view)
    return Caption(why, why, FATAL, "trophy")


def _secret_draw(e: Fields, view: View) -> Caption | None:
    if view["step"] == "deal-ability":
        return None
    return Caption(f"Your secret cards: {_cards(view['hand'])}.", icon="shark")


def _gear_drawn(e: Fields, view: View) -> Caption | None:
    if view["step"] == "deal-gear":
        return None
    return Caption(f"The crew's gear: {_cards(view['unshared'])}.", icon="target")


def _cards(held: list[str]) -> str:
    copies = {card: held.count(card) for card in held}
    return listed(f"{n} {name(card)}" if n > 1 else name(card) for card, n in copies.items())


def _option(e: Fields, view: View) -> Caption | None:
    if e.option != orca.OPTIONS[-1]:
        return None
    places = {letter: option["place"] for letter, option in view["options"].items()}
    where = listed((f"{place_name(place)} ({letter})" for letter, place in places.items()), "or")
    text = f"Round {e.round}: the shark may come up at {where}."
    return Caption(text, icon="fin", places=(*places.values(),))


def _shark_chose(e: Fields, view: View) -> Caption:
    if not e.ability:
        return Caption("The shark has chosen, and added no card.", icon="fin")
    text = "The shark has chosen, and added an ability card face down."
    return Caption(text, "The shark has added a card face down.", NOTABLE, "fin")


def _gear_spent(e: Fields, view: View) -> Caption:
    who, card = name(e.who), name(e.card)
    if e.card == "chum":
        return Caption(f"{who} throws his Chum.", icon=e.who)
    if e.card == "shark-cage":
        return Caption(f"{who} gets into the {card}.", f"{who} used the {card}.", NOTABLE, e.who)
    if e.card == "ammo":
        return Caption("It costs one Ammo.", "One Ammo used.", NOTABLE, goes_on=True)
    return Caption(f"He loses the {card}.", f"{card} lost.", GRAVE, goes_on=True)


def _reveal(e: Fields, view: View) -> Caption:
    text = f"The shark comes up at {place_name(e.place)}, option {e.option}!"
    gist = f"Shark at {place_name(e.place)}" + (f" with {name(e.card)}." if e.card else ".")
    if e.card:
        text += f" It plays {name(e.card)}. {cards.ABILITIES[e.card].description}"
    return Caption(text, gist, GRAVE if e.card else NOTABLE, "shark", (e.place,))


def _attach(e: Fields, view: View) -> Caption:
    text = f"{e.text} {cards.GEAR[e.card].description}"
    return Caption(text, f"{name(e.who)} attached the {name(e.card)}.", NOTABLE, e.who)


def _strike(e: Fields, view: View) -> Caption:
    gist = f"{name(e.who)} used the {name(e.card)}."
    return Caption(e.text, gist, icon=e.who, places=(view["shark_at"],))


def _roll(e: Fields, view: View) -> Caption:
    dice = tuple(view["dice"])  # With those that Maul Again kept.
    if e.who != "flare":
        return Caption("", dice=dice, goes_on=True)
    if sum(dice):
        return Caption("The Flare burns the shark.", "The Flare burned.", NOTABLE, "hit", dice=dice)
    return Caption("The Flare only fizzles.", "The Flare fizzled.", NOTABLE, "hit", dice=dice)


def _strike_result(e: Fields, view: View) -> Caption:
    if not e.hits:
        return Caption("He misses.", "Missed.", NOTABLE, goes_on=True)
    bonus = cards.GEAR[e.card].bonus
    hits = count(e.hits, "hit") + f", with the weapon's {bonus}," * bool(bonus)
    text = f"That is {hits} against evade {e.evade}."
    if e.hits > e.evade:
        return Caption(text, weight=NOTABLE, goes_on=True)
    return Caption(f"{text} The shark evades it.", "Evaded.", NOTABLE, goes_on=True)


def _effect(e: Fields, view: View) -> Caption:
    gist = {
        "baseball-bat": "The Baseball Bat swung again.",
        "tranq-spear": "The shark is drowsy.",
        "shark-cage": "The cage held.",
    }.get(e.card, f"{name(e.card)}!")
    goes_on = e.card not in ("baseball-bat", "making-waves")
    weight = ROUTINE if e.card == "baseball-bat" else NOTABLE
    return Caption(e.text, gist, weight, "hit", goes_on=goes_on)


def _wounds(e: Fields, view: View) -> Caption:
    wounds = count(e.wounds, "wound")
    if e.who == "shark":
        burst = "The Canister bursts! " * (e.cause == "canister")
        text = f"{burst}The shark takes {wounds}: {e.total} of {orca.SHARK_WOUNDS}."
        return Caption(text, f"{burst}{wounds}!", NOTABLE, goes_on=True)
    if e.cause == "bite":
        text = f"{name(e.who)} takes {wounds}: {e.total} of {orca.CREW_WOUNDS}."
        return Caption(text, f"{wounds}!", GRAVE, goes_on=True)
    return Caption(e.text, f"Big Mouth wounded {name(e.who)}.", GRAVE, e.who)


def _victim(victim: str) -> str:
    return place_name(victim) if victim in orca.ZONE else name(victim)


def _bite(e: Fields, view: View) -> Caption:
    victim, dice = _victim(e.victim), count_dice(e.dice)
    text = {
        "main": f"The shark bites at {victim} with {dice}.",
        "second-helping": f"Second Helping: the shark bites at {victim} with {dice}.",
        "bonus": f"{victim} is swimming near the shark, so it snaps at him with {dice}.",
    }[e.attack]
    place = e.victim if e.victim in orca.ZONE else view["crew"][e.victim]["at"]
    return Caption(text, f"Bite at {victim}.", icon="shark", places=(place,))


def _bite_result(e: Fields, view: View) -> Caption:
    hits = count(e.hits, "hit")
    rammed = f", with {cards.RAMMING_HITS} for ramming" * (e.hits > sum(view["dice"]))
    text = f"That is {hits} on {_victim(e.victim)}{rammed}." if e.hits else "It misses."
    gist = "Missed." if not e.hits else f"{hits}." if e.victim in orca.ZONE else ""
    return Caption(text, gist, NOTABLE, goes_on=True)


def _tile(e: Fields, view: View) -> Caption:
    state = "sinks" if e.state == orca.DESTROYED else "is damaged"
    gist = "Sunk!" if e.state == orca.DESTROYED else "Damaged."
    return Caption(f"{place_name(e.place).capitalize()} {state}!", gist, GRAVE, goes_on=True)


def _fall(e: Fields, view: View) -> Caption:
    gist = f"{name(e.who)} fell in."
    return Caption(without_ids(e.text), gist, GRAVE, places=(e.place,), goes_on=True)


def _out(e: Fields, view: View) -> Caption:
    text = f"{name(e.who)} has {orca.CREW_WOUNDS} wounds. He is out of the game, with his gear."
    return Caption(text, f"{name(e.who)} is out!", FATAL, e.who)


_CAPTIONS: dict[str, Callable[[Fields, View], Caption | None]] = {
    "secret_start": _said("fin"),
    "secret_move": _said("fin"),
    "secret_meal": _said("swimmer"),
    "secret_power": _said("shark"),
    "secret_knock": _said(""),
    "secret_draw": _secret_draw,
    "secret_choice": _said("fin"),
    "move": _said(""),
    "passed": _said(""),
    "reshuffle": _untold,
    "game_over": _game_over,
    "shark_hidden": _said("fin"),
    "event_card": _event_card,
    "sign": _sign,
    "beach_emptied": _said("beach", NOTABLE),
    "michael_placed": _said("michael", NOTABLE),
    "crew_sent": _said("brody"),
    "shark_report": _shark_report,
    "rescue": _said("swimmer"),
    "pickup": _said("barrel"),
    "drop": _said("barrel"),
    "give": _said("barrel"),
    "launch": _launch,
    "binoculars": _binoculars,
    "finder": _finder,
    "turn_ended": _untold,
    "island_over": _island_over,
    "orca_begins": _orca_begins,
    "gear_drawn": _gear_drawn,
    "gear_taken": _said(""),
    "option": _option,
    "shark_chose": _shark_chose,
    "target": _said(""),
    "gear_spent": _gear_spent,
    "ruled_out": _said("fin", GRAVE),
    "reveal": _reveal,
    "shake_off": _said("shark", GRAVE),
    "attach": _attach,
    "strike": _strike,
    "roll": _roll,
    "strike_result": _strike_result,
    "effect": _effect,
    "wounds": _wounds,
    "ram": _said("shark", NOTABLE),
    "bite": _bite,
    "reroll": _said("shark", NOTABLE),
    "bite_result": _bite_result,
    "domino": _said("hit", NOTABLE),
    "tile": _tile,
    "fall": _fall,
    "out": _out,
    "submerge": _untold,
}
